"""The order in which characters will act, as far as a seat may know it."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import Query
from hexfall_rules.values import Value


class AskTurnOrder(Query, frozen=True, tag="turn_order"):
    """Asks who will act when. Out of combat, nobody is listed."""


class OrderEntry(Value, frozen=True):
    token: str
    note: str = ""
    is_now: bool = False
    is_lost: bool = False
    """Whether the character will not get to act then, as things stand."""


class Slot(NamedTuple):
    """One Phase or TICK."""

    turn: int
    label: str
    """The Segment or the count."""
    entry: OrderEntry


class OrderStep(Value, frozen=True):
    turn: int
    label: str
    entries: tuple[OrderEntry, ...]


class TurnOrder(Value, frozen=True):
    steps: tuple[OrderStep, ...]
    unknown: tuple[str, ...]
    """The tokens in sight whose place in the order is on a secret sheet."""
    note: str


def known_order(context: AnyContext, slots: Iterable[Slot], note: str) -> TurnOrder:
    """Groups the slots, and leaves out a secret sheet's unless everybody can see that it is now."""
    knows = context.knowledge.knows_sheet
    known = (slot for slot in slots if slot.entry.is_now or knows(slot.entry.token))
    steps = tuple(
        OrderStep(turn, label, tuple(slot.entry for slot in group))
        for (turn, label), group in groupby(known, key=lambda slot: (slot.turn, slot.label))
    )
    secret = (token for key, token in context.tokens.items() if not knows(key))
    unknown = tuple(token.id for token in secret if token.conscious and not token.stands_by)
    return TurnOrder(steps, unknown, note)
