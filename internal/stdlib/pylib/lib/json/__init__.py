"""Reads and writes JSON. The work is done in Go."""

from _json import detect_encoding, dumps, loads  # type: ignore[attr-defined]

from .decoder import JSONDecodeError, JSONDecoder
from .encoder import JSONEncoder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

__all__ = ["JSONDecodeError", "JSONDecoder", "JSONEncoder", "detect_encoding", "dump", "dumps", "load", "loads"]


def dump(obj: Any, fp: IO[str], *, cls: type[JSONEncoder] | None = None, **options: Any) -> None:
    """Write obj to a text file. The options are those of dumps."""
    if cls is None:
        fp.write(dumps(obj, **options))
        return
    defaults = dict.fromkeys(("indent", "separators", "default")) | {
        "skipkeys": False, "ensure_ascii": True, "check_circular": True, "allow_nan": True, "sort_keys": False,
    }  # fmt: skip
    encoder = cls(**defaults | options)  # type: ignore[arg-type]
    overridden = getattr(encoder.iterencode, "__func__", None) is not JSONEncoder.iterencode
    for piece in encoder.iterencode(obj) if overridden else encoder.iterencode(obj, _one_shot=True):
        fp.write(piece)


def load(fp: IO[Any], **options: Any) -> Any:
    """Read one document from a file. The options are those of loads."""
    return loads(fp.read(), **options)
