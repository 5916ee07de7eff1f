"""Maps the other names of each encoding to that of its module."""

import _transcode

aliases = {alias: name for name, *others in map(str.split, _transcode.names().splitlines()) for alias in others}
