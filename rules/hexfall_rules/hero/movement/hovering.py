"""Flyers who stay in the air: the END of hovering, sinking in a glide, and falling unconscious."""

from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.surfaces import support_under
from hexfall_rules.engine.events import Secret
from hexfall_rules.engine.relocation import relocate
from hexfall_rules.engine.support import support_of
from hexfall_rules.hero.attacks import grabs
from hexfall_rules.hero.fight import (
    HeroContext,
)
from hexfall_rules.hero.knockback import collisions
from hexfall_rules.hero.movement.end_cost import end_for_moves
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import endurance


def pay_for_hovering(context: HeroContext, character: Character) -> None:
    """Charges a flyer who did not fly, or lowers a glider, once their Phase is used or lost."""
    key, clock = character.id, context.fight.clock
    if clock and (character.has("holding") or key == clock.acting or key in clock.queue):
        return
    context.put(character.with_spent(owes_hover=False))
    is_hovering = support_of(context.fight, character, grabs.holder_of) == "flight"
    if is_hovering and not character.stats.flight:
        context.log(character.named, f" glides {context.fight.edition.distance(1)} lower.")
        relocate(context, context.tokens[key], character.at, _sunk(context, character), "placed")
        return
    bill = end_for_moves(character, {"flight": 1}, context.fight.options)
    if character.conscious and is_hovering and (end := sum(bill.values())):
        context.log(Secret((character.named,), f"{character.name} pays {end} END to hover."))
        endurance.pay_bill(context, key, bill)


def _sunk(context: HeroContext, glider: Character) -> float:
    board, feet = context.board, glider.figure.feet(context.board)
    return altitude_over(
        board, glider.at, max(feet - 1, support_under(board, glider.at, feet).height)
    )


def ground_the_unconscious(context: HeroContext) -> None:
    for character in context.tokens.values():
        if not character.conscious:
            stop_flying(context, character.id)


def stop_flying(context: HeroContext, character_id: str) -> None:
    character = context.tokens[character_id]
    if support_of(context.fight, character, grabs.holder_of) == "flight":
        context.log(character.named, " can fly no longer.")
        collisions.fall_from_the_air(context, character_id)
