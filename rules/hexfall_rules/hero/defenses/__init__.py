"""What comes off a hit: hit locations, Damage Negation, and each defense with its rolls."""
