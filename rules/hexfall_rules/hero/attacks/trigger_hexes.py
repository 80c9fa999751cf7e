"""Where Triggers are set, and which ones a character sets off by arriving."""

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero.fight import FireTrigger, HeroContext
from hexfall_rules.hero.state import Character


def trigger_hexes(owner: Character) -> dict[str, Hex]:
    """Returns the hex of each Trigger that a character has set, by power."""
    attacks = owner.now.triggers.items()
    return {key: attack.target for key, attack in attacks if isinstance(attack.target, Hex)}


def set_for(context: HeroContext, mover: Character) -> list[tuple[Hex, FireTrigger]]:
    """Returns the Triggers that would go off under a character. Their own do not."""
    return [
        (cell, FireTrigger(owner.id, key, mover.id))
        for owner in context.tokens.values()
        if owner.now.triggers and owner.id != mover.id
        for key, cell in trigger_hexes(owner).items()
    ]


def on_arrival(context: HeroContext, mover: Character) -> None:
    if tasks := [task for cell, task in set_for(context, mover) if cell in mover.figure.hexes]:
        context.push_tasks(*tasks)
