"""The map as a player knows it: what they have seen, without the GM's secrets."""
