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
    """Returns the attack aimed at whoever stands in plain view in its hex, if anybody does."""
    cell = attack.target
    if not (
        isinstance(cell, Hex) and is_guess(cell, maneuver, power_for(context, attack, maneuver))
    ):
        return attack
    return replace(attack, target=guesses.target_for(context, context.tokens[attack.by], cell))


def roll(
    context: HeroContext, prepared: PreparedAttack, forced: bool
) -> tuple[PreparedAttack, RollResult] | None:
    """Rolls to hit. On a hit, returns the attack on whoever is in the hex, and the roll."""
    cell = prepared.line.target
    assert isinstance(cell, Hex)
    found = _at_occupant(context, prepared, cell, forced)
    dcv = (found or prepared).dcv
    target_number = TargetNumber.to_hit(prepared.ocv.value, dcv.value, context.fight.options)
    check = target_number.roll(context.dice, "to_hit")
    if found and check.succeeds and not found.passes_through:
        attack_log.to_hit(context, found, check)
        guesses.show_hit(context, prepared.attacker, cell, found.line.height)
        return found, check
    attack_log.guess_missed(context, prepared, check, found)
    return None


def _at_occupant(
    context: HeroContext, prepared: PreparedAttack, cell: Hex, forced: bool
) -> PreparedAttack | None:
    """Returns the attack aimed at whoever is in the hex, with the OCV that was previewed."""
    scratch = context.scratch()
    scratch.forced = forced
    for victim in guesses.occupants(context, prepared.attacker, cell):
        attack = replace(prepared.attack, target=victim.id, toward=None)
        try:
            at_victim = prepare_attack(scratch, attack, line_to(scratch, attack, victim.id))
            return at_victim._replace(ocv=prepared.ocv)
        except Refusal:  # out of reach, or wholly behind cover
            continue
    return None
