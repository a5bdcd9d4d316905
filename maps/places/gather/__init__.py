"""From an extract to the towns, streets, houses and named places that it holds."""
