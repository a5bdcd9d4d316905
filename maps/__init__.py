"""Turn an OpenStreetMap file into a road network that opens at once."""
