"""A docs project's configuration, pages and fences, for the site and the workspace alike."""
