"""Pings, rulers and "look here": passed from browser to browser, and never stored."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from hexfall.table.state import AnyTable
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import read
from hexfall_rules.values import Position, Value

MAX_POINTS = 50


class Gesture(Value, frozen=True):
    kind: Literal["ping", "look", "ruler"]
    points: Annotated[tuple[tuple[Position, Position], ...], Meta(max_length=MAX_POINTS)]
    height: Position = 0
    """The elevation of the storey on which it is made."""


class Signal(Gesture, frozen=True, kw_only=True):
    seat: str | None
    name: str


def signal_from(table: AnyTable, seat: str | None, written: Any) -> Signal:
    try:
        msgspec.json.encode(written)  # JSON can escape a lone surrogate
    except UnicodeError:
        raise Refusal("That signal holds broken text.") from None
    gesture = read(written, Gesture, "That signal")
    if seat is not None:
        table.require_player(seat)
        if gesture.kind == "look":
            raise Refusal("Only the GM may move everyone's view.")
    if not gesture.points and gesture.kind != "ruler":
        raise Refusal(f'A "{gesture.kind}" needs a point.')
    name = table.seats[seat].name if seat else "GM"
    return Signal(gesture.kind, gesture.points, gesture.height, seat=seat, name=name)
