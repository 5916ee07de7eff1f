"""Objects that stand in for others in tests, and record how they were used."""

import _lazy

from ._autospec import create_autospec
from ._calls import ANY, DEFAULT, call, sentinel
from ._calls import _Call as _Call
from ._calls import _CallList as _CallList
from ._mocks import AsyncMock, MagicMock, Mock, NonCallableMagicMock, NonCallableMock, PropertyMock, seal
from ._mocks import AsyncMockMixin as AsyncMockMixin
from ._mocks import CallableMixin as CallableMixin
from ._mocks import InvalidSpecError as InvalidSpecError
from ._mocks import MagicMixin as MagicMixin
from ._mocks import _is_instance_mock as _is_instance_mock
from ._patching import _patch as _patch
from ._patching import _patch_dict as _patch_dict
from ._patching import patch

__all__ = [
    "ANY", "AsyncMock", "DEFAULT", "FILTER_DIR", "MagicMock", "Mock", "NonCallableMagicMock", "NonCallableMock",
    "PropertyMock", "ThreadingMock", "call", "create_autospec", "mock_open", "patch", "seal", "sentinel",
]

FILTER_DIR = True  # whether dir() of a mock leaves out its private attributes

__getattr__, __dir__ = _lazy.parts(globals(), {
    "unittest.mock._files": "mock_open", "unittest.mock._waiting": "ThreadingMock",
})
