"""Getting about: each way to move, and what a move costs."""
