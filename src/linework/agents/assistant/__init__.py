"""The workbench's assistant. Start at `conversation.py`; only `dialogue.py` needs the extra."""
