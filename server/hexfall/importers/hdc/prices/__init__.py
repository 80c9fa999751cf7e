"""What the items in a file cost."""
