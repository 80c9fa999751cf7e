"""Makes seeded pictures that compress about as a photograph and a drawn map do."""

import random

import numpy as np
from PIL import Image, ImageDraw

from hexfall.images.map_tiles import Size

FLAGSTONE = 35


def photograph(size: Size) -> Image.Image:
    """Noise at several scales."""
    chance, pixels = np.random.default_rng(1), np.zeros((*size[::-1], 3), np.float32)
    for grain, weight in ((64, 0.5), (8, 0.3), (2, 0.2)):
        noise = chance.integers(0, 256, (size[1] // grain, size[0] // grain, 3), np.uint8)
        pixels += np.float32(weight) * np.asarray(Image.fromarray(noise).resize(size))
    return Image.fromarray(pixels.astype(np.uint8))


def drawing(size: Size) -> Image.Image:
    """Flagstones and furniture in flat colours, with ink outlines."""
    chance, image = random.Random(1), Image.new("RGB", (2 * size[0], 2 * size[1]), "#403a34")
    pen, side = ImageDraw.Draw(image), 2 * FLAGSTONE
    for top in range(0, image.height, side):
        for left in range(-chance.randrange(side), image.width, side):
            grey = chance.randrange(150, 190)
            box = left + 2, top + 2, left + side - 2, top + side - 2
            pen.rounded_rectangle(box, 8, (grey + 12, grey, grey - 20))
    for _ in range(600):
        centre = chance.randrange(image.width), chance.randrange(image.height)
        colour = f"hsl({chance.randrange(360)}, 45%, 45%)"
        circle, sides = (centre, chance.randrange(30, 120)), chance.choice((4, 4, 24))
        pen.regular_polygon(circle, sides, chance.randrange(90), colour, "black", 4)
    return image.reduce(2)  # which smooths the outlines
