"""A character's actions other than moving and attacking."""
