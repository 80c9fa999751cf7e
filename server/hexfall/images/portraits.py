"""Decodes an uploaded portrait and re-encodes it, so uploaded bytes are never served."""

import io

from PIL import Image, ImageOps

from hexfall.images import map_tiles
from hexfall_rules.engine.events import Refusal

MAX_BYTES = 20_000_000
MAX_PIXELS = 50_000_000
SIZE = (320, 320)
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
MIME_TYPE = "image/webp"
# A face is usually above the middle of a tall picture.
CENTRE = (0.5, 0.2)


def portrait_from(data: bytes) -> bytes:
    made = io.BytesIO()
    ImageOps.fit(decoded(data, "A portrait"), SIZE, centering=CENTRE).save(made, "WEBP", quality=88)
    return made.getvalue()


def decoded(data: bytes, what: str) -> Image.Image:
    """Returns an uploaded picture, upright. `what` names it in a refusal."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"{what} is at most {MAX_BYTES // 10**6} MB.")
    too_big = Refusal(f"{what} is at most {MAX_PIXELS // 10**6} million pixels.")
    try:
        with map_tiles.opened(data, FORMATS) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise too_big
            map_tiles.apply_orientation(picture)
            return map_tiles.in_eight_bits(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_big from None
    except map_tiles.UNREADABLE:
        raise Refusal("That is not a whole PNG, JPEG, WebP, GIF or BMP picture.") from None
