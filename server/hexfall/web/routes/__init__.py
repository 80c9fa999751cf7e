"""The HTTP routes, and the quota on requests to them."""
