# expect: ModuleNotFoundError
# Imports along a search path that has no end.
import itertools, sys

sys.path = itertools.repeat("/x")
import nowhere
