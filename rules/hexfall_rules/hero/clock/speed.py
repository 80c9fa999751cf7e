"""The speed chart, and the order within a Segment."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from hexfall_rules.engine.events import Reason, Secret
from hexfall_rules.hero.fight import HeroContext, HeroFight
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character

SEGMENTS = {
    1: (7,),
    2: (6, 12),
    3: (4, 8, 12),
    4: (3, 6, 9, 12),
    5: (3, 5, 8, 10, 12),
    6: (2, 4, 6, 8, 10, 12),
    7: (2, 4, 6, 7, 9, 11, 12),
    8: (2, 3, 5, 6, 8, 9, 11, 12),
    9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
    10: (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    11: tuple(range(2, 13)),
    12: tuple(range(1, 13)),
}


def segments_of(character: Character) -> tuple[int, ...]:
    """Returns a character's Segments.

    After a change of SPD, the next Phase is the first that both speeds share, or Segment 12.
    """
    own = SEGMENTS[character.stats.spd]
    if old := character.now.old_spd:
        shared = tuple(segment for segment in own if segment in SEGMENTS[old])
        return shared or ((12,) if character.sheet.played_by.new_spd_needs_shared_phase else ())
    return own


def with_spd_recorded(character: Character) -> Character:
    """Returns the character with their present SPD taken as the usual one, so with no wait."""
    added = character.stats.spd - character.sheet.spd
    return character if added == character.now.added_spd else character.with_now(added_spd=added)


def after_spd_change(fight: HeroFight, character: Character, was: int) -> Character:
    """Returns the character waiting for a Phase at their new SPD, if it has changed in combat."""
    character = with_spd_recorded(character)
    if fight.clock and character.stats.spd != was:
        return character.with_now(old_spd=character.now.old_spd or was)
    return character


def notice_spd_change(context: HeroContext, character: Character) -> None:
    """Starts the wait of a character whose SPD any power, adjustment or marker has changed."""
    was = character.sheet.spd + character.now.added_spd
    if character.stats.spd != was:
        context.put(after_spd_change(context.fight, character, was))


def entering(character: Character, segment: int) -> Character:
    """Ends the wait after a change of SPD, where a Phase of the old SPD is enough for that."""
    old = character.now.old_spd
    if character.sheet.played_by.new_spd_needs_shared_phase or not old:
        return character
    return character.with_now(old_spd=None) if segment in SEGMENTS[old] else character


def in_the_fight(character: Character) -> bool:
    return not (character.dead or character.stands_by or character.has("sitting_out"))


def has_phase(character: Character, segment: int) -> bool:
    return segment in segments_of(character) and in_the_fight(character)


def order_dex(character: Character) -> int:
    haste = character.now.haste
    return character.stats.dex + character.sheet.lightning_reflexes + (haste.dex if haste else 0)


def by_dex(fight: HeroFight, segment: int) -> list[Character]:
    having = (character for character in fight.tokens.values() if has_phase(character, segment))
    return sorted(having, key=order_dex, reverse=True)


def roll_order(context: HeroContext, segment: int) -> tuple[str, ...]:
    """Returns a Segment's order.

    DEX rolls break ties, and a blocker goes before whom they Blocked.
    """
    having = by_dex(context.fight, segment)
    margins = _contest_ties(context, segment, having)
    having.sort(key=lambda character: (-order_dex(character), -margins.get(character.id, 0)))
    order = [character.id for character in having]
    for blocker in having:
        beaten = [order.index(key) for key in blocker.now.acts_before if key in order]
        if beaten and not blocker.has("aborted") and min(beaten) < order.index(blocker.id):
            order.remove(blocker.id)
            order.insert(min(beaten), blocker.id)
    return tuple(order)


def _contest_ties(context: HeroContext, segment: int, having: list[Character]) -> dict[str, int]:
    """Returns the margin of a DEX roll for each character who ties with another on DEX."""
    sharing = Counter(order_dex(character) for character in having if character.conscious)
    tied = {c.id for c in having if c.conscious and sharing[order_dex(c)] > 1}
    if not tied:
        return {}
    rivals = [character for character in context.tokens.values() if character.id in tied]
    checks = {c.id: TargetNumber(c.stats.rolls["dex"]).roll(context.dice, "order") for c in rivals}
    rivals.sort(key=lambda character: (-order_dex(character), -checks[character.id].margin))
    why = [
        Reason((c.named, f": margin {checks[c.id].margin:+}"), checks[c.id].faces) for c in rivals
    ]
    # Who ties with whom gives DEX away, so it is told only to a seat that knows them all.
    text = f"Segment {segment}: equal DEX is settled by DEX rolls."
    context.log(Secret(tuple(c.named for c in rivals), text), why=why)
    return {key: check.margin for key, check in checks.items()}


def phases_ahead(fight: HeroFight) -> Iterator[tuple[int, Character]]:
    """Yields the Phases left in this Segment and in the next twelve, before any contest of DEX.

    Each comes with how many Segments away it is.
    """
    if clock := fight.clock:
        yield from ((0, fight.tokens[key]) for key in clock.queue if key in fight.tokens)
        waiting = [key for key, each in fight.tokens.items() if each.now.old_spd]
        for ahead in range(12):
            segment = (clock.segment + ahead) % 12 + 1
            if waiting:
                later = {key: entering(fight.tokens[key], segment) for key in waiting}
                fight = replace(fight, tokens=fight.tokens | later)
            yield from ((ahead + 1, character) for character in by_dex(fight, segment))


def lost_phases(character: Character) -> list[str]:
    """Returns why a character will lose each of their next Phases, in order."""
    lost = ["aborted"] if character.has("aborted") else []
    if character.has("stunned"):
        return [*lost, "Stunned"]
    return [*lost, "shaken"] if character.now.loses_phase else lost


def upcoming_actors(fight: HeroFight) -> Iterator[Character]:
    """Yields who acts next, skipping the Phases that are already lost."""
    met: dict[str, int] = {}
    for _, character in phases_ahead(fight):
        lost = len(lost_phases(character))
        met[character.id] = met.get(character.id, 0) + 1
        if character.conscious and in_the_fight(character) and met[character.id] > lost:
            yield character
