"""Attacks that hit after they are declared: Continuous, over time, Triggers and the like."""
