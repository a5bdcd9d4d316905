"""What is drawn of a map: roads, water and names, compiled at several levels of detail."""
