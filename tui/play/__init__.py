"""Scripts that drive the app without a terminal."""
