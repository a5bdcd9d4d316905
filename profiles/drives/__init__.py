"""Recorded drives, learned from as choices."""
