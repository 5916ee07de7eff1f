"""The exceptions of urllib.request."""

from io import BytesIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["ContentTooShortError", "HTTPError", "URLError"]


class URLError(OSError):
    def __init__(self, reason: Any, filename: str | None = None) -> None:
        self.args, self.reason = (reason,), reason
        if filename is not None:
            self.filename = filename

    def __str__(self) -> str:
        return f"<urlopen error {self.reason}>"


class HTTPError(URLError):
    """An error status, which can also be read as the response that carried it."""

    def __init__(self, url: str, code: int, msg: str, hdrs: Any, fp: Any) -> None:
        self.url = self.filename = url
        self.code, self.msg, self.hdrs, self.fp = code, msg, hdrs, BytesIO() if fp is None else fp

    reason = property(lambda self: self.msg)
    status = property(lambda self: self.code)
    headers = property(lambda self: self.hdrs, lambda self, value: setattr(self, "hdrs", value))

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "fp"), name)

    def __enter__(self) -> HTTPError:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.fp.close()

    def getcode(self) -> int:
        return self.code

    def geturl(self) -> str:
        return self.url

    def info(self) -> Any:
        return self.hdrs

    def __str__(self) -> str:
        return f"HTTP Error {self.code}: {self.msg}"

    def __repr__(self) -> str:
        return f"<HTTPError {self.code}: {self.msg!r}>"


class ContentTooShortError(URLError):
    def __init__(self, message: str, content: Any) -> None:
        super().__init__(message)
        self.content = content
