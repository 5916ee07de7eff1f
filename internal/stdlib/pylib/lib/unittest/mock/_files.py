"""A mock of the builtin open."""

import io

from ._calls import DEFAULT
from ._mocks import MagicMock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"


def mock_open(mock: Any = None, read_data: str | bytes | None = "") -> Any:
    """Configure a mock to replace open. Each call gives the same mock of a file, with read_data left to read."""
    data: Any = io.BytesIO(read_data) if isinstance(read_data, bytes) else io.StringIO(read_data)
    file = MagicMock(spec=sorted({*dir(io.TextIOWrapper), *dir(io.BytesIO)}))

    def reader(name: str) -> Any:
        def read(*args: Any, **kwargs: Any) -> Any:
            chosen = getattr(file, "readline" if name == "__next__" else name).return_value
            return getattr(data, name)(*args, **kwargs) if chosen is None else chosen

        return read

    def rewind(*args: object, **kwargs: object) -> Any:
        data.seek(0)
        return DEFAULT

    def close(*exc_info: object) -> None:
        file.close()

    for name in "read", "readline", "readlines", "__next__":
        getattr(file, name).configure_mock(return_value=None, side_effect=reader(name))
    file.write.return_value = None
    file.__iter__.side_effect = lambda: iter(data.readline, data.read(0))
    file.__enter__.return_value, file.__exit__.side_effect = file, close
    if mock is None:
        mock = MagicMock(name="open", spec=open)
    mock.return_value, mock.side_effect = file, rewind
    return mock
