"""The attacks that do something other than damage: Entangle, Flash, Drain and Aid."""

from collections.abc import Callable

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import adjustments, health
from hexfall_rules.hero.attacks import attack_log
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import DamageRoll
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.state import Character, Entangle


def _entangle(
    context: HeroContext, shot: PreparedAttack, victim: Character, rolled: DamageRoll
) -> None:
    """A second Entangle leaves the stronger of the two, with 1 more BODY."""
    new = Entangle(rolled.formula.dice, rolled.count_of_body)
    if victim.intangible:
        outcome = " is Desolid, and slips through."
    elif not new.body:
        outcome = " shakes off the Entangle."
    else:
        if old := victim.now.entangle:
            stronger = max(old, new, key=lambda each: (each.defense + each.body, each.defense))
            new = Entangle(stronger.defense, stronger.body + 1)
        context.put(victim.with_now(entangle=new))
        outcome = f" is Entangled: DEF {new.defense}, BODY {new.body}."
    attack_log.affected(context, shot, victim, rolled, outcome)


def _flash(
    context: HeroContext, shot: PreparedAttack, victim: Character, rolled: DamageRoll
) -> None:
    defense = victim.sheet.special_defense(shot.power.defense)
    segments = rolled.count_of_body - defense
    sums = f"{rolled.count_of_body} BODY − {defense} Flash Defense"
    if segments <= 0:
        attack_log.affected(context, shot, victim, rolled, " is not dazzled.", sums)
        return
    context.put(victim.with_now(flashed=max(victim.now.flashed, segments)))
    outcome = Secret((victim.named,), f" is blind for {segments} Segments.", " is blind.")
    attack_log.affected(context, shot, victim, rolled, outcome, sums)


def _drain(
    context: HeroContext, shot: PreparedAttack, victim: Character, rolled: DamageRoll
) -> None:
    affects, total = shot.power.affects, rolled.damage.stun
    defense = victim.sheet.special_defense(shot.power.defense)
    lost = max(0, total - defense)
    words = f" loses {lost} Character Points of {affects.upper()}."
    sums = f"{total} − {defense} Power Defense" if defense else ""
    outcome = Secret((victim.named,), words, " is hit by a Drain.")
    attack_log.affected(context, shot, victim, rolled, outcome, sums)
    points = adjustments.points_on(victim, affects) - lost
    health.change(context, adjustments.adjusted(victim, affects, points))


def _aid(context: HeroContext, shot: PreparedAttack, victim: Character, rolled: DamageRoll) -> None:
    """It builds up to the most that its dice can roll."""
    affects = shot.power.affects
    before = adjustments.points_on(victim, affects)
    gained = max(0, min(rolled.damage.stun, rolled.formula.highest - before))
    words = f" gains {gained} Character Points of {affects.upper()}."
    attack_log.affected(context, shot, victim, rolled, Secret((victim.named,), words, " is Aided."))
    health.change(context, adjustments.adjusted(victim, affects, before + gained))


AFFLICTIONS: dict[str, Callable[[HeroContext, PreparedAttack, Character, DamageRoll], None]] = {
    "entangle": _entangle,
    "flash": _flash,
    "drain": _drain,
    "aid": _aid,
}
