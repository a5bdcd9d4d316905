"""The only code that uses the network: regions from Geofabrik, and towns by name."""
