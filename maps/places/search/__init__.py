"""From typed text to ranked candidates."""
