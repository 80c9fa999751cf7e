"""Upgrades what earlier versions stored, as plain JSON. No other code knows an old shape."""
