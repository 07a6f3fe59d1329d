"""Where the data that ships with Linework lies."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds the data inside the package; a checkout keeps it at the top of the repository.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]

FONTS = _DATA / "fonts"
TEMPLATES = _DATA / "templates"
ICONS = _PACKAGE / "icons" / "packed"
SKILLS = _PACKAGE / "agents" / "skills"
VIEWER = _PACKAGE / "render" / "viewer"
VIEWER_SCRIPTS = (
    "controls.js", "items.js", "find.js", "card.js", "participants.js", "picking.js", "camera.js",
    "viewer.js",
)  # fmt: skip
"""In `VIEWER`. Both the viewer page and a site's script begin with them."""
