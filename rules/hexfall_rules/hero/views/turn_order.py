"""HERO's order of Phases, from now until this Segment has come round again."""

from collections import Counter
from collections.abc import Iterator

from hexfall_rules.engine.turn_order import AskTurnOrder, OrderEntry, Slot, TurnOrder, known_order
from hexfall_rules.hero.clock.speed import in_the_fight, lost_phases, order_dex, phases_ahead
from hexfall_rules.hero.fight import HeroContext, HeroFight

NOTE = "Equal DEX is settled by a roll as each Segment begins. A Recovery follows Segment 12."


def turn_order(context: HeroContext, _: AskTurnOrder) -> TurnOrder:
    return known_order(context, _slots(context.fight), NOTE)


def _slots(fight: HeroFight) -> Iterator[Slot]:
    if not (clock := fight.clock):
        return
    if clock.acting in fight.tokens:
        yield Slot(clock.turn, f"Segment {clock.segment}", OrderEntry(clock.acting, is_now=True))
    met: Counter[str] = Counter()
    for ahead, character in phases_ahead(fight):
        if not in_the_fight(character):
            continue
        lost = lost_phases(character)[met[character.id] :]
        met[character.id] += 1
        why_lost = next(iter(lost), "") if character.conscious else "knocked out"
        note = why_lost or f"DEX {order_dex(character)}"
        turns, segment = divmod(clock.segment - 1 + ahead, 12)
        entry = OrderEntry(character.id, note, is_lost=bool(why_lost))
        yield Slot(clock.turn + turns, f"Segment {segment + 1}", entry)
