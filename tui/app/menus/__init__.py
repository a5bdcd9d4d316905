"""What each menu offers, and what choosing does."""
