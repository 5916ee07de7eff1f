"""What a policy is, and the policy of the older interface."""

from abc import ABCMeta, abstractmethod

from . import _raw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Compat32", "Policy", "compat32"]


class Policy(metaclass=ABCMeta):
    """Immutable settings, and the hooks through which headers are read, stored, fetched and written."""

    raise_on_defect = False
    linesep = "\n"
    cte_type = "8bit"
    max_line_length: int | None = 78
    mangle_from_ = False
    message_factory: Any = None
    verify_generated_headers = True

    def __init__(self, **kw: Any) -> None:
        for name, value in kw.items():
            if not hasattr(self, name):
                raise TypeError(f"{name!r} is an invalid keyword argument for {type(self).__name__}")
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([f'{name}={value!r}' for name, value in vars(self).items()])})"

    def __setattr__(self, name: str, value: Any) -> None:
        complaint = f"attribute {name!r} is read-only" if hasattr(self, name) else f"has no attribute {name!r}"
        raise AttributeError(f"{type(self).__name__!r} object {complaint}")

    def __add__(self, other: Policy) -> Any:
        return self.clone(**vars(other))

    def clone(self, **kw: Any) -> Any:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        Policy.__init__(twin, **kw)
        return twin

    def handle_defect(self, obj: Any, defect: Exception) -> None:
        if self.raise_on_defect:
            raise defect
        self.register_defect(obj, defect)

    def register_defect(self, obj: Any, defect: Exception) -> None:
        obj.defects.append(defect)

    def header_max_count(self, name: str) -> int | None:
        return None

    @abstractmethod
    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, Any]:
        """Return the name and value to store for the lines that a parser read."""
        raise NotImplementedError

    @abstractmethod
    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        """Return the name and value to store for what a program gave."""
        raise NotImplementedError

    @abstractmethod
    def header_fetch_parse(self, name: str, value: Any) -> Any:
        """Return what a program sees of a stored value."""
        raise NotImplementedError

    @abstractmethod
    def fold(self, name: str, value: Any) -> str:
        """Return a stored header as lines of text."""
        raise NotImplementedError

    @abstractmethod
    def fold_binary(self, name: str, value: Any) -> bytes:
        """Return a stored header as lines of bytes."""
        raise NotImplementedError


def check_name(name: str) -> None:
    if not (name and name.isascii() and name.isprintable()) or " " in name or ":" in name:
        raise ValueError(f"Header field name contains invalid characters: {name!r}")


def split_source(lines: list[str]) -> tuple[str, str]:
    name, value = "".join(lines).split(":", 1)
    return name, value.lstrip(" \t\r\n").rstrip("\r\n")


class Compat32(Policy):
    """Headers are strings, kept as they were written."""

    mangle_from_ = True

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, Any]:
        return split_source(sourcelines)

    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        check_name(name)
        return name, value

    def header_fetch_parse(self, name: str, value: Any) -> Any:
        if isinstance(value, str) and _raw.has_raw(value):
            from .header import Header

            return Header(value, "unknown-8bit", header_name=name)
        return value

    def fold(self, name: str, value: Any) -> str:
        return self._fold(name, value, keep_raw=False)

    def fold_binary(self, name: str, value: Any) -> bytes:
        return _raw.to_bytes(self._fold(name, value, keep_raw=self.cte_type != "7bit"))

    def _fold(self, name: str, value: Any, keep_raw: bool) -> str:
        from .header import Header

        if isinstance(value, str):
            raw = _raw.has_raw(value)
            if raw and keep_raw:
                return f"{name}: {value}{self.linesep}"
            value = Header(value, "unknown-8bit" if raw else None, header_name=name)
        text = "" if value is None else value.encode(linesep=self.linesep, maxlinelen=self.max_line_length or 0)
        return f"{name}: {text}{self.linesep}"


compat32 = Compat32()
