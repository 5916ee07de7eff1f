"""The functions of codecs, under the name by which pickles of protocols 0 to 2 rebuild bytes."""

import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return codecs.encode(obj, encoding, errors)


def __getattr__(name: str) -> Any:
    return getattr(codecs, name)
