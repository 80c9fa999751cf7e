"""Fog of war: updates what each seat sees and remembers, after every change."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec.structs import replace

from hexfall_rules.board.board import Board, Fog
from hexfall_rules.board.hexes import Point
from hexfall_rules.board.known import known_map
from hexfall_rules.board.known.known_floors import with_floors_underfoot
from hexfall_rules.board.known.known_ground import with_ground_under_floors
from hexfall_rules.board.known.secret_doors import public_board
from hexfall_rules.board.sight.cell_mask import (
    CellGrid,
    CellMask,
    subtract,
    union,
)
from hexfall_rules.board.sight.regions import Outlook, Painted, Region, Unpainted, Viewpoint
from hexfall_rules.board.sight.storey_cells import spread_over_storeys
from hexfall_rules.engine.action_context import AnyContext, F
from hexfall_rules.engine.events import Event, Refusal, WalkEvent
from hexfall_rules.engine.fight import EVERYONE, Fight, FogMemory, Token
from hexfall_rules.engine.visibility import seat_sight
from hexfall_rules.engine.visibility.invisibility import undetected
from hexfall_rules.engine.visibility.seen_tokens import seen_tokens

# Sight during a long move is computed from at most this many of its hexes.
MAX_VIEWPOINTS_PER_MOVE = 12
MODE_MESSAGES: dict[Fog, str] = {
    "off": "The GM lifts the fog.",
    "brush": "Fog falls. The GM will reveal the map.",
    "sight": "Fog falls. Each player sees what their characters see.",
}


def update_fog(
    before: Fight[Any] | None,
    fight: F,
    events: Iterable[Event] = (),
    spectators: Collection[str] = (),
    is_in_play: bool = True,
) -> F:
    """Returns the fight with every seat's memory updated.

    Results are reused for whatever is unchanged since `before`. On an inactive map, tokens reveal
    nothing.
    """
    if fight.board.fog == "off":
        return fight
    update = _FogUpdate(before, fight, events)
    party = [token for token in fight.tokens.values() if token.owner and is_in_play]
    eyes = {EVERYONE: party if fight.board.fog == "brush" else []}
    if fight.board.fog == "sight":
        for seat in {*fight.memories, *(token.owner for token in party)} - {EVERYONE}:
            eyes[seat] = [token for token in party if token.owner == seat]
        eyes |= dict.fromkeys(spectators, party)
    memories = {seat: update.memory(seat, eyes[seat]) for seat in sorted(eyes)}
    changed = {key: new for key, new in memories.items() if new != fight.memories.get(key)}
    return replace(fight, memories=fight.memories | changed) if changed else fight


def shows_more(before: Fight[Any], after: Fight[Any], seat: str) -> bool:
    if after.board.fog != "sight" and not undetected(before, seat) <= undetected(after, seat):
        return True
    if after.board.fog == "off":
        return False
    then, now = before.memory_of(seat), after.memory_of(seat)
    is_same_ground = (then.explored, then.board) == (now.explored, now.board)
    return not (is_same_ground and set(then.tokens).issuperset(now.tokens))


def set_mode(context: AnyContext, mode: Fog, forget: bool) -> None:
    if mode != context.board.fog:
        context.update(board=context.board.with_decor(fog=mode))
        context.log(MODE_MESSAGES[mode], tone="gm")
    if forget:
        context.update(revealed={}, memories={})


def brush(
    context: AnyContext, points: Sequence[Point], radius: float, hide: bool, height: float | None
) -> None:
    """Reveals or hides the highest surfaces at or under a height. With none, it is all of them."""
    if context.board.fog == "off":
        raise Refusal("This map has no fog. Turn it on first.")
    patches = _stroke(context.board, points, radius)
    area = union({}, *(spread_over_storeys(context.board, each, height) for each in patches))
    if hide:
        context.fight = _forget_area(context.fight, area)
    else:
        context.update(revealed=union(context.fight.revealed, area))


def _stroke(board: Board, points: Sequence[Point], radius: float) -> Iterator[CellGrid]:
    """Yields the parts of the map within `radius` of a line."""
    (left, top), (right, bottom) = board.bounds
    for a, b in pairwise([points[0], *points]):
        low = Point(max(left, min(a.x, b.x) - radius), max(top, min(a.y, b.y) - radius))
        high = Point(min(right, max(a.x, b.x) + radius), min(bottom, max(a.y, b.y) + radius))
        if low.x <= high.x and low.y <= high.y:
            patch = CellGrid.between(low, high)
            xs, ys = patch.centres()
            xs, ys, dx, dy = xs - a.x, ys - a.y, b.x - a.x, b.y - a.y
            share = ((xs * dx + ys * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
            cells = np.hypot(xs - share * dx, ys - share * dy) <= radius
            yield patch._replace(cells=cells)


def _forget_area(fight: F, area: CellMask) -> F:
    """Returns the fight with this area removed from every seat's memory."""
    memories = {}
    for seat, memory in fight.memories.items():
        explored = subtract(memory.explored, area)
        kept: list[Region] = [Painted(fight.board, explored)]
        if fight.board.floors:  # a ceiling or an upper wall is known without being explored
            kept.append(Unpainted(fight.board, area))
        known = known_map.update_known_map(known_map.blank_map(memory.board), memory.board, kept)
        memories[seat] = replace(memory, explored=explored, board=known)
    return replace(fight, revealed=subtract(fight.revealed, area), memories=memories)


class _FogUpdate:
    def __init__(self, before: Fight[Any] | None, fight: Fight[Any], events: Iterable[Event]):
        self.fight, self.shown = fight, public_board(fight.board).board
        self.before = before or fight
        self.is_afresh = (
            not before
            or before.board is not fight.board
            or before.revealed is not fight.revealed
            or before.darkness != fight.darkness
        )
        self.were: dict[str, Token] = before.tokens if before else {}
        relit = self.before.unlit ^ fight.unlit
        self.touched: list[Token] = [
            token
            for key, token in fight.tokens.items()
            if self.were.get(key) is not token or key in relit
        ]
        self.walks = {e.who.id: e for e in events if isinstance(e, WalkEvent)}
        self._outlooks: dict[Viewpoint, Outlook] = {}

    def memory(self, seat: str, eyes: list[Token]) -> FogMemory:
        old = self.fight.memories.get(seat)
        memory = old or FogMemory(known_map.blank_map(self.shown))
        is_new = (
            self.is_afresh
            or memory.eyes != tuple(token.id for token in eyes)
            or any(token.id not in self.were for token in eyes)
            or not old
        )
        if self.shown.fog == "brush":
            memory = self._brushed() if is_new else memory
            in_sight = memory.explored
        else:
            points = seat_sight.viewpoints(self.fight, eyes)
            were = () if is_new else seat_sight.viewpoints_of(self.before, seat)
            if is_new or points != were:
                fresh = seat_sight.fresh_viewpoints(points, were)
                memory = self._with_sight(memory, [*self._on_the_way(eyes), *fresh], is_new)
            in_sight = seat_sight.area_seen(self.fight, points, self._outlook)
        if is_new or any(token is not self.were[token.id] for token in eyes):
            if self.shown.floors:
                figures = (token.figure for token in eyes)
                memory = replace(
                    memory, board=with_floors_underfoot(memory.board, self.shown, figures)
                )
            others, seen = list(self.fight.tokens.values()), set()
        else:
            others = self.touched
            seen = (self.fight.tokens.keys() & memory.tokens) - {token.id for token in others}
        if is_new or not old or memory.board is not old.board:
            memory = replace(memory, board=with_ground_under_floors(memory.board, self.shown))
        seen.update(seen_tokens(self.fight, in_sight, eyes, others))
        return replace(memory, tokens=tuple(sorted(seen)), eyes=tuple(t.id for t in eyes))

    def _brushed(self) -> FogMemory:
        revealed, shown = self.fight.revealed, self.shown
        blank = known_map.blank_map(shown)
        known = known_map.update_known_map(blank, shown, [Painted(shown, revealed)])
        return FogMemory(known_map.update_decor(known, shown, revealed), revealed)

    def _with_sight(self, memory: FogMemory, points: list[Viewpoint], is_new: bool) -> FogMemory:
        known, shown = memory.board, self.shown
        gone = known_map.outdated(known, shown) if is_new else memory.outdated
        outlooks = [self._outlook(each) for each in points]
        views: list[Region] = [*outlooks]
        areas = [each.area for each in outlooks]
        if is_new and (revealed := self.fight.revealed):
            # The brush marks ground as explored, but does not keep it in sight.
            views.append(Painted(shown, subtract(revealed, memory.explored)))
            areas.append(revealed)
        known = known_map.update_known_map(known, shown, views, gone)
        explored = union(memory.explored, *areas)
        if is_new or (explored is not memory.explored and known_map.has_unseen_decor(known, shown)):
            known = known_map.update_decor(known, shown, explored)
        return FogMemory(known, explored, outdated=tuple(key for key in gone if known.thing(key)))

    def _on_the_way(self, eyes: list[Token]) -> Iterator[Viewpoint]:
        """Yields viewpoints along the path that each token has just taken."""
        for token in eyes:
            if (walk := self.walks.get(token.id)) and token.sighted:
                last = len(walk.path) - 1
                for step in range(1, last, 1 + max(0, last - 1) // MAX_VIEWPOINTS_PER_MOVE):
                    at, altitude = walk.path[step], token.altitude
                    if walk.heights:
                        altitude = walk.heights[step] - self.shown.elevation(at)
                    yield seat_sight.viewpoint(self.fight, token, at, altitude)

    def _outlook(self, viewpoint: Viewpoint) -> Outlook:
        if viewpoint not in self._outlooks:
            self._outlooks[viewpoint] = Outlook(self.shown, viewpoint)
        return self._outlooks[viewpoint]
