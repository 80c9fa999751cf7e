"""An attack on one target that is aimed at a hex, where the attacker guesses a foe to be."""

from typing import TypeVar

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine import guesses
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.attacks import attack_log
from hexfall_rules.hero.attacks.damage_classes import power_for
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, is_guess, line_to, prepare_attack
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.rolls import RollResult, TargetNumber

A = TypeVar("A", bound=AttackFields)


def at_anyone_in_view(context: HeroContext, attack: A, maneuver: Maneuver) -> A:
    """An attack on a hex where somebody stands in plain view is an ordinary attack on them."""
    cell = attack.target
    if not (
        isinstance(cell, Hex) and is_guess(cell, maneuver, power_for(context, attack, maneuver))
    ):
        return attack
    return replace(attack, target=guesses.target_for(context, context.tokens[attack.by], cell))


def roll(
    context: HeroContext, shot: PreparedAttack, forced: bool
) -> tuple[PreparedAttack, RollResult] | None:
    """Rolls to hit. On a hit, gives the shot at whoever is in the hex, and the roll."""
    cell = shot.line.target
    assert isinstance(cell, Hex)
    found = _at_occupant(context, shot, cell, forced)
    needs = TargetNumber.to_hit(shot.ocv.value, (found or shot).dcv.value, context.fight.options)
    check = needs.roll(context.dice, "to_hit")
    if found and check.succeeds and not found.passes_through:
        attack_log.to_hit(context, found, check)
        guesses.show_hit(context, shot.attacker, cell)
        return found, check
    attack_log.guess_missed(context, shot, check, found)
    return None


def _at_occupant(
    context: HeroContext, shot: PreparedAttack, cell: Hex, forced: bool
) -> PreparedAttack | None:
    """It keeps the OCV that the attacker was shown."""
    scratch = context.scratch()
    scratch.forced = forced
    for victim in guesses.occupants(context, shot.attacker, cell):
        attack = replace(shot.attack, target=victim.id, toward=None)
        try:
            return prepare_attack(scratch, attack, line_to(scratch, attack, victim.id))._replace(
                ocv=shot.ocv
            )
        except Refusal:  # out of reach, or wholly behind cover
            continue
    return None
