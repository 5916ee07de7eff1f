import app.util
from . import peer, defined_in_init
from .. import util
from ..util import anything
from .absent import anything  # want: unavailable-import
