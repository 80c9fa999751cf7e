"""Reads Hero Designer files. They store purchases and no totals, so totals are computed here."""
