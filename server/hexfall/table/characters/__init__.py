"""The roster: its characters, edits to them, merging sheets, and experience."""
