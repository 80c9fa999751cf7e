"""Detects a hex grid that is printed on a picture.

A hex grid is a sum of known waves. The detected spacing is the one that puts the most of them on
peaks of the picture's spectrum. Their phases must then agree on the position of one hex.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from hexfall.images import map_tiles
from hexfall.importers.maps.plan import Grid
from hexfall_rules.board.hexes import ROW

Numbers = NDArray[np.float64]

WORKING_SIZE = 1400
MIN_HEXES = 5
MIN_HEX_PIXELS = 12
MAX_STRETCH = 1.09
MAX_TILT = np.radians(1.5)
WAVES = 21
MIN_AGREEMENT = 0.75
PLACES = 96
"""How many places across a hex are tried for its centre."""


def detect_grid(picture: map_tiles.DecodedImage) -> Grid | None:
    grey = map_tiles.shrink(picture.image, WORKING_SIZE).convert("L")
    if min(grey.size) < MIN_HEXES * MIN_HEX_PIXELS:
        return None
    lines = _lines(grey)
    peaks = _peaks(lines)
    # Flat-topped hexes are pointy-topped ones with x and y exchanged.
    pointy, flat = _spacing(peaks), _spacing(peaks.T)
    is_flat = flat[0] > pointy[0]
    lines = lines.T if is_flat else lines
    basis = _refined(lines, (flat if is_flat else pointy)[1])
    if (centre := _centre(lines, basis)) is None:
        return None
    steps = np.linalg.inv(basis).T
    found = np.array([centre @ steps, *steps])
    found = found[[0, 2, 1], ::-1] if is_flat else found
    origin, q, r = ((x, y) for x, y in (found * picture.pixels / grey.size).tolist())
    return Grid(origin, q, r, is_flat)


@cache
def _honeycomb() -> tuple[Numbers, Numbers]:
    """Returns a hex grid's strongest waves (cycles per step along q and r) and amplitudes."""
    corners = np.array([(2, -1), (1, 1), (-1, 2), (-2, 1)]) / 3
    edges = np.linspace(corners[:-1], corners[1:], 50).reshape(-1, 2)
    waves = np.array([wave for wave in product(range(-5, 6), repeat=2) if wave > (0, 0)], float)
    amplitudes = np.cos(2 * np.pi * waves @ edges.T).mean(1)
    fineness = (waves**2).sum(1) - waves.prod(1)
    strongest = np.argsort(-abs(amplitudes) / fineness**0.25)[:WAVES]
    return waves[strongest], amplitudes[strongest]


def _lines(grey: Image.Image) -> Numbers:
    """Returns each pixel's local contrast, dark or light, faded to zero at the picture's edges."""
    contrast = ImageChops.difference(grey, grey.filter(ImageFilter.GaussianBlur(2)))
    lines = np.sqrt(np.asarray(contrast, float))
    faded: Numbers = (lines - lines.mean()) * np.outer(*map(np.hanning, lines.shape)) ** 0.5
    return faded


def _peaks(lines: Numbers) -> Numbers:
    """Returns how far each frequency is above its neighbours, capped so that none dominates."""
    spectrum = abs(np.fft.fft2(lines))
    sums = np.pad(spectrum, (8, 7), "wrap").cumsum(0).cumsum(1)
    around = (sums[15:, 15:] - sums[:-15, 15:] - sums[15:, :-15] + sums[:-15, :-15]) / 15**2
    peaks: Numbers = np.log((spectrum / (around + 1e-6)).clip(1, 8))
    return peaks


def _spacing(peaks: Numbers) -> tuple[float, Numbers]:
    """Returns the best score and its basis: the frequencies of one cycle along q and along r."""
    height, width = peaks.shape
    best, (waves, amplitudes) = (0.0, np.eye(2)), _honeycomb()
    for hexes in np.arange(MIN_HEXES, width / MIN_HEX_PIXELS, 0.2):
        # Steps that move the finest wave by about one sample of the spectrum.
        step = 0.25 / (hexes * max(1, height / width))
        stretch = np.exp(step * _either_way(np.log(MAX_STRETCH) / step))[:, None]
        turn = np.exp(1j * step * _either_way(MAX_TILT / step)) * hexes / width
        q, r = ((1 - 0.5j / ROW / stretch) * turn).ravel(), (1j / ROW / stretch * turn).ravel()
        at = np.outer(q, waves[:, 0]) + np.outer(r, waves[:, 1])
        rows, columns = np.rint(at.imag * height) % height, np.rint(at.real * width) % width
        scores = peaks[rows.astype(int), columns.astype(int)] @ abs(amplitudes) ** 0.5
        if scores[n := scores.argmax()] > best[0]:
            best = float(scores[n]), np.array([[q[n].real, q[n].imag], [r[n].real, r[n].imag]])
    return best


def _either_way(steps: float) -> NDArray[np.int_]:
    return np.arange(-round(steps), round(steps) + 1)


def _strengths(lines: Numbers, frequencies: Numbers, offsets: Numbers) -> NDArray[np.complex128]:
    """Returns the spectrum, interpolated around each frequency, as [frequency, down, across]."""
    height, width = lines.shape
    across, down = frequencies[:, :1] + offsets / width, frequencies[:, 1:] + offsets / height
    rows = np.exp(-2j * np.pi * down[..., None] * (np.arange(height) + 0.5)).reshape(-1, height)
    summed = (rows.real @ lines + 1j * (rows.imag @ lines)).reshape(*down.shape, width)
    columns = np.exp(-2j * np.pi * (np.arange(width)[:, None] + 0.5) * across[:, None])
    return np.asarray(summed @ columns, complex)


def _refined(lines: Numbers, basis: Numbers) -> Numbers:
    """Fits the basis to the top of each wave's peak, giving less weight to outliers."""
    waves, _ = _honeycomb()
    size, offsets = np.array(lines.shape[::-1]), np.linspace(-0.8, 0.8, 17)
    strengths = abs(_strengths(lines, waves @ basis, offsets)).reshape(len(waves), -1)
    down, across = np.divmod(strengths.argmax(1), len(offsets))
    tops = waves @ basis + np.column_stack([offsets[across], offsets[down]]) / size
    weights = np.ones((len(waves), 1))
    for _round in range(8):
        basis = np.linalg.lstsq(waves * weights, tops * weights)[0].astype(float)
        strays = np.linalg.norm((waves @ basis - tops) * size, axis=1, keepdims=True)
        weights = 1 / (0.08 + strays)
    return basis


def _centre(lines: Numbers, basis: Numbers) -> Numbers | None:
    """Returns the centre of one hex in steps along q and r, or None if the waves disagree."""
    waves, amplitudes = _honeycomb()
    phases = np.angle(_strengths(lines, waves @ basis, np.zeros(1))).ravel()
    places = np.array(list(product(range(PLACES), repeat=2))) / PLACES
    agreement = np.cos(phases + 2 * np.pi * places @ waves.T) @ amplitudes / abs(amplitudes).sum()
    centre: Numbers = places[agreement.argmax()]
    return centre if agreement.max() > MIN_AGREEMENT else None
