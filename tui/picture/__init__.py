"""Draws a map with routes on it as rows of styled text."""
