"""The Hexfall server and command line."""
