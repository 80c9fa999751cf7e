"""Reads the levels of a Foundry scene, and the heights of what is on them.

They are the scene's own from version 14, and before that the flags of the Levels and Wall Height
modules. Heights are returned in squares.
"""

import math
from collections import Counter
from typing import Any, NamedTuple
from urllib.parse import unquote

from hexfall.importers.maps.plan import STOREY_HEIGHT, dig, file_name, listed, require_storey_limit

SLACK = 0.45
"""The modules end a level a foot below the next, so heights this close count as equal."""
MIN_GAP, MIN_WALLS = 1.5, 3
"""Where a scene names no levels, one begins where this many walls do, this far above the last."""
MAX_HEIGHT = 400

Span = tuple[float, float]


def first_number(*values: Any) -> float | None:
    """Returns the first finite number. The modules write numbers as text, and infinity as null."""
    for value in values:
        try:
            if abs(number := float(value)) < 1e8:
                return number
        except (TypeError, ValueError, OverflowError):
            continue
    return None


def picture_named(source: Any) -> str:
    is_path = isinstance(source, str) and not source.startswith("data:")
    return file_name(unquote(source)) if is_path else ""


class Level(NamedTuple):
    bottom: float
    top: float = math.inf
    name: str = ""
    id: Any = None
    picture_name: str = ""

    def part_of(self, span: Span, ids: Any) -> Span | None:
        """Returns the heights, from this level's floor, between which a wall stands on it."""
        if self.id and isinstance(ids, list) and ids and self.id not in ids:
            return None
        low, high = max(span[0], self.bottom), min(span[1], self.top)
        # A wall that only reaches into the level belongs to the one above or below.
        if high <= low or (high - low <= SLACK and (span[0] < low or span[1] > high)):
            return None
        high = self.top if self.top - high <= SLACK else high
        return (0 if low - self.bottom <= SLACK else low - self.bottom), high - self.bottom


class SceneHeights:
    def __init__(self, document: dict[str, Any]) -> None:
        self._document = document
        given = first_number(dig(document, "grid", "distance"), document.get("griddistance"))
        self.units_per_square = given if given and given > 1e-3 else 5

    def _squares(self, usual: float, *values: Any) -> float:
        if (number := first_number(*values)) is None:
            return usual
        return max(-MAX_HEIGHT, min(MAX_HEIGHT, number / self.units_per_square))

    def of_wall(self, flags: Any) -> Span:
        new, old = dig(flags, "wall_height"), dig(flags, "wallheight")
        return (
            self._squares(-math.inf, dig(new, "bottom"), dig(old, "wallheightbottom")),
            self._squares(math.inf, dig(new, "top"), dig(old, "wallheighttop")),
        )

    def of_thing(self, thing: Any) -> float:
        """Returns the height of a light or a tile. From version 12 it is no longer a flag."""
        return self._squares(
            0, dig(thing, "flags", "levels", "rangebottom"), dig(thing, "elevation")
        )

    def levels(self) -> list[Level]:
        """Returns the scene's levels, lowest first, each reaching up to the next."""
        own, flagged = self._own(), self._flagged()
        found = own if len(own) > 1 else flagged if len(flagged) > 1 else self._implied()
        if len(found) < 2:
            only = (own or [Level(0)])[0]
            return [only._replace(bottom=first_number(only.bottom) or 0, top=math.inf, id=None)]
        require_storey_limit(len(found))
        stacked: list[Level] = []
        for level in sorted(found, key=lambda level: level.bottom):
            if not stacked and level.bottom == -math.inf:
                level = level._replace(bottom=(first_number(level.top) or 2) - STOREY_HEIGHT)
            elif stacked and level.bottom < stacked[-1].bottom + 1:
                level = level._replace(bottom=stacked[-1].bottom + STOREY_HEIGHT)
            stacked.append(level)
        last = stacked[-1]
        is_usable = last.bottom + 1 <= last.top < math.inf
        roof = round(last.top + SLACK / 2) if is_usable else last.bottom + STOREY_HEIGHT
        tops = [*(level.bottom for level in stacked[1:]), roof]
        return [level._replace(top=top) for level, top in zip(stacked, tops, strict=True)]

    def _own(self) -> list[Level]:
        return [
            Level(
                self._squares(-math.inf, dig(each, "elevation", "bottom")),
                self._squares(math.inf, dig(each, "elevation", "top")),
                str(dig(each, "name") or ""),
                each.get("_id"),
                picture_named(dig(each, "background", "src")),
            )
            for each in listed(self._document.get("levels"))
            if isinstance(each, dict)
        ]

    def _flagged(self) -> list[Level]:
        return [
            Level(
                self._squares(-math.inf, each[0]),
                self._squares(math.inf, each[1]),
                str(each[2] or "") if len(each) > 2 else "",
            )
            for each in listed(dig(self._document, "flags", "levels", "scenelevels"))
            if isinstance(each, list) and len(each) > 1
        ]

    def _implied(self) -> list[Level]:
        walls = listed(self._document.get("walls"))
        feet = Counter(self.of_wall(dig(wall, "flags"))[0] for wall in walls)
        bottoms = [0.0]
        for foot, count in feet.most_common():
            is_apart = all(MIN_GAP <= abs(foot - other) < math.inf for other in bottoms)
            if is_apart and count >= MIN_WALLS:
                bottoms.append(foot)
        return [Level(bottom) for bottom in bottoms]

    def levels_holding(self, levels: list[Level], thing: Any) -> list[int]:
        """Returns the indexes of the levels that a light or a tile is on."""
        ids = listed(dig(thing, "levels"))
        if named := [n for n, level in enumerate(levels) if level.id and level.id in ids]:
            return named
        height = self.of_thing(thing) + SLACK
        return [max((n for n, level in enumerate(levels) if level.bottom <= height), default=0)]
