"""audio/*."""

import re

from ..encoders import encode_base64
from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["MIMEAudio"]

_SIGNATURES = {rb"FORM....AIF[CF]": "x-aiff", rb"\.snd": "basic", rb"RIFF....WAVEfmt ": "x-wav"}


class MIMEAudio(MIMENonMultipart):
    """A sound, whose first bytes tell its format unless that is given."""

    def __init__(
        self,
        _audiodata: Any,
        _subtype: Any = None,
        _encoder: Any = encode_base64,
        *,
        policy: Any = None,
        **_params: Any,
    ) -> None:
        if _subtype is None:
            _subtype = next((name for start, name in _SIGNATURES.items() if re.match(start, _audiodata, re.S)), None)
        if _subtype is None:
            raise TypeError("Could not find audio MIME subtype")
        MIMENonMultipart.__init__(self, "audio", _subtype, policy=policy, **_params)
        self.set_payload(_audiodata)
        _encoder(self)
