"""Finds a hex grid that is printed on a picture.

Hexes are the sum of three sets of waves, at 60° to each other. Their frequencies are peaks in the
picture's spectrum, and give the spacing; their phases give the place of one hex.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from hexfall import art
from hexfall.importers.maps.plan import Grid

Vector = NDArray[np.float64]

WORKING_SIZE = 1400
FEWEST_HEXES = 5
SMALLEST_HEX = 8
PEAKS = 90
CLEAR_PEAK = 5
"""So many times as strong as the frequencies round it."""
MOST_STRETCH = 1.2


def grid_on(picture: art.Art) -> Grid | None:
    grey = art.shrunk(picture.image, WORKING_SIZE).convert("L")
    if min(grey.size) < FEWEST_HEXES * SMALLEST_HEX:
        return None
    lines = _lines(grey)
    size = np.array(grey.size)
    for first, second in _lattices(_peaks(lines), size):
        waves = [_refined(lines, wave) / size for wave in (first, second)]
        if (centre := _centre(lines, *waves)) is not None:
            return _grid(centre, np.linalg.inv(waves).T, np.array(picture.pixels) / size)
    return None


def _lines(grey: Image.Image) -> Vector:
    """How much each pixel stands out, whether dark or light, fading to nothing at the edges."""
    contrast = ImageChops.difference(grey, grey.filter(ImageFilter.GaussianBlur(2)))
    lines = np.sqrt(np.asarray(contrast, float))
    faded: Vector = (lines - lines.mean()) * np.outer(*map(np.hanning, lines.shape))
    return faded


def _peaks(lines: Vector) -> list[Vector]:
    """The clearest frequencies, in waves across and down the picture."""
    spectrum = abs(np.fft.fftshift(np.fft.fft2(lines)))
    padded = np.pad(spectrum, ((11, 10), (11, 10)), "wrap").cumsum(0).cumsum(1)
    around = (padded[21:, 21:] - padded[:-21, 21:] - padded[21:, :-21] + padded[:-21, :-21]) / 441
    clearness = spectrum / (around + 1e-6)
    found = []
    for row, column in np.argwhere(clearness > CLEAR_PEAK):
        wave = np.array([column - lines.shape[1] // 2, row - lines.shape[0] // 2], float)
        beside = spectrum[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2]
        fine = np.hypot(*wave / lines.shape[::-1])
        is_grid_sized = np.hypot(*wave) >= FEWEST_HEXES and fine < 1 / SMALLEST_HEX
        if is_grid_sized and spectrum[row, column] == beside.max():
            found.append((spectrum[row, column], wave))
    return [wave for _, wave in sorted(found, key=lambda each: -each[0])[:PEAKS]]


def _lattices(peaks: list[Vector], size: Vector) -> list[tuple[Vector, Vector]]:
    """Pairs that are as long as their sum, which is a peak too. The widest spacing is first."""
    found = []
    for first, second in combinations(peaks, 2):
        sides = [np.hypot(*wave / size) for wave in (first, second, first + second)]
        is_even = max(sides) < MOST_STRETCH * min(sides)
        if is_even and abs(np.array(peaks) - first - second).max(1).min() <= 1:
            found.append((sum(sides), first, second))
    return [(first, second) for _, first, second in sorted(found, key=lambda each: each[0])[:12]]


def _strengths(lines: Vector, across: Vector, down: Vector) -> NDArray[np.complex128]:
    """The spectrum between its samples, at frequencies in waves to a pixel."""
    ys, xs = (np.arange(side) + 0.5 for side in lines.shape)
    rows, columns = np.outer(down, ys), np.outer(xs, across)
    return np.asarray(np.exp(-2j * np.pi * rows) @ lines @ np.exp(-2j * np.pi * columns), complex)


def _refined(lines: Vector, wave: Vector) -> Vector:
    height, width = lines.shape
    for reach in (0.7, 0.14, 0.028):
        xs, ys = (np.linspace(-reach, reach, 11) + part for part in wave)
        strengths = abs(_strengths(lines, xs / width, ys / height))
        row, column = np.unravel_index(strengths.argmax(), strengths.shape)
        wave = np.array([xs[column], ys[row]])
    return wave


def _centre(lines: Vector, first: Vector, second: Vector) -> Vector | None:
    """A hex's centre is in a trough of all three. A pattern of dots or triangles has none such."""
    troughs = [
        -_strengths(lines, *wave[:, None])[0, 0] for wave in (first, second, -first - second)
    ]
    if abs(np.angle(np.prod(troughs))) > np.pi / 4:
        return None
    return np.linalg.solve([first, second], -np.angle(troughs[:2]) / (2 * np.pi)).astype(float)


def _grid(centre: Vector, steps: Vector, pixels_each: Vector) -> Grid:
    """`steps` lead to two neighbouring hexes, 60° apart."""
    a, b = steps
    around = [sign * step for step in (a, b, a - b) for sign in (1, -1)]

    def toward(degrees: float) -> Vector:
        way = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
        best: Vector = max(around, key=lambda step: float(step @ way / np.hypot(*step)))
        return best

    east, south = toward(0), toward(90)
    is_flat = bool(abs(south[0] / south[1]) < abs(east[1] / east[0]))
    chosen = (centre, toward(30 * is_flat), toward(60 + 30 * is_flat))
    origin, q, r = ((float(x), float(y)) for x, y in np.array(chosen) * pixels_each)
    return Grid(origin, q, r, is_flat)
