"""Where Triggers are set, and which ones a character sets off by arriving."""

from collections.abc import Mapping

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero.attacks.ongoing.watched_storeys import watches
from hexfall_rules.hero.fight import FireTrigger, HeroContext
from hexfall_rules.hero.state import Character


def trigger_hexes(owner: Character) -> dict[str, Hex]:
    """Returns the hex of each Trigger that a character has set, by power."""
    attacks = owner.now.triggers.items()
    return {key: attack.target for key, attack in attacks if isinstance(attack.target, Hex)}


def set_for(
    context: HeroContext, mover: Character, heights: Mapping[Hex, float]
) -> list[tuple[Hex, FireTrigger]]:
    """Returns the Triggers that others have set where a character is at these heights."""
    return [
        (cell, FireTrigger(owner.id, key, mover.id))
        for owner in context.tokens.values()
        if owner.now.triggers and owner.id != mover.id
        for key, cell in trigger_hexes(owner).items()
        if watches(context.board, owner.now.triggers[key], cell, heights.get(cell, 0))
    ]


def on_arrival(context: HeroContext, mover: Character) -> None:
    if not [each for each in context.tokens.values() if each.now.triggers]:
        return
    heights = dict.fromkeys(mover.figure.hexes, mover.figure.feet(context.board))
    if tasks := [task for cell, task in set_for(context, mover, heights) if cell in heights]:
        context.push_tasks(*tasks)
