"""The files that hold a scene: JSON, SVG and PNG exports, and Obsidian's notes."""
