"""What hides what: cover, lines of sight, and the cells that a viewer sees."""
