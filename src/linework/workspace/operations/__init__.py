"""The operations that create, change, rename and delete drawings."""
