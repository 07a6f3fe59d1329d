"""MkDocs and ProperDocs."""
