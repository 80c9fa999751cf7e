"""Attacks, from taking aim to the end of the knockback."""
