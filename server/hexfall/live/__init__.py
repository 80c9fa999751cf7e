"""Tables that are loaded in memory, and the browsers that watch them."""
