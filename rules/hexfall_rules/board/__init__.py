"""The map: hexes, what stands on them, paths, cover and flight. It knows no game."""
