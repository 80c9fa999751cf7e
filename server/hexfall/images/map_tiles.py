"""Decodes a map's picture and re-encodes it as tiles, so uploaded bytes are never served."""

import io
import math
import struct
import warnings
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps

from hexfall_rules.engine.events import Refusal

MAX_PIXELS = 175_000_000
MAX_SIDE = 8192
OPACITY_SIDE = 1024
TILE_SIZE = 512
FORMATS = ("PNG", "JPEG", "WEBP")
MIME_TYPE = "image/webp"
BACKGROUND = "#14181f"
"""The colour behind a picture's transparent parts."""
UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, struct.error)
"""What Pillow raises for a damaged file."""
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PNG_METADATA = (b"tEXt", b"zTXt", b"iTXt", b"iCCP")

Size = tuple[int, int]


class TileAddress(NamedTuple):
    """The position of a tile. Level 0 is the full-size picture, and each level halves the last."""

    level: int
    column: int
    row: int


Tiles = Mapping[TileAddress, bytes]


class DecodedImage(NamedTuple):
    image: Image.Image
    pixels: Size
    """The original size, before any downscaling."""
    opacity: Image.Image | None = None
    """A small grey image of how opaque the file was, if it had any transparency."""


class DamagedImage(Refusal):
    """Raised when the bytes are not a complete image."""


def is_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff")) or data[8:12] == b"WEBP"


def decode_image(data: bytes) -> DecodedImage:
    too_big = Refusal(f"A map's picture is at most {MAX_PIXELS // 10**6} million pixels.")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns below our own limit
            image = opened(data, FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise too_big
            apply_orientation(image)
    except Image.DecompressionBombError:
        raise too_big from None
    except UNREADABLE:
        if is_picture(data):
            raise DamagedImage("The picture is cut short or damaged.") from None
        raise DamagedImage("The picture is not a PNG, JPEG or WebP.") from None
    pixels, opacity = image.size, None
    if (image := in_eight_bits(image)).has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        opacity = shrink(image.getchannel("A"), OPACITY_SIDE)
    image = _opaque(image)
    return DecodedImage(shrink(image, MAX_SIDE), pixels, opacity)


def opened(data: bytes, formats: tuple[str, ...]) -> Image.Image:
    """Reads a picture's header. Its pixels are not decoded yet."""
    if data.startswith(PNG_SIGNATURE):
        data = b"".join(_png_without_metadata(memoryview(data)))
    return Image.open(io.BytesIO(data), formats=formats)


def _png_without_metadata(png: memoryview) -> Iterator[memoryview]:
    """Pillow refuses text or a colour profile that unpacks to over 1 MB, and neither is used."""
    kept = 0
    at = len(PNG_SIGNATURE)
    while at + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        end = at + 12 + length
        if kind == b"IEND" or not kind.isalpha():
            break
        if kind in PNG_METADATA:
            yield png[kept:at]
            kept = end
        at = end
    yield png[kept:]


def in_eight_bits(image: Image.Image) -> Image.Image:
    """Scales 16-bit grey, which Pillow's own conversion would clip to white."""
    if not image.mode.startswith("I"):
        return image
    values = np.asarray(image)
    grey = Image.fromarray((values >> 8).astype(np.uint8))
    if (clear := image.info.get("transparency")) is not None:
        grey.putalpha(Image.fromarray(values != clear))
    return grey


def apply_orientation(image: Image.Image) -> None:
    image.load()
    exif = image.getexif()
    # Pillow would write the other tags back, and fail on a damaged one.
    for tag in set(exif) - {ExifTags.Base.Orientation}:
        del exif[tag]
    ImageOps.exif_transpose(image, in_place=True)


def _opaque(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    clear = image if image.mode == "RGBA" else image.convert("RGBA")
    backed = Image.new("RGB", image.size, BACKGROUND)
    backed.paste(clear, mask=clear)
    return backed


def shrink(image: Image.Image, longest: int) -> Image.Image:
    if (factor := longest / max(image.size)) >= 1:
        return image
    width, height = (max(1, round(side * factor)) for side in image.size)
    return image.resize((width, height), Image.Resampling.HAMMING, reducing_gap=2)


def tile_addresses(size: Size) -> list[TileAddress]:
    """Returns the address of every tile of a picture, up to the level that has only one tile.

    >>> [tuple(place) for place in tile_addresses((600, 300))]
    [(0, 0, 0), (0, 1, 0), (1, 0, 0)]
    """
    levels = 1 + max(0, math.ceil(math.log2(max(size) / TILE_SIZE)))
    return [
        TileAddress(level, column, row)
        for level in range(levels)
        for row in range(math.ceil(size[1] / (TILE_SIZE << level)))
        for column in range(math.ceil(size[0] / (TILE_SIZE << level)))
    ]


def tiles_of(image: Image.Image) -> Iterator[tuple[TileAddress, bytes]]:
    level = 0
    for place in tile_addresses(image.size):
        if place.level > level:
            # Use a plain average, so that no pixel takes colour from outside its own square.
            level, image = place.level, image.reduce(2)
        left, top = place.column * TILE_SIZE, place.row * TILE_SIZE
        box = (left, top, min(left + TILE_SIZE, image.width), min(top + TILE_SIZE, image.height))
        yield place, encode_image(image.crop(box))


def stitch_tiles(size: Size, tiles: Tiles) -> bytes:
    """Returns the whole picture, put together from its level 0 tiles."""
    whole = Image.new("RGB", size, BACKGROUND)
    for (_, column, row), tile in tiles.items():
        whole.paste(Image.open(io.BytesIO(tile)), (column * TILE_SIZE, row * TILE_SIZE))
    return encode_image(whole, quality=92)


def encode_image(image: Image.Image, quality: int = 86) -> bytes:
    made = io.BytesIO()
    image.save(made, "WEBP", quality=quality, method=1)
    return made.getvalue()
