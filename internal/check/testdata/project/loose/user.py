from . import there, absent  # want: unavailable-import
