"""Fog: what each seat has in sight and what it remembers, worked out after every change."""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec.structs import replace

from hexfall_rules.board import chart
from hexfall_rules.board.area import Area, Patch, box_round, comes_near, holds, union, without
from hexfall_rules.board.board import Board, Fog
from hexfall_rules.board.chart import View
from hexfall_rules.board.cover import figure_of, look
from hexfall_rules.board.disguise import disguise
from hexfall_rules.board.hexes import ROW, Hex, Point
from hexfall_rules.board.sight import FARTHEST, Outlook
from hexfall_rules.play.events import Event, Refusal, Walked
from hexfall_rules.play.fight import EVERYONE, Fight, Memory, Token
from hexfall_rules.play.invisibility import undetected
from hexfall_rules.play.scene import AnyScene, F

# A long walk is looked about from only this many of its hexes.
MOST_LOOKS = 12
NEWS: dict[Fog, str] = {
    "off": "The GM lifts the fog.",
    "brush": "Fog falls. The GM will reveal the map.",
    "sight": "Fog falls. Each player sees what their characters see.",
}


def surveyed(
    before: Fight[Any] | None,
    fight: F,
    events: Iterable[Event] = (),
    spectators: Collection[str] = (),
    is_in_play: bool = True,
) -> F:
    """With its memories up to date. Whatever is as it was `before` is not worked out again.

    On a map that is not in play nobody looks about, wherever the GM puts their token.
    """
    if fight.board.fog == "off":
        return fight
    survey = _Survey(before, fight, events)
    party = [token for token in fight.tokens.values() if token.owner and is_in_play]
    eyes = {EVERYONE: party if fight.board.fog == "brush" else []}
    if fight.board.fog == "sight":
        for seat in {*fight.memories, *(token.owner for token in party)} - {EVERYONE}:
            eyes[seat] = [token for token in party if token.owner == seat]
        eyes |= dict.fromkeys(spectators, party)
    memories = {seat: survey.memory(seat, eyes[seat]) for seat in sorted(eyes)}
    changed = {key: new for key, new in memories.items() if new != fight.memories.get(key)}
    return replace(fight, memories=fight.memories | changed) if changed else fight


def shows_more(before: Fight[Any], after: Fight[Any], seat: str) -> bool:
    if after.board.fog == "off":
        return not undetected(before, seat) <= undetected(after, seat)
    then, now = before.memory_of(seat), after.memory_of(seat)
    is_same_ground = (then.explored, then.board) == (now.explored, now.board)
    return not (is_same_ground and set(then.tokens).issuperset(now.tokens))


def set_mode(scene: AnyScene, mode: Fog, forget: bool) -> None:
    if mode != scene.board.fog:
        scene.update(board=scene.board.with_decor(fog=mode))
        scene.tell(NEWS[mode], tone="gm")
    if forget:
        scene.update(revealed={}, memories={})


def brush(scene: AnyScene, points: Sequence[Point], radius: float, hide: bool) -> None:
    if scene.board.fog == "off":
        raise Refusal("This map has no fog. Turn it on first.")
    area = _stroke(scene.board, points, radius)
    if hide:
        scene.fight = _covered(scene.fight, area)
    else:
        scene.update(revealed=union(scene.fight.revealed, area))


def _stroke(board: Board, points: Sequence[Point], radius: float) -> Area:
    """The part of the map within `radius` of a line."""
    (left, top), (right, bottom) = board.bounds
    parts = []
    for a, b in pairwise([points[0], *points]):
        low = Point(max(left, min(a.x, b.x) - radius), max(top, min(a.y, b.y) - radius))
        high = Point(min(right, max(a.x, b.x) + radius), min(bottom, max(a.y, b.y) + radius))
        if low.x <= high.x and low.y <= high.y:
            patch = Patch.between(low, high)
            xs, ys = patch.centres()
            xs, ys, dx, dy = xs - a.x, ys - a.y, b.x - a.x, b.y - a.y
            share = ((xs * dx + ys * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
            cells = np.hypot(xs - share * dx, ys - share * dy) <= radius
            parts.append(patch._replace(cells=cells).area())
    return union({}, *parts)


def _covered(fight: F, area: Area) -> F:
    """With this part of the map forgotten by everybody."""
    memories = {}
    for seat, memory in fight.memories.items():
        explored = without(memory.explored, area)
        left = Patch.of(explored)
        known = chart.charted(chart.blank(memory.board), memory.board, [View(left, left)])
        memories[seat] = replace(memory, explored=explored, board=known)
    return replace(fight, revealed=without(fight.revealed, area), memories=memories)


def _stance(token: Token) -> tuple[object, ...]:
    """All that decides what ground a token sees."""
    return token.id, token.at, token.altitude, token.size, token.sighted


class _Survey:
    def __init__(self, before: Fight[Any] | None, fight: Fight[Any], events: Iterable[Event]):
        self.fight, self.shown = fight, disguise(fight.board).board
        self.is_afresh = (
            not before or before.board is not fight.board or before.revealed is not fight.revealed
        )
        self.were: dict[str, Token] = before.tokens if before else {}
        self.touched: list[Token] = [
            token for key, token in fight.tokens.items() if self.were.get(key) is not token
        ]
        self.walks = {e.who.id: e.path[1:-1] for e in events if isinstance(e, Walked)}
        self._views: dict[tuple[str, Hex], tuple[View, Area]] = {}

    def memory(self, seat: str, eyes: list[Token]) -> Memory:
        old = self.fight.memories.get(seat)
        memory = old or Memory(chart.blank(self.shown))
        is_new = (
            self.is_afresh
            or memory.eyes != tuple(token.id for token in eyes)
            or any(token.id not in self.were for token in eyes)
            or not old
        )
        if self.shown.fog == "brush":
            memory = self._brushed() if is_new else memory
        elif is_new or any(_stance(token) != _stance(self.were[token.id]) for token in eyes):
            memory = self._looked_about(memory, eyes, is_new)
        if is_new or any(token is not self.were[token.id] for token in eyes):
            others, seen = list(self.fight.tokens.values()), set()
        else:
            others = self.touched
            seen = (self.fight.tokens.keys() & memory.tokens) - {token.id for token in others}
        seen.update(self._in_sight(memory, eyes, others))
        return replace(memory, tokens=tuple(sorted(seen)), eyes=tuple(t.id for t in eyes))

    def _brushed(self) -> Memory:
        revealed = self.fight.revealed
        patch = Patch.of(revealed)
        known = chart.charted(chart.blank(self.shown), self.shown, [View(patch, patch)])
        return Memory(chart.decorated(known, self.shown, patch), revealed, revealed)

    def _looked_about(self, memory: Memory, eyes: list[Token], is_new: bool) -> Memory:
        known, shown = memory.board, self.shown
        gone = chart.outdated(known, shown) if is_new else memory.outdated
        views: list[tuple[View, Area]] = []
        if is_new and (revealed := self.fight.revealed):
            # The brush shows ground as if it had been explored, and does not keep watch on it.
            patch = Patch.of(without(revealed, memory.explored))
            views.append((View(patch, patch), revealed))
        eyes = [token for token in eyes if token.sighted]
        for token in eyes:
            way = self.walks.get(token.id, ())
            views += (self._view(token, at) for at in way[:: 1 + len(way) // MOST_LOOKS])
        now = [self._view(token, token.at) for token in eyes]
        known = chart.charted(known, shown, [view for view, _ in (*views, *now)], gone)
        explored = union(memory.explored, *(area for _, area in (*views, *now)))
        if is_new or (explored is not memory.explored and (shown.scenery or shown.drawings)):
            known = chart.decorated(known, shown, Patch.of(explored))
        in_sight = union({}, *(area for _, area in now))
        gone = tuple(key for key in gone if key in known.walls)
        return Memory(known, explored, in_sight, outdated=gone)

    def _view(self, token: Token, at: Hex) -> tuple[View, Area]:
        if (token.id, at) not in self._views:
            outlook = Outlook.of(self.shown, token.figure._replace(at=at))
            patch = outlook.patch(self.shown)
            self._views[token.id, at] = View(outlook, patch), patch.area()
        return self._views[token.id, at]

    def _in_sight(self, memory: Memory, eyes: list[Token], others: list[Token]) -> Iterable[str]:
        """Players on one side keep track of each other. Anybody else must not be in full cover."""
        sides = {token.side for token in eyes}
        friends = [other.id for other in others if other.owner and other.side in sides]
        yield from friends
        if not (others := [other for other in others if other.id not in friends]):
            return
        if self.shown.fog == "brush":
            for other in others:
                is_noticed = not other.invisible or any(token.notices(other) for token in eyes)
                if is_noticed and holds(memory.in_sight, other.at.centre):
                    yield other.id
            return
        board = self.fight.board
        lowest = min((token.figure.feet(board) + token.size for token in eyes), default=math.inf)
        gropes = not all(token.sighted for token in eyes)
        (left, top), (right, bottom) = box_round(memory.in_sight)
        is_level = board.is_level
        for other in others:
            q, r = other.at
            # Ground that is out of sight hides whoever is no taller than the one who looks.
            ground = 0 if is_level else board.elevation(other.at)
            is_tall = ground + other.altitude + other.size > lowest
            is_boxed = top < r * ROW < bottom and left < q + r / 2 < right
            may_show = (
                is_tall or gropes or (is_boxed and comes_near(memory.in_sight, other.at.centre))
            )
            if may_show and any(self._sees(token, other) for token in eyes):
                yield other.id

    def _sees(self, token: Token, other: Token) -> bool:
        board = self.fight.board
        return (
            token.at.steps_to(other.at) <= FARTHEST
            and token.notices(other)
            and look(board, token.figure, figure_of(board, other.figure)).cover < 100
        )
