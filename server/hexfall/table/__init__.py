"""A table: its seats, its history, and what each seat is shown. No I/O happens here."""
