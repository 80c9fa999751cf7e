"""The web server: HTTP routes, the socket, and the runtime under both."""
