"""The base of the ready-made messages."""

from .._policybase import compat32
from ..message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["MIMEBase"]


class MIMEBase(Message):
    """A message that starts with its content type and MIME version."""

    def __init__(self, _maintype: str, _subtype: str, *, policy: Any = None, **_params: Any) -> None:
        Message.__init__(self, policy or compat32)
        self.add_header("Content-Type", f"{_maintype}/{_subtype}", **_params)
        self["MIME-Version"] = "1.0"
