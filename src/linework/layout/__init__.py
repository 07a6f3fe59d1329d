"""Sized boxes in, geometry out."""

from linework.layout.fitting import lay_out

__all__ = ["lay_out"]
