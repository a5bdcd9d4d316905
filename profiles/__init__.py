"""The driver: choices, learning and advice."""
