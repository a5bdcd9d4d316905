"""Compiled code for matching. It has a folder of its own, so that planning never loads it."""
