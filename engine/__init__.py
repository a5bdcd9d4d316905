"""Routes for given weights."""
