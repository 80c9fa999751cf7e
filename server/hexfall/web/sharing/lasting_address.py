"""Reads the lasting address that the host types."""

import re
from urllib.parse import urlsplit

from hexfall_rules.engine.events import Refusal

_HOST_AND_PORT = re.compile(r"([a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|\[[0-9a-f:.]+\])(:\d+)?")


def origin_of(text: str) -> str:
    """Returns an address's scheme, host and port. With no scheme, it is taken to be HTTPS."""
    wrong = Refusal("That is not a web address, as https://hexfall.example.org is.")
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        place = parts.netloc.encode("idna").decode("ascii").lower()
        is_port_wrong = parts.port == 0
    except ValueError:
        raise wrong from None
    if (
        parts.scheme not in ("http", "https")
        or is_port_wrong
        or not _HOST_AND_PORT.fullmatch(place)
    ):
        raise wrong
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise Refusal("Hexfall must be at the root of its address, so leave out the path.")
    return f"{parts.scheme}://{place}"
