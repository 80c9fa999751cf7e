"""What a seat may know. Everything that leaves the server passes through here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.play.events import (
    Event,
    Flew,
    Line,
    Name,
    Part,
    Reason,
    Secret,
    Struck,
    Tone,
    Walked,
)
from hexfall_rules.play.fight import Token
from hexfall_rules.values import Value

UNSEEN = "something unseen"


class ShownReason(Value, frozen=True):
    text: str
    faces: tuple[int, ...]


class ShownLine(Value, frozen=True, tag="line"):
    text: str
    tone: Tone
    why: tuple[ShownReason, ...]


class ShownWalk(Value, frozen=True, tag="walk"):
    who: str
    path: tuple[Hex, ...]


class ShownStrike(Value, frozen=True, tag="strike"):
    start: Point | None
    end: Point
    hit: bool
    caption: str
    area: tuple[Hex, ...]


class ShownImpact(Value, frozen=True):
    point: Point
    after: int
    word: str
    caption: str
    obstacles: tuple[str, ...]
    broke: bool


class ShownFlight(Value, frozen=True, tag="flight"):
    who: str
    path: tuple[Hex, ...]
    impacts: tuple[ShownImpact, ...]


Shown = ShownLine | ShownWalk | ShownStrike | ShownFlight


@dataclass(frozen=True)
class Knowledge:
    seat: str | None = None
    """A player's seat. The GM has none, and knows everything."""
    unseen: frozenset[str] = frozenset()
    sheets: frozenset[str] = frozenset()

    @classmethod
    def of(cls, seat: str | None, tokens: Iterable[Token]) -> "Knowledge":
        if seat is None:
            return cls()
        unseen, sheets = [], []
        for token in tokens:
            if token.hidden and token.owner != seat:
                unseen.append(token.id)
            elif token.owner or token.revealed:
                sheets.append(token.id)
        return cls(seat, frozenset(unseen), frozenset(sheets))

    @property
    def is_gm(self) -> bool:
        return self.seat is None

    def controls(self, token: Token) -> bool:
        return self.is_gm or token.owner == self.seat

    def sees(self, token_id: str) -> bool:
        return token_id not in self.unseen

    def knows_sheet(self, token_id: str) -> bool:
        return self.is_gm or token_id in self.sheets

    def text(self, parts: Iterable[Part]) -> str:
        words = [self._word(part) for part in parts]
        if words and words[0] == UNSEEN:
            words[0] = UNSEEN.capitalize()
        return "".join(words)

    def result(self, value: Any) -> Any:
        """A command's result, less its secrets."""
        match value:
            case dict():
                return {
                    key: self.result(item)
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

    def events(self, events: Iterable[Event]) -> tuple[Shown, ...]:
        return tuple(shown for event in events if (shown := self._event(event)))

    def _event(self, event: Event) -> Shown | None:
        match event:
            case Line():
                names = _names(event.parts)
                text = self.text(event.parts)
                if not text or (names and not any(map(self._saw, names))):
                    return None
                why = (ShownReason(self.text(r.parts), r.faces) for r in event.why if self._may(r))
                return ShownLine(text, event.tone, tuple(why))
            case Walked() if self._saw(event.who):
                return ShownWalk(event.who.id, event.path)
            case Struck() if not event.target or self._saw(event.target):
                start = event.start if self._saw(event.by) else None
                return ShownStrike(
                    start, event.end, event.hit, self.text(event.caption), event.area
                )
            case Flew() if isinstance(event.who, str) or self._saw(event.who):
                impacts = tuple(
                    ShownImpact(
                        i.point, i.after, i.word, self.text(i.caption), i.obstacles, i.broke
                    )
                    for i in event.impacts
                )
                who = event.who if isinstance(event.who, str) else event.who.id
                return ShownFlight(who, event.path, impacts)
        return None

    def _may(self, reason: Reason) -> bool:
        return self._knew(reason.about) and all(map(self._saw, _names(reason.parts)))

    def _saw(self, name: Name) -> bool:
        """A token is left out of the log if it was hidden then, or is now."""
        return self.is_gm or (name.hidden_from_all_but in (None, self.seat) and self.sees(name.id))

    def _knew(self, names: Iterable[Name]) -> bool:
        return all(self._saw(name) and self.knows_sheet(name.id) for name in names)

    def _word(self, part: Part) -> str:
        match part:
            case Name():
                return part.text if self._saw(part) else UNSEEN
            case Secret():
                return str(part.value) if self._knew(part.about) else part.otherwise or ""
        return part


def _names(parts: Iterable[Part]) -> list[Name]:
    return [part for part in parts if isinstance(part, Name)]


EVERYTHING = Knowledge()
