"""Screens that fill the terminal."""
