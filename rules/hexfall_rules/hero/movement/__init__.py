"""Movement: each mode of movement, and what a move costs."""
