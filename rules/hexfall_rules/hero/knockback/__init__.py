"""Knockback and falls: the roll for distance, the flight, and the damage of each impact."""
