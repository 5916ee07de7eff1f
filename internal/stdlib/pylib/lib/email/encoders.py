"""Give a message's payload a transfer encoding, and the header that names it."""

from binascii import b2a_qp

from . import base64mime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["encode_7or8bit", "encode_base64", "encode_noop", "encode_quopri"]


def encode_base64(msg: Any) -> None:
    msg.set_payload(base64mime.body_encode(msg.get_payload(decode=True)))
    msg["Content-Transfer-Encoding"] = "base64"


def encode_quopri(msg: Any) -> None:
    msg.set_payload(b2a_qp(msg.get_payload(decode=True), quotetabs=True).replace(b" ", b"=20"))
    msg["Content-Transfer-Encoding"] = "quoted-printable"


def encode_7or8bit(msg: Any) -> None:
    data = msg.get_payload(decode=True)
    msg["Content-Transfer-Encoding"] = "7bit" if data is None or data.isascii() else "8bit"


def encode_noop(msg: Any) -> None:
    """Leave the message as it is."""
