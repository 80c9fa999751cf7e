"""Checks that the slots in use fit the reserve of their Multipower or pool."""

from fractions import Fraction

from hexfall_rules.hero import log
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.state import Character


def require_room(
    context: HeroContext, character: Character, slot: str, share: Fraction = Fraction(1)
) -> None:
    """Refuses a slot that does not fit beside the powers that are on and this Phase's movement.

    `share` is the part of the slot that is used. Only a flexible slot takes less for that.
    """
    in_use = {slot, *character.now.on}
    if context.fight.clock:
        in_use.update(character.now.spent.moved, character.now.spent.slots)
    if character.flying:
        in_use.add("flight")
    for framework in character.sheet.frameworks:
        if slot not in framework.slots or framework.reserve is None:
            continue
        wanted = sum(points for key, points in framework.slots.items() if key in in_use)
        if slot in framework.flexible:
            wanted -= int(framework.slots[slot] * (1 - share))
        if wanted > framework.reserve:
            has = f"'s {framework.title} has a reserve of {framework.reserve} points"
            log.forbid(context, character, f"{has}, and with what is in use that takes {wanted}.")
