"""Fog of war: updates what each seat sees and remembers, after every change."""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import compress, pairwise
from typing import Any

import numpy as np
from msgspec.structs import replace

from hexfall_rules.board import known_map
from hexfall_rules.board.board import Board, Fog
from hexfall_rules.board.cell_mask import (
    CellGrid,
    CellMask,
    bounding_box,
    contains,
    is_near,
    subtract,
    union,
)
from hexfall_rules.board.cover import measure_cover, silhouette_of
from hexfall_rules.board.geometry import nudge
from hexfall_rules.board.hexes import ROW, Hex, Point
from hexfall_rules.board.known_map import VisibleRegion
from hexfall_rules.board.rays import Eye
from hexfall_rules.board.secret_doors import public_board
from hexfall_rules.board.sight import MAX_DISTANCE, FieldOfView
from hexfall_rules.engine.action_context import AnyContext, F
from hexfall_rules.engine.events import Event, Refusal, WalkEvent
from hexfall_rules.engine.fight import EVERYONE, Fight, FogMemory, Token
from hexfall_rules.engine.visibility.invisibility import undetected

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


def brush(context: AnyContext, points: Sequence[Point], radius: float, hide: bool) -> None:
    if context.board.fog == "off":
        raise Refusal("This map has no fog. Turn it on first.")
    area = _stroke(context.board, points, radius)
    if hide:
        context.fight = _forget_area(context.fight, area)
    else:
        context.update(revealed=union(context.fight.revealed, area))


def _stroke(board: Board, points: Sequence[Point], radius: float) -> CellMask:
    """Returns the part of the map within `radius` of a line."""
    (left, top), (right, bottom) = board.bounds
    parts = []
    for a, b in pairwise([points[0], *points]):
        low = Point(max(left, min(a.x, b.x) - radius), max(top, min(a.y, b.y) - radius))
        high = Point(min(right, max(a.x, b.x) + radius), min(bottom, max(a.y, b.y) + radius))
        if low.x <= high.x and low.y <= high.y:
            patch = CellGrid.between(low, high)
            xs, ys = patch.centres()
            xs, ys, dx, dy = xs - a.x, ys - a.y, b.x - a.x, b.y - a.y
            share = ((xs * dx + ys * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
            cells = np.hypot(xs - share * dx, ys - share * dy) <= radius
            parts.append(patch._replace(cells=cells).area())
    return union({}, *parts)


def _forget_area(fight: F, area: CellMask) -> F:
    """Returns the fight with this area removed from every seat's memory."""
    memories = {}
    for seat, memory in fight.memories.items():
        explored = subtract(memory.explored, area)
        left = CellGrid.of(explored)
        known = known_map.update_known_map(
            known_map.blank_map(memory.board), memory.board, [VisibleRegion(left, left)]
        )
        memories[seat] = replace(memory, explored=explored, board=known)
    return replace(fight, revealed=subtract(fight.revealed, area), memories=memories)


class _FogUpdate:
    def __init__(self, before: Fight[Any] | None, fight: Fight[Any], events: Iterable[Event]):
        self.fight, self.shown = fight, public_board(fight.board).board
        self.is_afresh = (
            not before
            or before.board is not fight.board
            or before.revealed is not fight.revealed
            or before.darkness != fight.darkness
        )
        self.were: dict[str, Token] = before.tokens if before else {}
        self.touched: list[Token] = [
            token for key, token in fight.tokens.items() if self.were.get(key) is not token
        ]
        self.walks = {e.who.id: e for e in events if isinstance(e, WalkEvent)}
        self._views: dict[tuple[str, Hex, float], tuple[VisibleRegion, CellMask]] = {}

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
        elif is_new or any(
            self._sight_key(each) != self._sight_key(self.were[each.id]) for each in eyes
        ):
            memory = self._with_sight(memory, eyes, is_new)
        if is_new or any(token is not self.were[token.id] for token in eyes):
            others, seen = list(self.fight.tokens.values()), set()
        else:
            others = self.touched
            seen = (self.fight.tokens.keys() & memory.tokens) - {token.id for token in others}
        seen.update(self._in_sight(memory, eyes, others))
        return replace(memory, tokens=tuple(sorted(seen)), eyes=tuple(t.id for t in eyes))

    def _sight_key(self, token: Token) -> tuple[object, ...]:
        """Returns the values that decide what ground a token sees."""
        screens = self.fight.screens(token, token.at)
        return token.id, token.at, token.altitude, token.size, token.sighted, screens

    def _brushed(self) -> FogMemory:
        revealed = self.fight.revealed
        patch = CellGrid.of(revealed)
        known = known_map.update_known_map(
            known_map.blank_map(self.shown), self.shown, [VisibleRegion(patch, patch)]
        )
        return FogMemory(known_map.update_decor(known, self.shown, patch), revealed, revealed)

    def _with_sight(self, memory: FogMemory, eyes: list[Token], is_new: bool) -> FogMemory:
        known, shown = memory.board, self.shown
        gone = known_map.outdated_walls(known, shown) if is_new else memory.outdated
        views: list[tuple[VisibleRegion, CellMask]] = []
        if is_new and (revealed := self.fight.revealed):
            # The brush marks ground as explored, but does not keep it in sight.
            patch = CellGrid.of(subtract(revealed, memory.explored))
            views.append((VisibleRegion(patch, patch), revealed))
        eyes = [token for token in eyes if token.sighted]
        for token in eyes:
            way = self._way_of(token)
            views += (
                self._view(token, *each) for each in way[:: 1 + len(way) // MAX_VIEWPOINTS_PER_MOVE]
            )
        now = [self._view(token, token.at, token.altitude) for token in eyes]
        known = known_map.update_known_map(known, shown, [view for view, _ in (*views, *now)], gone)
        explored = union(memory.explored, *(area for _, area in (*views, *now)))
        if is_new or (explored is not memory.explored and (shown.scenery or shown.drawings)):
            known = known_map.update_decor(known, shown, CellGrid.of(explored))
        in_sight = union({}, *(area for _, area in now))
        gone = tuple(key for key in gone if key in known.walls)
        return FogMemory(known, explored, in_sight, outdated=gone)

    def _way_of(self, token: Token) -> list[tuple[Hex, float]]:
        """Returns each hex that a token has just passed through, with its altitude there."""
        if not (walk := self.walks.get(token.id)):
            return []
        if not walk.heights:
            return [(cell, token.altitude) for cell in walk.path[1:-1]]
        places = zip(walk.path[1:-1], walk.heights[1:-1], strict=True)
        return [(cell, height - self.shown.elevation(cell)) for cell, height in places]

    def _view(self, token: Token, at: Hex, altitude: float) -> tuple[VisibleRegion, CellMask]:
        if (key := (token.id, at, altitude)) not in self._views:
            board, figure = self.shown, token.figure._replace(at=at, altitude=altitude)
            outlook = FieldOfView.of(board, figure, self.fight.screens(token, at))
            patch = outlook.patch(board)
            eye = Eye(nudge(at.centre), figure.eye_height(board)) if board.floors else None
            self._views[key] = VisibleRegion(outlook, patch, eye), patch.area()
        return self._views[key]

    def _in_sight(self, memory: FogMemory, eyes: list[Token], others: list[Token]) -> Iterable[str]:
        """Returns the tokens that a seat sees: allied players, and others not in full cover."""
        sides, own = {token.side for token in eyes}, {token.id for token in eyes}
        friends = [
            other.id
            for other in others
            if (other.owner and other.side in sides) or not own.isdisjoint(other.tracked_by)
        ]
        yield from friends
        if not (others := [other for other in others if other.id not in friends]):
            return
        if self.shown.fog == "brush":
            obscured = {token.id for token in self.fight.obscured_tokens}
            for other in others:
                noticing = (self.fight.notices(token, other) for token in eyes)
                is_noticed = other.id not in obscured or any(noticing)
                if is_noticed and contains(memory.in_sight, other.at.centre):
                    yield other.id
            return
        board = self.fight.board
        lowest = min((token.figure.feet(board) + token.size for token in eyes), default=math.inf)
        # Another sense may find a token on ground that is out of sight.
        gropes = bool(self.fight.darkness) or not all(token.sighted for token in eyes)
        (left, top), (right, bottom) = bounding_box(memory.in_sight)
        is_level, candidates = board.is_level, []
        for other in others:
            q, r = other.at
            # A token on ground that is out of sight is hidden, unless it is taller than the viewer.
            ground = 0 if is_level else board.elevation(other.at)
            is_tall = ground + other.altitude + other.size > lowest
            is_boxed = top < r * ROW < bottom and left < q + r / 2 < right
            if is_tall or gropes or (is_boxed and is_near(memory.in_sight, other.at.centre)):
                candidates.append(other)
        for other in self._past_floors(eyes, candidates) if board.floors else candidates:
            if any(self._sees(token, other) for token in eyes):
                yield other.id

    def _past_floors(self, eyes: list[Token], others: list[Token]) -> list[Token]:
        """Leaves out the tokens that floors hide, which is much quicker than measuring cover."""
        board, figures = self.fight.board, [other.figure for other in others]
        may_show = np.zeros(len(others), bool)
        for token in eyes:
            eye = Eye(nudge(token.at.centre), token.figure.eye_height(board))
            may_show |= eye.may_see(board, figures)
        return list(compress(others, may_show))

    def _sees(self, token: Token, other: Token) -> bool:
        board = self.fight.board
        return (
            token.at.steps_to(other.at) <= MAX_DISTANCE
            and self.fight.notices(token, other)
            and measure_cover(board, token.figure, silhouette_of(board, other.figure)).cover < 100
        )
