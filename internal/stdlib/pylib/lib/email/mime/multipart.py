"""multipart/*."""

from .base import MIMEBase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["MIMEMultipart"]


class MIMEMultipart(MIMEBase):
    """A message made of parts."""

    def __init__(
        self,
        _subtype: str = "mixed",
        boundary: Any = None,
        _subparts: Any = None,
        *,
        policy: Any = None,
        **_params: Any,
    ) -> None:
        MIMEBase.__init__(self, "multipart", _subtype, policy=policy, **_params)
        self._payload = []
        for part in _subparts or ():
            self.attach(part)
        if boundary:
            self.set_boundary(boundary)
