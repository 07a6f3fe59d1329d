"""Templates: the built-in ten, a project's own, and those of installed packages."""

from linework.catalog.draft import Draft
from linework.catalog.expansion import expand
from linework.catalog.parameters import BadValue, Params
from linework.catalog.registry import Catalog
from linework.catalog.template import Template

__all__ = ["BadValue", "Catalog", "Draft", "Params", "Template", "expand"]
