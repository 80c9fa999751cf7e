"""Powers: each is an effect with modifiers, and has a price."""
