"""What differs between the programs that turn Markdown into a site."""
