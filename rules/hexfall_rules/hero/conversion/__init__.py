"""Converts sheets and fights between 5th and 6th Edition."""
