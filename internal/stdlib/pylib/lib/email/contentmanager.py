"""Converts between a part's payload and Python objects."""

import binascii

from . import _raw, base64mime, quoprimime
from .charset import ALIASES
from .errors import HeaderDefect
from .message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ContentManager:
    """Getters chosen by content type, and setters chosen by an object's class."""

    def __init__(self) -> None:
        self.get_handlers: dict[str, Any] = {}
        self.set_handlers: dict[Any, Any] = {}

    def add_get_handler(self, key: str, handler: Any) -> None:
        self.get_handlers[key] = handler

    def add_set_handler(self, typekey: Any, handler: Any) -> None:
        self.set_handlers[typekey] = handler

    def get_content(self, msg: Any, *args: Any, **kw: Any) -> Any:
        for key in (msg.get_content_type(), msg.get_content_maintype(), ""):
            if key in self.get_handlers:
                return self.get_handlers[key](msg, *args, **kw)
        raise KeyError(msg.get_content_type())

    def set_content(self, msg: Any, obj: Any, *args: Any, **kw: Any) -> None:
        if msg.get_content_maintype() == "multipart":
            raise TypeError("set_content not valid on multipart")
        keys: list[Any] = []
        for cls in type(obj).__mro__:
            keys += cls, f"{cls.__module__}.{cls.__qualname__}", cls.__qualname__, cls.__name__
        for key in (*keys, None):
            if key in self.set_handlers:
                msg.clear_content()
                self.set_handlers[key](msg, obj, *args, **kw)
                return
        raise KeyError(keys[1])


def get_text_content(msg: Any, errors: str = "replace") -> str:
    return msg.get_payload(decode=True).decode(msg.get_param("charset", "ASCII"), errors)


def get_non_text_content(msg: Any) -> bytes:
    return msg.get_payload(decode=True)


def get_message_content(msg: Any) -> Any:
    return msg.get_payload(0)


def get_and_fixup_unknown_message_content(msg: Any) -> bytes:
    return bytes(msg.get_payload(0))


def _begin(msg: Any, content_type: str, headers: Any) -> None:
    msg["Content-Type"] = content_type
    for header in headers or ():
        if not hasattr(header, "name"):
            header = msg.policy.header_factory(*msg.policy.header_source_parse([header]))
        if header.defects and isinstance(header.defects[0], HeaderDefect):
            raise ValueError(f"Invalid header: {header.fold(policy=msg.policy)}") from header.defects[0]
        msg[header.name] = header


def _finish(msg: Any, cte: str, disposition: Any, filename: Any, cid: Any, params: Any) -> None:
    msg["Content-Transfer-Encoding"] = cte
    if disposition is not None or filename is not None:
        msg["Content-Disposition"] = "attachment" if disposition is None else disposition
    if filename is not None:
        msg.set_param("filename", filename, header="Content-Disposition", replace=True)
    if cid is not None:
        msg["Content-ID"] = cid
    for name, value in (params or {}).items():
        msg.set_param(name, value)


def _base64(data: bytes, policy: Any) -> str:
    return base64mime.body_encode(data, (policy.max_line_length or 4 * len(data) + 4) // 4 * 4)


def _quoted(data: bytes, policy: Any) -> str:
    return quoprimime.body_encode(data.decode("latin-1"), policy.max_line_length or 3 * len(data) + 4)


def _best_encoding(lines: list[bytes], policy: Any) -> str:
    if not policy.max_line_length or max(map(len, lines), default=0) <= policy.max_line_length:
        if all(line.isascii() for line in lines):
            return "7bit"
        if policy.cte_type == "8bit":
            return "8bit"
    sample = policy.linesep.encode().join([*lines[:10], b""])
    return "base64" if len(_quoted(sample, policy)) > base64mime.header_length(sample) + 1 else "quoted-printable"


def set_text_content(
    msg: Any,
    string: str,
    subtype: str = "plain",
    charset: str = "utf-8",
    cte: str | None = None,
    disposition: str | None = None,
    filename: str | None = None,
    cid: str | None = None,
    params: Any = None,
    headers: Any = None,
) -> None:
    _begin(msg, f"text/{subtype}", headers)
    lines, policy = string.encode(charset).splitlines() or [b""], msg.policy
    data = b"\n".join([*lines, b""])
    match cte := _best_encoding(lines, policy) if cte is None else cte:
        case "7bit":
            msg.set_payload(data.decode("ascii"))
        case "8bit":
            msg.set_payload(data)
        case "quoted-printable":
            msg.set_payload(_quoted(data, policy))
        case "base64":
            msg.set_payload(_base64(policy.linesep.encode().join([*lines, b""]), policy))
        case _:
            raise ValueError(f"Unknown content transfer encoding {cte}")
    msg.set_param("charset", ALIASES.get(charset, charset), replace=True)
    _finish(msg, cte, disposition, filename, cid, params)


def set_message_content(
    msg: Any,
    message: Any,
    subtype: str = "rfc822",
    cte: str | None = None,
    disposition: str | None = None,
    filename: str | None = None,
    cid: str | None = None,
    params: Any = None,
    headers: Any = None,
) -> None:
    if subtype == "partial":
        raise ValueError("message/partial is not supported for Message objects")
    allowed = {"rfc822": ("7bit", "8bit", "binary"), "external-body": ("7bit",)}.get(subtype)
    if allowed and cte not in (None, *allowed):
        raise ValueError(f"message/{subtype} parts do not support cte={cte}")
    _begin(msg, f"message/{subtype}", headers)
    msg.set_payload([message])
    _finish(msg, cte or ("8bit" if subtype == "rfc822" else "7bit"), disposition, filename, cid, params)


def set_bytes_content(
    msg: Any,
    data: Any,
    maintype: str,
    subtype: str,
    cte: str = "base64",
    disposition: str | None = None,
    filename: str | None = None,
    cid: str | None = None,
    params: Any = None,
    headers: Any = None,
) -> None:
    _begin(msg, f"{maintype}/{subtype}", headers)
    data = bytes(data)
    if cte == "base64":
        msg.set_payload(_base64(data, msg.policy))
    elif cte == "quoted-printable":
        msg.set_payload(binascii.b2a_qp(data, istext=False, quotetabs=True))
    else:
        msg.set_payload(data.decode("ascii") if cte == "7bit" else _raw.from_bytes(data))
    _finish(msg, cte, disposition, filename, cid, params)


raw_data_manager = ContentManager()
raw_data_manager.get_handlers |= {
    "text": get_text_content,
    **dict.fromkeys(("audio", "image", "video", "application"), get_non_text_content),
    **dict.fromkeys(("message/rfc822", "message/external-body"), get_message_content),
    "message": get_and_fixup_unknown_message_content,
}
raw_data_manager.set_handlers = {
    str: set_text_content,
    Message: set_message_content,
    bytes: set_bytes_content,
    bytearray: set_bytes_content,
    memoryview: set_bytes_content,
}
