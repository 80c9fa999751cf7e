"""HERO System, 5th Edition Revised. Unofficial, and no substitute for the rulebook."""
