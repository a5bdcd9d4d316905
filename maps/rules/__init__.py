"""What OpenStreetMap tags mean for a car: small functions from tags to values."""
