"""Senses: what a character perceives, and the powers that change it."""
