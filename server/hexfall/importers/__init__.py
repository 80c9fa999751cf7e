"""Readers of other programs' files. They are pure: bytes in, plain data and a report out."""
