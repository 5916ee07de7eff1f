"""The public name of pyexpat."""

import sys
from pyexpat import *  # noqa: F403
from pyexpat import errors, model

sys.modules[f"{__name__}.errors"], sys.modules[f"{__name__}.model"] = errors, model
