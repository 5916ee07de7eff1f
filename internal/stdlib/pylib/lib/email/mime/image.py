"""image/*."""

import re

from ..encoders import encode_base64
from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["MIMEImage"]

_SIGNATURES = (
    rb"(?s)(?P<jpeg>.{6}(?:JFIF|Exif)|\xff\xd8\xff\xdb)|(?P<png>\x89PNG\r\n\x1a\n)|(?P<gif>GIF8[79]a)|(?P<tiff>MM|II)"
    rb"|(?P<rgb>\x01\xda)|(?P<pbm>P[14]\s)|(?P<pgm>P[25]\s)|(?P<ppm>P[36]\s)|(?P<rast>\x59\xa6\x6a\x95)"
    rb"|(?P<xbm>#define )|(?P<bmp>BM)|(?P<webp>RIFF....WEBP)|(?P<exr>\x76\x2f\x31\x01)"
)


class MIMEImage(MIMENonMultipart):
    """An image, whose first bytes tell its format unless that is given."""

    def __init__(
        self,
        _imagedata: Any,
        _subtype: Any = None,
        _encoder: Any = encode_base64,
        *,
        policy: Any = None,
        **_params: Any,
    ) -> None:
        if _subtype is None:
            if not (found := re.match(_SIGNATURES, _imagedata)):
                raise TypeError("Could not guess image MIME subtype")
            _subtype = found.lastgroup
        MIMENonMultipart.__init__(self, "image", _subtype, policy=policy, **_params)
        self.set_payload(_imagedata)
        _encoder(self)
