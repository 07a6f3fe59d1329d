"""Checks of a finished scene, whether Linework laid it out or someone drew it."""

from linework.validate.checks import validate, validate_generated
from linework.validate.codes import CODES, Code

__all__ = ["CODES", "Code", "validate", "validate_generated"]
