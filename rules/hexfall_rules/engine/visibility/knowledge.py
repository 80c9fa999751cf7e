"""Filters out what a seat may not know. Everything that leaves the server passes through here."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.known.secret_doors import public_board
from hexfall_rules.board.sight.cell_mask import CellMask, Level, contains
from hexfall_rules.engine.events import (
    Event,
    HiddenEvents,
    KnockbackEvent,
    LogLine,
    Name,
    Part,
    Private,
    Reason,
    Secret,
    StrikeEvent,
    Tone,
    WalkEvent,
)
from hexfall_rules.engine.fight import EVERYONE, Fight, FogMemory, Token
from hexfall_rules.engine.visibility import seat_sight
from hexfall_rules.engine.visibility.invisibility import undetected
from hexfall_rules.values import Value

UNSEEN = "something unseen"
OVERRULES = "The GM overrules: "


class ShownReason(Value, frozen=True):
    text: str
    faces: tuple[int, ...]


class ShownLine(Value, frozen=True, tag="line"):
    text: str
    tone: Tone
    why: tuple[ShownReason, ...]


class ShownWalk(Value, frozen=True, tag="walk", omit_defaults=True):
    who: str
    path: tuple[Hex, ...]
    heights: tuple[float, ...] = ()


class ShownStrike(Value, frozen=True, tag="strike", omit_defaults=True):
    start: Point | None
    end: Point
    hit: bool
    caption: str
    area: tuple[Hex, ...]
    height: float | None = None


class ShownImpact(Value, frozen=True, omit_defaults=True):
    point: Point
    after: int
    word: str
    caption: str
    obstacles: tuple[str, ...]
    broke: bool
    height: float | None = None


class ShownFlight(Value, frozen=True, tag="flight", omit_defaults=True):
    who: str
    path: tuple[Hex, ...]
    impacts: tuple[ShownImpact, ...]
    heights: tuple[float, ...] = ()


ShownEvent = ShownLine | ShownWalk | ShownStrike | ShownFlight


class Knowledge(Struct, frozen=True):
    seat: str | None = None
    """A player's seat. The GM has none, and knows everything."""
    unseen: frozenset[str] = frozenset()
    """The tokens that are hidden from the seat, or out of its sight."""
    hidden: frozenset[str] = frozenset()
    sheets: frozenset[str] = frozenset()
    memory: FogMemory | None = None
    """The seat's fog memory, or None if there is no fog."""
    in_sight: CellMask = {}
    """Under fog, the cells that the seat sees now."""
    unperceived: frozenset[str] = frozenset()
    """Under brush fog, whose memory all seats share: the tokens that this seat cannot perceive."""
    hidden_parts: HiddenEvents = HiddenEvents()

    @classmethod
    def of(cls, seat: str | None, fight: Fight[Any]) -> "Knowledge":
        if seat is None:
            return cls()
        hidden, sheets = [], []
        for token in fight.tokens.values():
            if token.hidden and token.owner != seat:
                hidden.append(token.id)
            elif token.owner or token.revealed:
                sheets.append(token.id)
        unseen = frozenset(hidden)
        return cls(seat, unseen, unseen, frozenset(sheets)).with_current_fog(fight)

    def with_current_fog(self, fight: Fight[Any]) -> "Knowledge":
        """Returns this knowledge with what is now in sight.

        The tokens must be otherwise unchanged.
        """
        if self.seat is None:
            return self
        if fight.board.fog == "off":
            missing = undetected(fight, self.seat)
            unseen = self.hidden | missing if missing else self.hidden
            is_same = not self.memory and (unseen is self.unseen or unseen == self.unseen)
            return self if is_same else replace(self, unseen=unseen, memory=None, in_sight={})
        memory, in_sight = fight.memory_of(self.seat), seat_sight.in_sight(fight, self.seat)
        missing = undetected(fight, self.seat) if fight.board.fog == "brush" else frozenset()
        if memory is self.memory and in_sight is self.in_sight and missing == self.unperceived:
            return self
        if self.memory and memory.tokens == self.memory.tokens and missing == self.unperceived:
            return replace(self, memory=memory, in_sight=in_sight)
        others = {key for key, token in fight.tokens.items() if token.owner != self.seat}
        unseen = self.hidden | missing | others.difference(memory.tokens)
        return replace(self, unseen=unseen, memory=memory, in_sight=in_sight, unperceived=missing)

    def with_past_fog(self, hidden_events: Mapping[str, HiddenEvents]) -> "Knowledge":
        """Returns this knowledge with what was in sight during one command's events."""
        if self.seat is None or not (hidden_events or self.memory or self.unseen != self.hidden):
            return self
        hidden_parts = hidden_events.get(self.seat) or hidden_events.get(EVERYONE) or HiddenEvents()
        return replace(
            self, unseen=self.hidden.union(hidden_parts.unseen), hidden_parts=hidden_parts
        )

    def board(self, real: Board) -> Board:
        """Returns the map as this seat believes it to be."""
        if self.is_gm:
            return real
        return self.memory.board if self.memory else public_board(real).board

    def watches(self, cell: Hex, level: Level = None) -> bool:
        return not self.memory or contains(self.in_sight, cell.centre, level)

    @property
    def is_gm(self) -> bool:
        return self.seat is None

    def controls(self, token: Token) -> bool:
        return self.is_gm or token.owner == self.seat

    def sees(self, token_id: str) -> bool:
        return token_id not in self.unseen

    def knows_sheet(self, token_id: str) -> bool:
        return token_id in self.sheets or self.is_gm

    def text(self, parts: Iterable[Part]) -> str:
        words = [part if isinstance(part, str) else self._word(part) for part in parts]
        if words and words[0] == UNSEEN:
            words[0] = UNSEEN.capitalize()
        return "".join(words)

    def result(self, value: Any) -> Any:
        """Returns a command's result without its secrets."""
        match value:
            case dict():
                return {
                    key: self._obstacle(item) if key == "with" else self.result(item)
                    for key, item in value.items()
                    if not isinstance(item, Secret) or self._knew(item.about)
                }
            case list():
                return [self.result(item) for item in value]
            case Secret():
                return self.result(value.value)
            case Name():
                return value.id if self._saw(value) else "unseen"
        return value

    def events(self, events: Sequence[Event]) -> tuple[ShownEvent, ...]:
        if not self.is_gm and any(map(_is_overruling, events)) and not self._saw_all(events):
            # A rule may quote a distance or the cover, and name only one of the two characters.
            events = [event for event in events if not _is_overruling(event)]
        return tuple(filter(None, map(self._event, events)))

    def _saw_all(self, events: Sequence[Event]) -> bool:
        """Whether it saw whoever acted and everyone who is named, until the clock moves on."""
        lines = (event for event in events if isinstance(event, LogLine))
        action = list(takewhile(lambda line: line.tone != "clock", lines))
        rules = [part for line in action if _is_overruling(line) for part in line.parts]
        actors = [name for part in rules if isinstance(part, Secret) for name in part.about]
        others = [
            name for line in action if not _is_overruling(line) for name in _names(line.parts)
        ]
        return bool(actors or others) and all(map(self._saw, (*actors, *others, *_names(rules))))

    def _event(self, event: Event) -> ShownEvent | None:
        match event:
            case LogLine():
                return self._line(event)
            case WalkEvent() if self._saw(event.who):
                return self._walk(event)
            case StrikeEvent() if self._witnessed(event):
                start = event.start if self._saw(event.by) else None
                caption, area = self.text(event.caption), self._lit(event.area)
                return ShownStrike(start, event.end, event.hit, caption, area, event.height)
            case KnockbackEvent() if isinstance(event.who, str) or self._saw(event.who):
                return self._flight(event)
        return None

    def _line(self, line: LogLine) -> ShownLine | None:
        names, text = _names(line.parts), self.text(line.parts)
        if names and names[0].is_thing and line.parts[0] is names[0]:
            text = text[0].upper() + text[1:]
        subjects = [name for name in names if not name.is_thing] or names
        if not text or (subjects and not any(map(self._saw, subjects))):
            return None
        if self.hidden_parts.missed_all and not names and line.tone not in ("clock", "gm"):
            return None
        # A collision's arithmetic would reveal what was hit.
        if not line.why or not all(self._saw(name) for name in names if name.is_thing):
            return ShownLine(text, line.tone, ())
        shown = (ShownReason(self.text(r.parts), r.faces) for r in line.why if self._may(r))
        return ShownLine(text, line.tone, tuple(shown))

    def _witnessed(self, strike: StrikeEvent) -> bool:
        if strike.target:
            return self._saw(strike.target)
        return Hex.containing(strike.end) not in self.hidden_parts.unseen_hexes or bool(
            self._lit(strike.area)
        )

    def _walk(self, walk: WalkEvent) -> ShownWalk | None:
        if not (path := self._lit(walk.path)):
            return None
        if path is walk.path:
            return ShownWalk(walk.who.id, path, walk.heights)
        heights = (up for cell, up in zip(walk.path, walk.heights, strict=False) if cell in path)
        return ShownWalk(walk.who.id, path, tuple(heights))

    def _flight(self, flight: KnockbackEvent) -> ShownFlight | None:
        if not (path := self._lit(flight.path)):
            return None
        impacts, stops = [], self.hidden_parts.unseen_stops
        for hit in flight.impacts:
            near = flight.path[min(hit.after, len(flight.path) - 1)]
            if (
                near in path
                and (near, hit.height) not in stops
                and all(map(self.sees, hit.obstacles))
            ):
                obstacles = tuple(self.hidden_parts.aliases.get(key, key) for key in hit.obstacles)
                caption, after = self.text(hit.caption), path.index(near)
                impacts.append(
                    ShownImpact(
                        hit.point, after, hit.word, caption, obstacles, hit.broke, hit.height
                    )
                )
        who = flight.who if isinstance(flight.who, str) else flight.who.id
        # The heights would tell where an unseen part of the flight ended.
        is_whole = (len(path), len(impacts)) == (len(flight.path), len(flight.impacts))
        is_whole &= not any(cell in path for cell, _ in stops)
        return ShownFlight(who, path, tuple(impacts), flight.heights if is_whole else ())

    def _lit(self, cells: tuple[Hex, ...]) -> tuple[Hex, ...]:
        dark = set(self.hidden_parts.unseen_hexes)
        return tuple(cell for cell in cells if cell not in dark) if dark else cells

    def _obstacle(self, value: Any) -> Any:
        if not isinstance(value, str):
            return self.result(value)
        return (
            "unseen"
            if value in self.hidden_parts.unseen
            else self.hidden_parts.aliases.get(value, value)
        )

    def _may(self, reason: Reason) -> bool:
        return self._knew(reason.about) and all(map(self._saw, _names(reason.parts)))

    def _saw(self, name: Name) -> bool:
        """Whether the log may name a token: not if it was hidden then, or is hidden now."""
        was_shown = name.visible_only_to in (None, self.seat)
        return (was_shown and name.id not in self.unseen) or self.is_gm

    def _knew(self, names: Iterable[Name]) -> bool:
        return self.is_gm or all(name.id in self.sheets and self._saw(name) for name in names)

    def _word(self, part: Name | Secret | Private) -> str:
        match part:
            case Name():
                return part.text if self._saw(part) else UNSEEN
            case Secret():
                return str(part.value) if self._knew(part.about) else part.otherwise or ""
            case Private():
                return part.text if self.is_gm or self.seat in part.seats else ""


def _is_overruling(event: Event) -> bool:
    return isinstance(event, LogLine) and event.parts[:1] == (OVERRULES,)


def _names(parts: Iterable[Part]) -> list[Name]:
    return [part for part in parts if isinstance(part, Name)]


EVERYTHING = Knowledge()
