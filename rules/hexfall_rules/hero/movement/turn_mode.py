"""Flight's Turn Mode: at least a fifth of the hexes moved, straight, between 60° turns."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero.rounding import round_half_down


def corners(path: Sequence[Hex], waypoints: Collection[Hex]) -> tuple[Hex, ...]:
    """Returns a path's turns.

    Only a waypoint or a detour counts, since any line zigzags over hexes.
    """
    found, start = [path[0]], 0
    for index in range(1, len(path) - 1):
        if path[index] in waypoints or path[start].steps_to(path[index + 1]) <= index - start:
            found.append(path[index])
            start = index
    return (*found, path[-1])


def turn_mode(hexes: int) -> int:
    return round_half_down(hexes, 5)


def obeys_turn_mode(points: Sequence[Hex], straight: int) -> bool:
    """
    >>> obeys_turn_mode([Hex(0, 0), Hex(5, 0), Hex(5, 1), Hex(1, 5)], straight=2)
    False
    >>> obeys_turn_mode([Hex(0, 0), Hex(5, 0), Hex(5, 2), Hex(1, 6)], straight=2)
    True
    """
    legs = [(b.minus(a), a.steps_to(b)) for a, b in pairwise(points) if a != b]
    since_turn = straight
    for (heading, _), (onward, length) in pairwise(legs if straight else ()):
        along, full = heading.dot(onward), heading.dot(heading) * onward.dot(onward)
        if along <= 0 or 4 * along**2 < full:  # sharper than 60°
            return False
        if along**2 < full:
            if since_turn < straight:
                return False
            since_turn = 0
        since_turn += length
    return True
