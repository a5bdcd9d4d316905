"""Place search: from text as people type it to a point on the map."""
