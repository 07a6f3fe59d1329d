"""The edit server: the workspace and its tools over HTTP and WebSocket. Start at `app.py`."""
