"""What OpenHero tells the autopilot: the worth of each attack and each answer."""
