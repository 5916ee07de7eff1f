"""A message: its headers, and a payload that is text or a list of messages."""

import binascii
import io
import re

from . import _raw, errors, iterators, utils
from ._policybase import compat32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["EmailMessage", "Message"]

_ABSENT: Any = object()


def _parameter(name: str, value: Any = None, quote: bool = True) -> str:
    """Write name=value. A value that is not ASCII, or is (charset, language, text), is written as in RFC 2231."""
    if not value:
        return name
    if isinstance(value, tuple):
        return f"{name}*={utils.encode_rfc2231(value[2], value[0], value[1])}"
    if not value.isascii():
        return f"{name}*={utils.encode_rfc2231(value, 'utf-8', '')}"
    if quote or re.search(r'[ ()<>@,;:\\"/\[\]?=]', value):
        return f'{name}="{utils.quote(value)}"'
    return f"{name}={value}"


def _split_parameters(text: str) -> list[tuple[str, str]]:
    pairs = []
    for field in re.findall(r'(?s);((?:\\"|"(?:\\"|[^"])*+"?|[^;])*+)', f";{text}"):
        name, equals, value = field.partition("=")
        pairs.append((name.strip().lower() if equals else name.strip(), value.strip()))
    return utils.decode_params(pairs)


def _unquoted(value: Any) -> Any:
    return (*value[:2], utils.unquote(value[2])) if isinstance(value, tuple) else utils.unquote(value)


class Message:
    """Headers, which are in order, may repeat and ignore case, and a payload."""

    def __init__(self, policy: Any = compat32) -> None:
        self.policy = policy
        self._headers: list[tuple[str, Any]] = []
        self._unixfrom: str | None = None
        self._payload: Any = None
        self._charset: Any = None
        self.preamble: str | None = None
        self.epilogue: str | None = None
        self.defects: list[Exception] = []
        self._default_type = "text/plain"

    def __str__(self) -> str:
        return self.as_string()

    def __bytes__(self) -> bytes:
        return self.as_bytes()

    def as_string(self, unixfrom: bool = False, maxheaderlen: int | None = 0, policy: Any = None) -> str:
        from .generator import Generator

        out = io.StringIO()
        Generator(out, False, maxheaderlen, policy=policy or self.policy).flatten(self, unixfrom)
        return out.getvalue()

    def as_bytes(self, unixfrom: bool = False, policy: Any = None) -> bytes:
        from .generator import BytesGenerator

        out = io.BytesIO()
        BytesGenerator(out, False, policy=policy or self.policy).flatten(self, unixfrom)
        return out.getvalue()

    def set_unixfrom(self, unixfrom: str | None) -> None:
        self._unixfrom = unixfrom

    def get_unixfrom(self) -> str | None:
        return self._unixfrom

    # The payload

    def is_multipart(self) -> bool:
        return isinstance(self._payload, list)

    walk = iterators.walk

    def attach(self, payload: Any) -> None:
        if self._payload is None:
            self._payload = []
        if not hasattr(self._payload, "append"):
            raise TypeError("Attach is not valid on a message with a non-multipart payload")
        self._payload.append(payload)

    def get_payload(self, i: int | None = None, decode: bool = False) -> Any:
        payload = self._payload
        if self.is_multipart():
            return None if decode else payload if i is None else payload[i]
        if i is not None:
            raise TypeError(f"Expected list, got {type(payload)}")
        if not isinstance(payload, str):
            return payload
        if decode:
            return self._decoded(payload)
        if not _raw.has_raw(payload):
            return payload
        try:
            return _raw.to_bytes(payload).decode(self.get_content_charset("ascii"), "replace")
        except LookupError:
            return _raw.to_bytes(payload).decode("ascii", "replace")
        except UnicodeEncodeError:
            return payload

    def _decoded(self, payload: str) -> bytes:
        from . import _transfer

        try:
            data = _raw.to_bytes(payload)
        except UnicodeEncodeError:
            data = payload.encode("raw-unicode-escape")
        header = self.get("content-transfer-encoding", "")
        match getattr(header, "cte", None) or str(header).strip().lower():
            case "quoted-printable":
                return binascii.a2b_qp(data)
            case "x-uuencode" | "uuencode" | "uue" | "x-uue":
                return _transfer.from_uuencode(data)
            case "base64":
                data, defects = _transfer.from_base64(b"".join(data.splitlines()))
                for defect in defects:
                    self.policy.handle_defect(self, defect)
        return data

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        if charset is not None and hasattr(payload, "encode"):
            from .charset import Charset

            charset = charset if isinstance(charset, Charset) else Charset(charset)
            payload = payload.encode(charset.output_charset, "surrogateescape")
        self._payload = _raw.from_bytes(payload) if hasattr(payload, "decode") else payload
        if charset is not None:
            self.set_charset(charset)

    def get_charset(self) -> Any:
        return self._charset

    def set_charset(self, charset: Any) -> None:
        """Name the payload's character set, and encode the payload if it has no transfer encoding yet."""
        from .charset import Charset

        if charset is None:
            self.del_param("charset")
            self._charset = None
            return
        self._charset = charset = charset if isinstance(charset, Charset) else Charset(charset)
        sent_as = charset.get_output_charset()
        if "MIME-Version" not in self:
            self.add_header("MIME-Version", "1.0")
        if "Content-Type" in self:
            self.set_param("charset", sent_as)
        else:
            self.add_header("Content-Type", "text/plain", charset=sent_as)
        if "Content-Transfer-Encoding" in self:
            return
        if callable(encoding := charset.get_body_encoding()):
            encoding(self)
            return
        if self._payload:
            self._payload = charset.body_encode(self._payload.encode(sent_as, "surrogateescape"))
        self.add_header("Content-Transfer-Encoding", encoding)

    # Headers

    def __len__(self) -> int:
        return len(self._headers)

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._headers)

    def __contains__(self, name: str) -> bool:
        return self._index(name) is not None

    def _index(self, name: str) -> int | None:
        name = name.lower()
        for at, (key, _) in enumerate(self._headers):
            if key.lower() == name:
                return at
        return None

    def __getitem__(self, name: str) -> Any:
        return self.get(name)

    def __setitem__(self, name: str, val: Any) -> None:
        most = self.policy.header_max_count(name)
        if most and sum([key.lower() == name.lower() for key, _ in self._headers]) >= most:
            raise ValueError(f"There may be at most {most} {name} headers in a message")
        self._headers.append(self.policy.header_store_parse(name, val))

    def __delitem__(self, name: str) -> None:
        self._headers = [header for header in self._headers if header[0].lower() != name.lower()]

    def keys(self) -> list[str]:
        return [name for name, _ in self._headers]

    def values(self) -> list[Any]:
        return [self.policy.header_fetch_parse(name, value) for name, value in self._headers]

    def items(self) -> list[tuple[str, Any]]:
        return [(name, self.policy.header_fetch_parse(name, value)) for name, value in self._headers]

    def get(self, name: str, failobj: Any = None) -> Any:
        at = self._index(name)
        return failobj if at is None else self.policy.header_fetch_parse(*self._headers[at])

    def get_all(self, name: str, failobj: Any = None) -> Any:
        name, fetch = name.lower(), self.policy.header_fetch_parse
        return [fetch(key, value) for key, value in self._headers if key.lower() == name] or failobj

    def set_raw(self, name: str, value: Any) -> None:
        self._headers.append((name, value))

    def raw_items(self) -> Iterator[tuple[str, Any]]:
        return iter(self._headers[:])

    def add_header(self, _name: str, _value: str | None, **_params: Any) -> None:
        fields = [_parameter(name.replace("_", "-"), value) for name, value in _params.items()]
        self[_name] = "; ".join(fields if _value is None else [_value, *fields])

    def replace_header(self, _name: str, _value: Any) -> None:
        if (at := self._index(_name)) is None:
            raise KeyError(_name.lower())
        self._headers[at] = self.policy.header_store_parse(self._headers[at][0], _value)

    # The content type and its parameters

    def get_content_type(self) -> str:
        if (header := self.get("content-type", _ABSENT)) is _ABSENT:
            return self.get_default_type()
        kind = str(header).partition(";")[0].strip().lower()
        return kind if kind.count("/") == 1 else "text/plain"

    def get_content_maintype(self) -> str:
        return self.get_content_type().split("/")[0]

    def get_content_subtype(self) -> str:
        return self.get_content_type().split("/")[1]

    def get_default_type(self) -> str:
        return self._default_type

    def set_default_type(self, ctype: str) -> None:
        self._default_type = ctype

    def get_params(self, failobj: Any = None, header: str = "content-type", unquote: bool = True) -> Any:
        if (text := self.get(header, _ABSENT)) is _ABSENT:
            return failobj
        pairs = _split_parameters(str(text))
        return [(name, _unquoted(value)) for name, value in pairs] if unquote else pairs

    def get_param(self, param: str, failobj: Any = None, header: str = "content-type", unquote: bool = True) -> Any:
        pairs = self.get_params((), header, unquote)
        return next((value for name, value in pairs if name.lower() == param.lower()), failobj)

    def set_param(
        self,
        param: str,
        value: Any,
        header: str = "Content-Type",
        requote: bool = True,
        charset: str | None = None,
        language: str = "",
        replace: bool = False,
    ) -> None:
        if charset and not isinstance(value, tuple):
            value = charset, language, value
        if self.get_param(param, header=header):
            fields = [
                _parameter(param, value, requote) if name.lower() == param.lower() else _parameter(name, old, requote)
                for name, old in self.get_params(header=header, unquote=requote)
            ]
        else:
            start = self.get(header, "text/plain" if header.lower() == "content-type" else None)
            fields = [str(start or ""), _parameter(param, value, requote)]
        self._rewrite(header, fields, replace)

    def del_param(self, param: str, header: str = "content-type", requote: bool = True) -> None:
        if header in self:
            kept = [
                pair for pair in self.get_params(header=header, unquote=requote) if pair[0].lower() != param.lower()
            ]
            self._rewrite(header, [_parameter(name, value, requote) for name, value in kept], False)

    def _rewrite(self, header: str, fields: list[str], in_place: bool) -> None:
        text = "; ".join(filter(None, fields))
        if text == self.get(header):
            return
        if in_place:
            self.replace_header(header, text)
        else:
            del self[header]
            self[header] = text

    def set_type(self, type: str, header: str = "Content-Type", requote: bool = True) -> None:
        if type.count("/") != 1:
            raise ValueError
        if header.lower() == "content-type":
            del self["mime-version"]
            self["MIME-Version"] = "1.0"
        pairs = self.get_params((), header, requote)
        del self[header]
        self[header] = type
        for name, value in pairs[1:]:
            self.set_param(name, value, header, requote)

    def get_filename(self, failobj: Any = None) -> Any:
        name = self.get_param("filename", self.get_param("name"), "content-disposition")
        return failobj if name is None else utils.collapse_rfc2231_value(name).strip()

    def get_boundary(self, failobj: Any = None) -> Any:
        boundary = self.get_param("boundary")
        return failobj if boundary is None else utils.collapse_rfc2231_value(boundary).rstrip()

    def set_boundary(self, boundary: str) -> None:
        if "content-type" not in self:
            raise errors.HeaderParseError("No Content-Type header found")
        pairs, new = self.get_params(unquote=False), ("boundary", f'"{boundary}"')
        pairs = [new if pair[0].lower() == "boundary" else pair for pair in pairs]
        fields = [f"{name}={value}" if value else name for name, value in (pairs if new in pairs else [*pairs, new])]
        self.replace_header("content-type", "; ".join(fields))

    def get_content_charset(self, failobj: Any = None) -> Any:
        charset = self.get_param("charset")
        if isinstance(charset, tuple):
            try:
                charset = charset[2].encode("raw-unicode-escape").decode(charset[0] or "us-ascii")
            except LookupError, UnicodeError:
                charset = charset[2]
        return charset.lower() if charset is not None and charset.isascii() else failobj

    def get_charsets(self, failobj: Any = None) -> list[Any]:
        return [part.get_content_charset(failobj) for part in self.walk()]

    def get_content_disposition(self) -> str | None:
        header = self.get("content-disposition")
        return None if header is None else str(header).partition(";")[0].strip().lower()


# Each kind of multipart may hold those before it.
_NESTING = ("related", "alternative", "mixed")


class MIMEPart(Message):
    """A message with the newer interface: bodies, attachments and content managers."""

    def __init__(self, policy: Any = None) -> None:
        if policy is None:
            from .policy import default as policy
        super().__init__(policy)

    def as_string(self, unixfrom: bool = False, maxheaderlen: int | None = None, policy: Any = None) -> str:
        return super().as_string(unixfrom, maxheaderlen, policy)

    def __str__(self) -> str:
        return self.as_string(policy=self.policy.clone(utf8=True))

    def is_attachment(self) -> bool:
        header = self.get("content-disposition")
        return header is not None and header.content_disposition == "attachment"

    def iter_parts(self) -> Iterator[Any]:
        if self.is_multipart():
            yield from self.get_payload()

    def _root(self) -> Any:
        """Return the main part of a multipart/related."""
        parts, start = self.get_payload(), self.get_param("start")
        return next((part for part in parts if start and part["content-id"] == start), parts[0] if parts else None)

    def _bodies(self) -> Iterator[tuple[str, Any]]:
        maintype, subtype = self.get_content_type().split("/")
        if self.is_attachment():
            return
        if maintype == "text":
            yield subtype, self
        elif maintype == "multipart" and self.is_multipart():
            if subtype == "related":
                yield subtype, self
            for part in [self._root()] if subtype == "related" else self.get_payload():
                if part is not None:
                    yield from MIMEPart._bodies(part)

    def get_body(self, preferencelist: Any = ("related", "html", "plain")) -> Any:
        wanted = [body for body in self._bodies() if body[0] in preferencelist]
        return min(wanted, key=lambda body: preferencelist.index(body[0]))[1] if wanted else None

    def iter_attachments(self) -> Iterator[Any]:
        maintype, subtype = self.get_content_type().split("/")
        if maintype != "multipart" or subtype == "alternative" or not self.is_multipart():
            return
        if subtype == "related":
            root = self._root()
            yield from [part for part in self.get_payload() if part is not root]
            return
        bodies = {"text/plain", "text/html", "multipart/related", "multipart/alternative"}
        for part in self.get_payload()[:]:
            if part.get_content_type() in bodies and not part.is_attachment():
                bodies.remove(part.get_content_type())
            else:
                yield part

    def get_content(self, *args: Any, content_manager: Any = None, **kw: Any) -> Any:
        return (content_manager or self.policy.content_manager).get_content(self, *args, **kw)

    def set_content(self, *args: Any, content_manager: Any = None, **kw: Any) -> None:
        (content_manager or self.policy.content_manager).set_content(self, *args, **kw)

    def _nest(self, subtype: str, boundary: str | None) -> None:
        """Become a multipart, whose first part is the present content."""
        present = self.get_content_subtype()
        if self.get_content_maintype() == "multipart" and present in _NESTING[_NESTING.index(subtype) :]:
            raise ValueError(f"Cannot convert {present} to {subtype}")
        part = type(self)(policy=self.policy)
        part._headers = [header for header in self._headers if header[0].lower().startswith("content-")]
        part._payload = self._payload
        self.clear_content()
        self._payload = [part] if part._headers else []
        self["Content-Type"] = f"multipart/{subtype}"
        if boundary is not None:
            self.set_param("boundary", boundary)

    def make_related(self, boundary: str | None = None) -> None:
        self._nest("related", boundary)

    def make_alternative(self, boundary: str | None = None) -> None:
        self._nest("alternative", boundary)

    def make_mixed(self, boundary: str | None = None) -> None:
        self._nest("mixed", boundary)

    def _add(self, subtype: str, disposition: str | None, args: Any, kw: Any) -> None:
        if self.get_content_type() != f"multipart/{subtype}":
            getattr(self, f"make_{subtype}")()
        part = type(self)(policy=self.policy)
        part.set_content(*args, **kw)
        if disposition and "content-disposition" not in part:
            part["Content-Disposition"] = disposition
        self.attach(part)

    def add_related(self, *args: Any, **kw: Any) -> None:
        self._add("related", "inline", args, kw)

    def add_alternative(self, *args: Any, **kw: Any) -> None:
        self._add("alternative", None, args, kw)

    def add_attachment(self, *args: Any, **kw: Any) -> None:
        self._add("mixed", "attachment", args, kw)

    def clear(self) -> None:
        self._headers, self._payload = [], None

    def clear_content(self) -> None:
        self._headers = [header for header in self._headers if not header[0].lower().startswith("content-")]
        self._payload = None


class EmailMessage(MIMEPart):
    """A whole message, which says that it is MIME once it has content."""

    def set_content(self, *args: Any, **kw: Any) -> None:
        super().set_content(*args, **kw)
        if "MIME-Version" not in self:
            self["MIME-Version"] = "1.0"
