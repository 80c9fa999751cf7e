"""What shines on a map, and whom and what it lights."""
