from . import tools
from .jobs import *
from .tools import remember as keep
