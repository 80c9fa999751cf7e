"""Image processing: map tiles, their fog masks, and portraits."""
