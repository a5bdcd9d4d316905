"""Routes as files and as JSON."""
