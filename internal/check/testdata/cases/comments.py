import ctypes  # coil: ignore
import ctypes  # coil: ignore[unavailable-import]
import ctypes  # noqa  # coil: ignore[late-binding, unavailable-import] only on CPython
import ctypes  # coil: ignore[late-binding]  # want: unavailable-import
import ctypes  # coil: ignored  # want: unavailable-import
import ctypes; text = "# coil: ignore"  # want: unavailable-import
