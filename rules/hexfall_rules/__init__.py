"""The rules of the games that Hexfall plays: pure, with no I/O, clock or global randomness."""
