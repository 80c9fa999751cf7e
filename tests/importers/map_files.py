"""Small map files, written as their exporters write them."""

import base64
import io
import json
import math
import random
import struct
import zlib

from PIL import Image, ImageDraw, ImageFilter

ROOM = [(1, 1), (7, 1), (7, 5), (1, 5), (1, 3.5)]
ROW = math.sqrt(3) / 2


def saved(image, kind="PNG", **options):
    made = io.BytesIO()
    image.save(made, kind, **options)
    return made.getvalue()


def quarters(size=(800, 600)):
    """Red, green, blue and white, as one reads."""
    image = Image.new("RGB", (2, 2))
    image.putdata([(220, 30, 30), (30, 200, 30), (30, 30, 220), (240, 240, 240)])
    return image.resize(size, Image.Resampling.NEAREST)


def claiming(width, height):
    """A PNG that says that it is so big."""
    data = saved(Image.new("1", (8, 8)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def hex_paper(size, across, is_flat=False, stretch=1, ink="black", origin=(31.5, 17.25)):
    """Blotchy ground with hexes printed on it. It gives the picture, and their centres."""
    noise = random.Random(1).randbytes(3 * 40 * 30)
    image = Image.frombytes("RGB", (40, 30), bytes(70 + value // 2 for value in noise))
    image = image.resize((size[0] * 2, size[1] * 2), Image.Resampling.BICUBIC)
    draw, centres, reach = ImageDraw.Draw(image), [], int(max(size) / across * 2)

    def spot(x, y):
        x, y = (y, x) if is_flat else (x, y)
        return origin[0] + x * across, origin[1] + y * across * stretch

    for r in range(-2, reach):
        for q in range(-reach, reach):
            x, y = q + r / 2, r * ROW
            turns = (math.radians(30 + 60 * n) for n in range(7))
            corners = (spot(x + math.cos(a) / 3**0.5, y + math.sin(a) / 3**0.5) for a in turns)
            draw.line([(2 * a - 0.5, 2 * b - 0.5) for a, b in corners], ink, 3)
            if all(0 <= at < side for at, side in zip(spot(x, y), size, strict=True)):
                centres.append(spot(x, y))
    return image.reduce(2).filter(ImageFilter.GaussianBlur(0.5)), centres


def _spots(points, origin=(0, 0)):
    return [{"x": x + origin[0], "y": y + origin[1]} for x, y in points]


def uvtt(
    walls=(ROOM, ((1, 1), (1, 2.5))),
    doors=(((1, 2.5), (1, 3.5)),),
    windows=(),
    objects=(),
    origin=(0, 0),
    size=(8, 6),
    picture=None,
    **keys,
):
    """By default a room with a door in its west wall. Points are from the picture's top left."""
    portals = [(ends, True) for ends in doors] + [(ends, False) for ends in windows]
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _spots([origin])[0],
            "map_size": _spots([size])[0],
            "pixels_per_grid": 100,
        },
        "line_of_sight": [_spots(line, origin) for line in walls],
        "objects_line_of_sight": [_spots(line, origin) for line in objects],
        "portals": [
            {"position": {"x": 0, "y": 0}, "bounds": _spots(ends, origin), "closed": closed}
            for ends, closed in portals
        ],
        "image": base64.b64encode(picture or saved(quarters())).decode(),
    }
    return json.dumps(document | keys).encode()


def foundry(*walls, **keys):
    """A scene of version 11: 8 by 6 squares of 100 pixels, with 200 of padding on each side."""
    scene = {
        "name": "Cellar",
        "width": 800,
        "height": 600,
        "padding": 0.25,
        "grid": {"type": 1, "size": 100},
        "background": {"src": "worlds/mine/old%20cellar.webp", "offsetX": 0, "offsetY": 0},
        "walls": [{"c": [300, 300, 500, 300]} | wall for wall in walls or [{}]],
    }
    return json.dumps({k: v for k, v in (scene | keys).items() if v is not None}).encode()
