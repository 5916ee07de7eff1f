"""shutil.disk_usage, which alone needs a named tuple."""

import _os
from collections import namedtuple

usage = namedtuple("usage", "total used free", module="shutil")


def disk_usage(path: object) -> usage:
    """Return the bytes on the volume that holds path."""
    total, unused, free = _os.space(path)
    return usage(total, total - unused, free)
