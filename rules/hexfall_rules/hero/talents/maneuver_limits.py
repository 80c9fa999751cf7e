"""Checks the maneuvers that must follow another, and the attack of a Phase taken sooner."""

from hexfall_rules.hero import log
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.lightning_reflexes import LightningReflexes
from hexfall_rules.hero.state import Character


def open_targets(context: HeroContext, attacker: Character, maneuver: Maneuver) -> tuple[str, ...]:
    """Returns those on whom a maneuver that must follow a Grab or a Block can now be made."""
    if maneuver.follows == "block":
        return attacker.now.blocked
    held = context.fight.held_by(attacker.id)
    return (held.id,) if held else ()


def require_allowed(
    context: HeroContext, attack: AttackFields, maneuver: Maneuver, power: AttackPower
) -> None:
    attacker = context.tokens[attack.by]
    if maneuver.follows and attack.target not in open_targets(context, attacker, maneuver):
        first = maneuver.follows.capitalize()
        log.forbid(context, attacker, f"'s {maneuver.title} must follow a {first} of that target.")
    if power.modifiers.linked or power.id in attacker.now.on:  # these are not a choice of action
        return
    talent = attacker.sheet.power(attacker.hurrying.id) if attacker.hurrying else None
    if isinstance(talent, LightningReflexes) and not talent.covers_attack(power, maneuver):
        covered = str(talent.covers).replace("_", " ")
        log.forbid(context, attacker, f" went sooner by {talent.title}, which is for: {covered}.")
