"""From choices to weights: pure functions that know nothing of storage."""
