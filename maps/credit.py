"""What the ODbL asks to be shown with the maps."""

ATTRIBUTION = "© OpenStreetMap contributors"
