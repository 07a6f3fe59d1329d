"""Interfaces for agents: MCP, the workbench's assistant, and the import of whiteboard photos.

Most modules here need the `agents` extra, so they are imported only after `extra.require_extra`.
"""
