"""Reads, writes and runs scenario files."""
