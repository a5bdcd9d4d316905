"""Figures and routes in words, for the app and the commands alike."""
