"""Reads the advantages and limitations that Hexfall applies."""
