"""text/*."""

from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["MIMEText"]


class MIMEText(MIMENonMultipart):
    """Text, in ASCII if it can be and else in UTF-8, unless a character set is given."""

    def __init__(self, _text: str, _subtype: str = "plain", _charset: Any = None, *, policy: Any = None) -> None:
        if _charset is None:
            _charset = "us-ascii" if str.isascii(_text) else "utf-8"
        MIMENonMultipart.__init__(self, "text", _subtype, policy=policy, charset=str(_charset))
        self.set_payload(_text, _charset)
