"""One module for each sub-command, each with a Typer `app`."""
