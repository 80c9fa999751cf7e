"""What HERO tells the autopilot: the worth of each attack, power and defense."""
