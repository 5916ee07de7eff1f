"""Functions over the environment of a WSGI request."""

import posixpath
from io import BytesIO, StringIO
from urllib.parse import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = """FileWrapper application_uri guess_scheme is_hop_by_hop request_uri setup_testing_defaults
    shift_path_info""".split()

_PORTS = {"http": "80", "https": "443"}
_HOP_BY_HOP = "connection keep-alive proxy-authenticate proxy-authorization te trailers transfer-encoding upgrade"


class FileWrapper:
    """Iterates over the blocks of a file."""

    def __init__(self, filelike: Any, blksize: int = 8192) -> None:
        self.filelike, self.blksize = filelike, blksize
        if hasattr(filelike, "close"):
            self.close = filelike.close

    def __iter__(self) -> FileWrapper:
        return self

    def __next__(self) -> bytes:
        if block := self.filelike.read(self.blksize):
            return block
        raise StopIteration


def guess_scheme(environ: dict[str, Any]) -> str:
    return "https" if environ.get("HTTPS") in ("yes", "on", "1") else "http"


def application_uri(environ: dict[str, Any]) -> str:
    scheme = environ["wsgi.url_scheme"]
    if not (host := environ.get("HTTP_HOST")):
        port = environ["SERVER_PORT"]
        host = environ["SERVER_NAME"] + ("" if port == _PORTS.get(scheme, "80") else ":" + port)
    return f"{scheme}://{host}{quote(environ.get('SCRIPT_NAME') or '/', encoding='latin-1')}"


def request_uri(environ: dict[str, Any], include_query: bool = True) -> str:
    path = quote(environ.get("PATH_INFO", ""), "/;=,", "latin-1")
    query = include_query and environ.get("QUERY_STRING")
    uri = application_uri(environ) + (path if environ.get("SCRIPT_NAME") else path[1:])
    return f"{uri}?{query}" if query else uri


def shift_path_info(environ: dict[str, Any]) -> str | None:
    """Move the first name of PATH_INFO to the end of SCRIPT_NAME, and return it."""
    if not environ.get("PATH_INFO"):
        return None
    *folders, last = environ["PATH_INFO"].split("/")[1:]
    name, *rest = [*[folder for folder in folders if folder not in ("", ".")], last]
    script = posixpath.normpath(f"{environ.get('SCRIPT_NAME', '')}/{name}").removesuffix("/")
    environ["SCRIPT_NAME"], environ["PATH_INFO"] = script + ("" if name else "/"), "/".join(["", *rest])
    return None if name == "." else name


def setup_testing_defaults(environ: dict[str, Any]) -> None:
    """Fill in what a request must have, with made-up values."""
    scheme = environ.get("wsgi.url_scheme", guess_scheme(environ))
    name = environ.get("SERVER_NAME", "127.0.0.1")
    defaults: dict[str, Any] = {
        "SERVER_NAME": name, "SERVER_PROTOCOL": "HTTP/1.0", "HTTP_HOST": name, "REQUEST_METHOD": "GET",
        **({} if environ.keys() & {"SCRIPT_NAME", "PATH_INFO"} else {"SCRIPT_NAME": "", "PATH_INFO": "/"}),
        "wsgi.version": (1, 0), "wsgi.run_once": 0, "wsgi.multithread": 0, "wsgi.multiprocess": 0,
        "wsgi.input": BytesIO(), "wsgi.errors": StringIO(), "wsgi.url_scheme": scheme,
        **({"SERVER_PORT": _PORTS[scheme]} if scheme in _PORTS else {}),
    }
    for key, value in defaults.items():
        environ.setdefault(key, value)


def is_hop_by_hop(header_name: str) -> bool:
    return header_name.lower() in _HOP_BY_HOP.split()
