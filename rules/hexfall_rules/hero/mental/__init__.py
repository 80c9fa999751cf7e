"""Mental powers: their effect rolls, what they leave on a mind, and Breakout rolls."""
