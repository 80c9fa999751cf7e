"""Finds the places in a command's events that a seat did not see."""

from collections.abc import Collection, Iterable
from itertools import zip_longest
from typing import Any

import numpy as np

from hexfall_rules.board.features import LEDGE
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.cell_mask import contains
from hexfall_rules.board.sight.storey_cells import level_at
from hexfall_rules.engine.events import Event, KnockbackEvent, StrikeEvent, WalkEvent
from hexfall_rules.engine.fight import Fight
from hexfall_rules.engine.visibility import seat_sight

EventPlace = tuple[Hex, float | None]
"""A hex, with a height if the map has storeys."""

# How far above its feet a body is looked for, from another storey.
CHEST = 0.7


class EventPlaces:
    def __init__(self, events: Iterable[Event]) -> None:
        self._needs: set[tuple[EventPlace, ...]] = set()
        """The hex of each is shown only if one of its places is seen."""
        self._stops: set[tuple[Hex, float]] = set()
        """Where a flight starts, hits something or ends."""
        for event in events:
            self._add(event)
        self.hexes = {need[0][0] for need in self._needs}
        self._places: set[EventPlace] = {
            place for need in self._needs for place in need
        } | self._stops

    def _add(self, event: Event) -> None:
        match event:
            case WalkEvent():
                self._needs.update((place,) for place in zip_longest(event.path, event.heights))
            case StrikeEvent():
                # A blow on one storey must not hide the same hex's flight on another.
                end = () if event.target and event.height is not None else (event.end,)
                cells = (*map(Hex.containing, end), *event.area)
                self._needs.update(((cell, event.height),) for cell in cells)
            case KnockbackEvent(path=(*way, last), heights=(start, _, rest)):
                self._needs.update(((cell, start),) for cell in way)
                self._needs.add(((last, start), (last, rest)))
                self._stops |= {(event.path[0], start), (last, rest)}
                for hit in event.impacts:
                    if hit.height is not None:
                        self._stops.add((event.path[min(hit.after, len(way))], hit.height))
            case KnockbackEvent():
                self._needs.update(((cell, None),) for cell in event.path)

    def unseen(
        self, fights: Iterable[Fight[Any]], seat: str, sees_anyone: bool
    ) -> tuple[set[Hex], set[tuple[Hex, float]]]:
        """Returns the hexes that a seat saw in none of these states, and such stops of flights."""
        places = self._places
        for fight in fights:
            places = _out_of_sight(fight, seat, places)
            if places and sees_anyone and fight.board.floors:
                places -= _seen_from_another_storey(fight, seat, places)
        dark = {need[0][0] for need in self._needs if places.issuperset(need)}
        return dark, {stop for stop in self._stops if stop in places and stop[0] not in dark}


def _out_of_sight(fight: Fight[Any], seat: str, places: Collection[EventPlace]) -> set[EventPlace]:
    if not (places and (area := seat_sight.in_sight(fight, seat))):
        return set(places)
    board = fight.board
    return {
        (cell, height)
        for cell, height in places
        if not contains(
            area, cell.centre, None if height is None else level_at(board, cell, height)
        )
    }


def _seen_from_another_storey(
    fight: Fight[Any], seat: str, places: set[EventPlace]
) -> set[EventPlace]:
    """Someone on a balcony is seen from the street, though the floor under them is not."""
    seen: set[EventPlace] = set()
    for point in seat_sight.viewpoints_of(fight, seat):
        feet = point.figure.feet(fight.board)
        others = [(cell, up) for cell, up in places if up is not None and abs(up - feet) >= LEDGE]
        if others and not point.screens:
            xs, ys, heights = np.array([(*cell.centre, up) for cell, up in others]).T
            clear = point.eye(fight.board).sees(fight.board, xs, ys, heights + CHEST)
            if point.lighting:
                clear &= point.lighting.on_surfaces(xs, ys, heights)
            seen.update(place for place, is_clear in zip(others, clear, strict=True) if is_clear)
    return seen
