"""The one check, for HTTP and the socket, that a request comes from Hexfall's own page."""

from wsgiref.types import WSGIEnvironment


def is_same_origin(origin: str | None, request: WSGIEnvironment) -> bool:
    """Whether a request is same-origin. The scheme is ignored, because a proxy may end TLS."""
    hosts = (request.get("HTTP_HOST"), request.get("HTTP_X_FORWARDED_HOST"))
    return not origin or origin.partition("://")[2] in hosts
