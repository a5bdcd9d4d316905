"""GraphML as osmnx reads and writes it."""
