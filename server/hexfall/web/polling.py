"""Checks the body of a long-polling POST. Engine.IO answers 200 even to one that it cannot read."""

import io
from wsgiref.types import WSGIEnvironment

from engineio.payload import Payload

MAX_PACKETS = 20_000
"""More commands than fit in the largest body. A browser sends all that piled up during a lag."""
MAX_PACKETS_BEFORE_A_KEY = 16

Payload.max_decode_packets = MAX_PACKETS


def buffer_body(request: WSGIEnvironment, max_bytes: int, max_packets: int) -> str | None:
    """Reads the body, chunked or not, and puts it back for Engine.IO. Gives its fault, if any."""
    too_large = "its message was too large"
    try:
        if int(request.get("CONTENT_LENGTH") or 0) > max_bytes:
            return too_large
        body = request["wsgi.input"].read(max_bytes + 1)
        if len(body) > max_bytes:
            return too_large
        if body.count(b"\x1e") >= max_packets:
            return "it sent too many packets at once"
        Payload(encoded_payload=body.decode())
    except (OSError, ValueError, LookupError):
        return "it sent nonsense"
    request.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    return None
