"""application/*."""

from ..encoders import encode_base64
from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["MIMEApplication"]


class MIMEApplication(MIMENonMultipart):
    """Arbitrary data."""

    def __init__(
        self,
        _data: Any,
        _subtype: str = "octet-stream",
        _encoder: Any = encode_base64,
        *,
        policy: Any = None,
        **_params: Any,
    ) -> None:
        if _subtype is None:
            raise TypeError("Invalid application MIME subtype")
        MIMENonMultipart.__init__(self, "application", _subtype, policy=policy, **_params)
        self.set_payload(_data)
        _encoder(self)
