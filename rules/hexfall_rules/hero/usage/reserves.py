"""Checks that a slot fits its Multipower's reserve, or has been picked for its pool."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from hexfall_rules.hero import log
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.framework import Framework
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import part_strength


def real_cost(sheet: Sheet, pool: Framework, slot: str) -> int:
    """Returns the points of a pool that a slot takes. A move takes its Active Points."""
    power = sheet.power(slot)
    return power.price(sheet.priced_by).real if power else pool.slots[slot]


def first_that_fit(sheet: Sheet, pool: Framework, slots: Iterable[str]) -> tuple[str, ...]:
    """Returns the slots up to the first for which the pool has no room."""
    room, fitting = pool.reserve or 0, []
    for slot in (each for each in slots if each in pool.slots):
        room -= real_cost(sheet, pool, slot)
        if room < 0:
            break
        fitting.append(slot)
    return tuple(fitting)


def picked(character: Character, pool: Framework) -> tuple[str, ...]:
    """Returns the powers that a pool holds now. It starts with its first ones."""
    return first_that_fit(character.sheet, pool, character.now.picked.get(pool.id, pool.slots))


def points_wanted(
    context: HeroContext, character: Character, framework: Framework, slot: str
) -> int:
    """Returns the points that a slot takes, with the powers that are on and this Phase's moves."""
    in_use = {slot, *character.now.on}
    if context.fight.clock:
        in_use.update(character.now.spent.moved, character.now.spent.slots)
    if character.flying and character.stats.flight:
        in_use.add("flight")
    others = (key for key in character.now.turned_down if key != slot and key in framework.slots)
    unused = sum(part_strength.unused_points(character, framework, key) for key in others)
    return sum(points for key, points in framework.slots.items() if key in in_use) - unused


def take_share(context: HeroContext, character_id: str, slot: str) -> None:
    """Notes that a slot has been used, so that it keeps its points for the rest of the Phase."""
    character = context.tokens[character_id]
    if context.fight.clock and slot not in character.now.spent.slots:
        context.put(character.with_spent(slots=(*character.now.spent.slots, slot)))


def require_room(
    context: HeroContext, character: Character, slot: str, share: Fraction = Fraction(1)
) -> None:
    """Refuses a slot that has no points.

    `share` is the part of the slot that is used. Only a flexible slot takes less for that.
    """
    for framework in character.sheet.frameworks:
        if slot not in framework.slots or framework.reserve is None:
            continue
        if framework.is_pool:
            if slot not in picked(character, framework):
                lacks = (
                    f"'s {framework.title} does not hold {slot_title(character.sheet, slot)} now."
                )
                log.forbid(context, character, lacks)
            continue
        wanted = points_wanted(context, character, framework, slot)
        if slot in framework.flexible:
            wanted -= int(framework.slots[slot] * (1 - share))
        if wanted > framework.reserve:
            has = f"'s {framework.title} has a reserve of {framework.reserve} points"
            log.forbid(context, character, f"{has}, and with what is in use that takes {wanted}.")


def require_room_for_all(context: HeroContext, character: Character, slots: Sequence[str]) -> None:
    """Refuses slots that are used at once, if a reserve cannot hold them together."""
    using = character.with_now(on=dict.fromkeys(slots, "") | character.now.on)
    for slot in slots:
        require_room(context, using, slot)


def slot_title(sheet: Sheet, slot: str) -> str:
    power = sheet.power(slot)
    return power.title if power else slot.replace("_", " ").capitalize()
