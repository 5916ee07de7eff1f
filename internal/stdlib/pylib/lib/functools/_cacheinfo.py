"""What cache_info() returns. It has a file of its own so that using a cache does not import collections."""

from collections import namedtuple

CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize", module="functools")
_CacheInfo = CacheInfo
