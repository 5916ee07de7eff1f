"""Reads and writes CSV. The reader, the writer and the registry of dialects are in Go."""

from _csv import Dialect as _Checked
from _csv import (
    Error,
    field_size_limit,
    get_dialect,
    list_dialects,
    reader,
    register_dialect,
    unregister_dialect,
    writer,
)

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any, Self

__all__ = [
    "QUOTE_MINIMAL", "QUOTE_ALL", "QUOTE_NONNUMERIC", "QUOTE_NONE", "QUOTE_STRINGS", "QUOTE_NOTNULL", "Dialect",
    "DictReader", "DictWriter", "Error", "Sniffer", "excel", "excel_tab", "field_size_limit", "get_dialect",
    "list_dialects", "reader", "register_dialect", "unix_dialect", "unregister_dialect", "writer",
]  # fmt: skip

__getattr__, __dir__ = _lazy.parts(globals(), {"_csv_sniffer": "Sniffer"})

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL = range(6)


class Dialect:
    """The base of a class whose attributes describe a format. Making an instance checks them."""

    delimiter: str | None = None
    quotechar: str | None = None
    escapechar: str | None = None
    lineterminator: str | None = None
    doublequote: bool | None = None
    skipinitialspace: bool | None = None
    quoting: int | None = None

    def __init__(self) -> None:
        try:
            _Checked(self)  # type: ignore[arg-type]
        except TypeError as fault:
            raise Error(str(fault)) from None


class excel(Dialect):
    """The format that Excel writes."""

    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_MINIMAL


class excel_tab(excel):
    """The format that Excel writes with tabs."""

    delimiter = "\t"


class unix_dialect(excel):
    """Every field quoted, and lines that end in a line feed."""

    lineterminator, quoting = "\n", QUOTE_ALL


register_dialect("excel", excel)  # type: ignore[arg-type]
register_dialect("excel-tab", excel_tab)  # type: ignore[arg-type]
register_dialect("unix", unix_dialect)  # type: ignore[arg-type]


def _reusable(names: Any) -> Any:
    return list(names) if hasattr(names, "__next__") else names


class DictReader:
    """Yields each row as a dict, keyed by fieldnames or else by the first row."""

    __class_getitem__ = _lazy.class_getitem

    def __init__(
        self,
        f: Iterable[str],
        fieldnames: Iterable[Any] | None = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.reader = reader(f, dialect, *args, **kwds)
        self._fieldnames = _reusable(fieldnames)
        self.restkey, self.restval, self.dialect, self.line_num = restkey, restval, dialect, 0

    @property
    def fieldnames(self) -> Any:
        """The keys; reading them consumes the header if none were given."""
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
            self.line_num = self.reader.line_num
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._fieldnames = names

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[Any, Any]:
        names = self.fieldnames
        for values in self.reader:
            if values:
                break
        else:
            raise StopIteration
        self.line_num = self.reader.line_num
        record = dict(zip(names, values))
        if len(values) > len(names):
            record[self.restkey] = values[len(names) :]
        elif len(values) < len(names):
            record.update(dict.fromkeys(names[len(values) :], self.restval))
        return record


class DictWriter:
    """Writes dicts as rows, with their values in the order of fieldnames."""

    __class_getitem__ = _lazy.class_getitem

    def __init__(
        self,
        f: Any,
        fieldnames: Iterable[Any],
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = _reusable(fieldnames), restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, *args, **kwds)

    def _values(self, record: Mapping[Any, Any]) -> list[Any]:
        if self.extrasaction == "raise" and (extra := record.keys() - self.fieldnames):
            listing = ", ".join(repr(key) for key in record if key in extra)
            raise ValueError(f"dict contains fields not in fieldnames: {listing}")
        return [record.get(name, self.restval) for name in self.fieldnames]

    def writeheader(self) -> Any:
        """Write the field names as a row."""
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: Mapping[Any, Any]) -> Any:
        """Write one dict, and return what the file's write returned."""
        return self.writer.writerow(self._values(rowdict))

    def writerows(self, rowdicts: Iterable[Mapping[Any, Any]]) -> None:
        """Write each dict."""
        self.writer.writerows(self._values(record) for record in rowdicts)
