"""How a figure gets from place to place: the path finders and their searches."""
