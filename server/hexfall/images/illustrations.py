"""Decodes a picture for a page or a scene and re-encodes it, which drops its metadata."""

import io

from hexfall.images import portraits

MAX_SIDE = 2048


def illustration_from(data: bytes) -> bytes:
    picture, made = portraits.decoded(data, "A picture"), io.BytesIO()
    picture.thumbnail((MAX_SIDE, MAX_SIDE))
    picture.save(made, "WEBP", quality=85, method=2)
    return made.getvalue()
