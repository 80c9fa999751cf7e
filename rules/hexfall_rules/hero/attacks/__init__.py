"""HERO's attacks, from the to-hit number to the end of the knockback."""
