"""The base of the ready-made messages that have no parts."""

from ..errors import MultipartConversionError
from .base import MIMEBase

__all__ = ["MIMENonMultipart"]


class MIMENonMultipart(MIMEBase):
    """A message that refuses parts."""

    def attach(self, payload: object) -> None:
        raise MultipartConversionError("Cannot attach additional subparts to non-multipart/*")
