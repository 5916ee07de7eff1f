"""Headers as objects: strings that also know their parts, their defects and how to fold themselves."""

import re
from types import MappingProxyType

import _unoffered

from . import _encoded, _raw, _structured, errors, utils
from ._folding import Value, quoted, quoted_if_special, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Address:
    """One mailbox."""

    def __init__(self, display_name: str = "", username: str = "", domain: str = "", addr_spec: Any = None) -> None:
        if re.search("[\r\n]", "".join(filter(None, (display_name, username, domain, addr_spec)))):
            raise ValueError("invalid arguments; address parts cannot contain CR or LF")
        if addr_spec is not None:
            if username or domain:
                raise TypeError("addrspec specified when username and/or domain also specified")
            defects: list[Any] = []
            if not (parts := _structured.addr_spec(addr_spec, defects)):
                raise ValueError(f"Invalid addr_spec; could not parse '{addr_spec}'")
            if defects:
                raise defects[0]
            username, domain = parts
        self._parts = display_name, username, domain

    display_name = property(lambda self: self._parts[0])
    username = property(lambda self: self._parts[1])
    domain = property(lambda self: self._parts[2])

    @property
    def addr_spec(self) -> str:
        local = quoted(self.username) if re.search(r'[()<>@,:;\\"\[\] \t]', self.username) else self.username
        return f"{local}@{self.domain}" if self.domain else local or "<>"

    def __repr__(self) -> str:
        return "{}(display_name={!r}, username={!r}, domain={!r})".format(type(self).__name__, *self._parts)

    def __str__(self) -> str:
        return _structured.format_address(self.display_name, self.addr_spec)

    def __eq__(self, other: object) -> bool:
        return self._parts == other._parts if isinstance(other, Address) else NotImplemented


class Group:
    """Mailboxes under a name. A lone mailbox is a group whose name is None."""

    def __init__(self, display_name: str | None = None, addresses: Any = None) -> None:
        self._parts = display_name, tuple(addresses or ())

    display_name = property(lambda self: self._parts[0])
    addresses = property(lambda self: self._parts[1])

    def __repr__(self) -> str:
        return f"{type(self).__name__}(display_name={self.display_name!r}, addresses={self.addresses!r}"

    def __str__(self) -> str:
        members = ", ".join(map(str, self.addresses))
        if self.display_name is None and len(self.addresses) == 1:
            return members
        return f"{quoted_if_special(str(self.display_name))}:{members and ' '}{members};"

    def __eq__(self, other: object) -> bool:
        return self._parts == other._parts if isinstance(other, Group) else NotImplemented


class BaseHeader(str):
    """The base of every header. Another base supplies parse, which fills in the keywords for init."""

    def __new__(cls, name: str, value: Any) -> Any:
        found: dict[str, Any] = {"defects": []}
        cls.parse(value, found)  # type: ignore[attr-defined]
        self = super().__new__(cls, _raw.readable(found.pop("decoded")))
        self.init(name, **found)
        return self

    def init(self, name: str, *, parse_tree: Any, defects: list[Any]) -> None:
        self._name, self._parse_tree, self._defects = name, parse_tree, defects

    name = property(lambda self: self._name)
    defects = property(lambda self: tuple(self._defects))

    def __reduce__(self) -> Any:
        return _restore, (type(self).__name__, type(self).__bases__, str(self)), self.__getstate__()

    def fold(self, *, policy: Any) -> str:
        return self._parse_tree.fold(self.name, policy)


def _restore(name: str, bases: tuple[type, ...], text: str) -> Any:
    return str.__new__(type(name, bases, {}), text)


class _Facts:
    """Keeps what parse found under the key "facts", for the properties that _fact makes."""

    max_count: int | None = None

    def init(self, *args: Any, facts: Any = None, **kw: Any) -> None:
        self._facts = facts
        super().init(*args, **kw)  # type: ignore[misc]


def _fact(name: str) -> Any:
    return property(lambda self: self._facts[name])


def _verbatim(text: str) -> list[Any]:
    return [str(word) for word in words(text)] if text.isascii() else words(text)


class UnstructuredHeader:
    """Free text."""

    max_count: int | None = None

    @classmethod
    def parse(cls, value: str, kwds: dict[str, Any]) -> None:
        kwds["decoded"] = text = _encoded.decode_all(value, kwds["defects"]) if value else ""
        _structured.check_characters(value or "", kwds["defects"])
        kwds["parse_tree"] = Value(words(text))


class UniqueUnstructuredHeader(UnstructuredHeader):
    max_count = 1


class DateHeader(_Facts):
    """A date, given as text or as a datetime."""

    datetime = _fact("datetime")

    @classmethod
    def parse(cls, value: Any, kwds: dict[str, Any]) -> None:
        moment = None
        if not value:
            kwds["defects"].append(errors.HeaderMissingRequiredValue())
        else:
            try:
                moment = utils.parsedate_to_datetime(value) if isinstance(value, str) else value
            except ValueError:
                kwds["defects"].append(errors.InvalidDateDefect("Invalid date value or format"))
        text = utils.format_datetime(moment) if moment else value or ""
        kwds.update(decoded=text, parse_tree=Value(words(text)), facts={"datetime": moment})


class UniqueDateHeader(DateHeader):
    max_count = 1


class AddressHeader(_Facts):
    """Addresses, given as text, as an Address or Group, or as a sequence of them."""

    groups = _fact("groups")
    addresses = property(lambda self: tuple([address for group in self.groups for address in group.addresses]))

    @classmethod
    def parse(cls, value: Any, kwds: dict[str, Any]) -> None:
        if isinstance(value, str):
            found, items = _structured.address_list(value, kwds["defects"])
            groups = [Group(name, [Address(*map(_raw.readable, box)) for box in boxes]) for name, boxes in found]
        else:
            given = value if hasattr(value, "__iter__") else [value]
            groups = [entry if hasattr(entry, "addresses") else Group(None, [entry]) for entry in given]
            _, items = _structured.address_list(", ".join(map(str, groups)), [])
        kwds.update(decoded=", ".join(map(str, groups)), parse_tree=Value(items), facts={"groups": tuple(groups)})


class UniqueAddressHeader(AddressHeader):
    max_count = 1


class SingleAddressHeader(AddressHeader):
    """One address."""

    @property
    def address(self) -> Address:
        if len(self.addresses) != 1:
            raise ValueError(f"value of single address header {self.name} is not a single address")  # type: ignore[attr-defined]
        return self.addresses[0]


class UniqueSingleAddressHeader(SingleAddressHeader):
    max_count = 1


class MIMEVersionHeader(_Facts):
    """major.minor."""

    max_count = 1
    major, minor, version = _fact("major"), _fact("minor"), _fact("version")

    @classmethod
    def parse(cls, value: str, kwds: dict[str, Any]) -> None:
        tokens, _, _ = _structured.mime_value(value, kwds["defects"])
        facts: dict[str, Any] = dict.fromkeys(("major", "minor", "version"))
        if found := re.fullmatch(r"([0-9]+)\.([0-9]+)", "".join([token.value for token in tokens])):
            facts = {"major": int(found[1]), "minor": int(found[2]), "version": f"{int(found[1])}.{int(found[2])}"}
        elif tokens:
            kwds["defects"].append(errors.InvalidHeaderDefect(f"Expected MIME version number but found {value!r}"))
        else:
            kwds["defects"].append(errors.HeaderMissingRequiredValue("Missing MIME version number (eg: 1.0)"))
        kwds.update(decoded=value, parse_tree=Value(_verbatim(value)), facts=facts)


class ParameterizedMIMEHeader(_Facts):
    """A value and its parameters."""

    max_count = 1
    params = property(lambda self: MappingProxyType(self._facts["params"]))

    @classmethod
    def parse(cls, value: str, kwds: dict[str, Any]) -> None:
        tokens, head, params = _structured.mime_value(value, kwds["defects"])
        fields = [f" {name}={quoted(text)}" if text else f" {name}" for name, text in params.items()]
        kwds["decoded"] = ";".join([head, *fields]) if fields else head + ";" * (";" in value)
        kwds["parse_tree"] = Value(_verbatim(head), [*params.items()])
        kwds["facts"] = cls._read(
            [token.value.lower() if token.kind in ("word", "/") else "" for token in tokens], kwds["defects"]
        )
        kwds["facts"]["params"] = {_raw.readable(name).lower(): _raw.readable(text) for name, text in params.items()}

    @staticmethod
    def _read(head: list[str], defects: list[Any]) -> dict[str, Any]:
        return {}


def _one_word(head: list[str], what: str, defects: list[Any]) -> str | None:
    if not head:
        defects.append(errors.HeaderMissingRequiredValue(f"Missing {what}"))
    elif len(head) > 1 or not head[0]:
        defects.append(errors.InvalidHeaderDefect(f"Extra text after {what}"))
    return head[0] or None if head else None


class ContentTypeHeader(ParameterizedMIMEHeader):
    maintype, subtype = _fact("maintype"), _fact("subtype")
    content_type = property(lambda self: f"{self.maintype}/{self.subtype}")

    @staticmethod
    def _read(head: list[str], defects: list[Any]) -> dict[str, Any]:
        if len(head) == 3 and all(head) and head[1] == "/":
            return {"maintype": _raw.readable(head[0]), "subtype": _raw.readable(head[2])}
        missing = errors.HeaderMissingRequiredValue("Missing content type specification")
        defects.append(errors.InvalidHeaderDefect("Invalid content type") if head else missing)
        return {"maintype": "text", "subtype": "plain"}


class ContentDispositionHeader(ParameterizedMIMEHeader):
    content_disposition = _fact("content_disposition")

    @staticmethod
    def _read(head: list[str], defects: list[Any]) -> dict[str, Any]:
        return {"content_disposition": _one_word(head, "content disposition", defects)}


class ContentTransferEncodingHeader(_Facts):
    max_count = 1
    cte = _fact("cte")

    @classmethod
    def parse(cls, value: str, kwds: dict[str, Any]) -> None:
        tokens, _, _ = _structured.mime_value(value, kwds["defects"])
        cte = _one_word([token.value.lower() for token in tokens], "content transfer encoding", kwds["defects"])
        kwds.update(decoded=value, parse_tree=Value(_verbatim(value)), facts={"cte": cte or "7bit"})


class ReferencesHeader:
    """Message ids, which are never encoded or broken."""

    max_count = 1

    @classmethod
    def parse(cls, value: str, kwds: dict[str, Any]) -> None:
        first = re.match("<[!-=?-~]+>", value)
        lead = first[0] if first else ""
        kwds.update(decoded=value, parse_tree=Value(_verbatim(value[len(lead) :]), lead=lead))


class MessageIDHeader(ReferencesHeader):
    """One message id."""

    @classmethod
    def parse(cls, value: str, kwds: dict[str, Any]) -> None:
        super().parse(value, kwds)
        if not re.fullmatch(r"(?:\s|\(.*\))*<[^\s<>@]+@[^\s<>@]+>(?:\s|\(.*\))*", value):
            kwds["defects"].append(errors.InvalidHeaderDefect(f"Invalid msg-id: {value!r}"))


_STANDARD: dict[str, Any] = {
    name: cls
    for cls, names in (
        (UniqueUnstructuredHeader, "subject"),
        (UniqueDateHeader, "date orig-date"),
        (DateHeader, "resent-date"),
        (UniqueSingleAddressHeader, "sender"),
        (SingleAddressHeader, "resent-sender"),
        (UniqueAddressHeader, "to cc bcc from reply-to"),
        (AddressHeader, "resent-to resent-cc resent-bcc resent-from"),
        (MIMEVersionHeader, "mime-version"),
        (ContentTypeHeader, "content-type"),
        (ContentDispositionHeader, "content-disposition"),
        (ContentTransferEncodingHeader, "content-transfer-encoding"),
        (MessageIDHeader, "message-id"),
        (ReferencesHeader, "in-reply-to references"),
    )
    for name in names.split()
}
_classes: dict[tuple[type, type], Any] = {}


class HeaderRegistry:
    """Makes each header an instance of the class for its name."""

    def __init__(
        self, base_class: Any = BaseHeader, default_class: Any = UnstructuredHeader, use_default_map: bool = True
    ) -> None:
        self.base_class, self.default_class = base_class, default_class
        self.registry = dict(_STANDARD) if use_default_map else {}

    def map_to_type(self, name: str, cls: type) -> None:
        self.registry[name.lower()] = cls

    def __getitem__(self, name: str) -> Any:
        bases = self.registry.get(name.lower(), self.default_class), self.base_class
        if bases not in _classes:
            _classes[bases] = type(f"_{bases[0].__name__}", bases, {})
        return _classes[bases]

    def __call__(self, name: str, value: Any) -> Any:
        return self[name](name, value)


parser = _unoffered.Refuser(__name__, "parser", "the private parse trees of headers")  # packages import the name
