"""Boxes that ask one thing, on top of a screen."""
