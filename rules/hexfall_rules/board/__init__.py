"""The map's geometry: hexes, walls, objects, paths, cover and trajectories. It knows no game."""
