"""Says where a request comes from, for both HTTP and the socket: which page, and which machine."""

import re
from ipaddress import ip_address
from wsgiref.types import WSGIEnvironment

FROM_ELSEWHERE = "hexfall.from_elsewhere"
"""Marks the requests of a listener that the host opened for other machines."""

_PROXY_HEADERS = (
    "HTTP_X_FORWARDED_",
    "HTTP_FORWARDED",
    "HTTP_X_REAL_IP",
    "HTTP_VIA",
    "HTTP_CF_",
    "HTTP_TAILSCALE_",
)
_LOOPBACK_NAME = re.compile(r"(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])(:\d+)?", re.IGNORECASE)


def is_same_origin(origin: str | None, request: WSGIEnvironment) -> bool:
    """Whether a request is same-origin. The scheme is ignored, because a proxy may end TLS."""
    hosts = (request.get("HTTP_HOST"), request.get("HTTP_X_FORWARDED_HOST"))
    return not origin or origin.partition("://")[2] in hosts


def is_from_this_machine(request: WSGIEnvironment) -> bool:
    """Whether the browser is on this machine. A tunnel or a proxy connects over loopback too."""
    return (
        FROM_ELSEWHERE not in request
        and ip_address(request["REMOTE_ADDR"]).is_loopback
        and bool(_LOOPBACK_NAME.fullmatch(request.get("HTTP_HOST", "")))
        and not any(name.startswith(_PROXY_HEADERS) for name in request)
    )


def visitor_of(request: WSGIEnvironment) -> str:
    """Returns the address that a request with no key is charged to."""
    if is_from_this_machine(request):
        return "this machine"
    # A proxy adds the address that it saw to whatever the browser claimed.
    claimed: str = request.get("HTTP_X_FORWARDED_FOR") or request["REMOTE_ADDR"]
    return f"from {claimed.rpartition(',')[2].strip()}"
