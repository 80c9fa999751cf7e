"""One file for each effect. `registry.py` finds them."""
