"""A character's actions other than attacking."""
