"""From an extract to the road graph."""
