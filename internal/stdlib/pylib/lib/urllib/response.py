"""Files that carry the facts of a response."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

__all__ = ["addbase", "addclosehook", "addinfo", "addinfourl"]


class addbase:
    """Stands for the file that it is given."""

    def __init__(self, fp: Any) -> None:
        self.fp = self.file = fp

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "fp"), name)

    def __iter__(self) -> Any:
        return iter(self.fp)

    def close(self) -> None:
        self.fp.close()

    def __enter__(self) -> Self:
        if self.fp.closed:
            raise ValueError("I/O operation on closed file")
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()


class addclosehook(addbase):
    """Calls a function when it is first closed."""

    def __init__(self, fp: Any, closehook: Callable[..., Any] | None, *hookargs: Any) -> None:
        super().__init__(fp)
        self.closehook, self.hookargs = closehook, hookargs

    def close(self) -> None:
        hook, self.closehook = self.closehook, None
        try:
            if hook:
                hook(*self.hookargs)
        finally:
            super().close()


class addinfo(addbase):
    """Adds the headers."""

    def __init__(self, fp: Any, headers: Any) -> None:
        super().__init__(fp)
        self.headers = headers

    def info(self) -> Any:
        return self.headers


class addinfourl(addinfo):
    """Adds the address and the status."""

    def __init__(self, fp: Any, headers: Any, url: str, code: int | None = None) -> None:
        super().__init__(fp, headers)
        self.url, self.code = url, code

    status = property(lambda self: self.code)

    def getcode(self) -> int | None:
        return self.code

    def geturl(self) -> str:
        return self.url
