"""OpenHero's order of the TICKs that are left in this Turn."""

from collections.abc import Iterator

from hexfall_rules.engine.turn_order import AskTurnOrder, OrderEntry, Slot, TurnOrder, known_order
from hexfall_rules.openhero.clock import order
from hexfall_rules.openhero.fight import OpenContext, OpenFight

NOTE = "Initiative is rolled again for each Turn."


def turn_order(context: OpenContext, _: AskTurnOrder) -> TurnOrder:
    return known_order(context, _slots(context.fight), NOTE)


def _slots(fight: OpenFight) -> Iterator[Slot]:
    if not (clock := fight.clock):
        return
    if clock.acting in fight.tokens:
        yield Slot(clock.turn, f"TICK {clock.count}", OrderEntry(clock.acting, is_now=True))
    for count, character in order(fight):
        if (count, character.id) != (clock.count, clock.acting):
            entry = OrderEntry(character.id, f"AGL {character.sheet.agl}")
            yield Slot(clock.turn, f"TICK {count}", entry)
