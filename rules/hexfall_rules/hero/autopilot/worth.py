"""What one hit is worth, from its `estimate`. No power is named here.

Damage goes by its exact odds, and anything else by how a typical hit changes its target. Where the
target's values do not show that, the effect's own file gives it, in `combat_uses`.
"""

from typing import NamedTuple

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.attacks import odds
from hexfall_rules.hero.attacks.estimate import AttackEstimate, estimate
from hexfall_rules.hero.autopilot.arena import ACTOR, TARGET
from hexfall_rules.hero.autopilot.strength import (
    STUN_PER_DC,
    chance_to_escape,
    exposure,
    gain,
    stated_worth,
)
from hexfall_rules.hero.autopilot.trials import after_success
from hexfall_rules.hero.commands import Attack
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.mental import level_odds
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.rounding import round_half_up

KNOCKING_DOWN = 0.06
STUNNING = 0.25
# The most Phases that a Grab is counted on to take from its target.
LONGEST_HOLD = 2.5
# The share of their usual worth that those Phases count for, since the held can still attack.
PHASE_IN_A_HOLD = 0.5


class Harm(NamedTuple):
    """What one hit does."""

    stun: float = 0
    other: float = 0
    """The score of whatever it does besides taking STUN."""
    knockback: int = 0
    holds: bool = False
    """Whether the attacker then holds the target."""


def harm_of(found: AttackEstimate) -> Harm:
    if found.is_wounding and found.prepared.maneuver.rule.does_damage:
        return _wounding(found)
    if isinstance(found.prepared.power, MentalPower):
        return Harm(other=_stated_worth(found))
    if not (after := _after_a_hit(found)):
        return Harm()
    before = found.context.tokens[TARGET]
    if after.tokens[TARGET].is_held_by(found.prepared.attacker) and not before.is_restrained:
        return _holding(found, after)
    if found.is_wounding:
        return _wounding(found)
    change = gain(before, after.tokens[TARGET], found.context.fight.options)
    return Harm(other=_stated_worth(found) - change)


def help_of(found: AttackEstimate) -> float:
    """Returns the score of a helpful power, for its target or else for its user."""
    before, after = found.context.tokens.get(TARGET, found.prepared.attacker), _after_a_hit(found)
    if not after:
        return 0
    return _stated_worth(found) + gain(before, after.tokens[before.id], after.fight.options)


def on_target(found: AttackEstimate) -> AttackEstimate:
    """Makes the target the victim of a cone or a line, which is aimed at a hex."""
    if found.prepared.victim:
        return found
    line = found.prepared.line._replace(target=found.context.tokens[TARGET])
    return AttackEstimate(found.context, found.prepared._replace(line=line))


def _after_a_hit(found: AttackEstimate) -> HeroContext | None:
    assert isinstance(found.prepared.attack, Attack)
    return after_success(found.context, found.prepared.attack)


def _stated_worth(found: AttackEstimate) -> float:
    prepared, power = found.prepared, found.prepared.power
    worth = stated_worth(power, prepared.attack.level)
    if not (worth and isinstance(power, MentalPower)):
        return worth
    target = found.context.tokens[TARGET]
    if target.is_under(power.target_condition) or not odds.has_odds(prepared):
        return 0
    return worth * level_odds.chance_to_last(found.context, prepared, power, target)


def _wounding(found: AttackEstimate) -> Harm:
    prepared, target = found.prepared, found.context.tokens[TARGET]
    if not odds.has_odds(prepared):
        return Harm(STUN_PER_DC * prepared.dice.formula.faces)
    found = on_target(found)
    wounds = found.wounds
    falls = 1 if prepared.maneuver.falls else found.knocks_back
    other = STUNNING * wounds.stuns + KNOCKING_DOWN * falls + _stated_worth(found)
    # A foe may be weaker than they are taken to be, so more dice are always worth a little.
    stun = wounds.mean_stun * (1 if target.sheet.takes_stun else 3) + prepared.dice.classes / 10
    return Harm(stun, other, round(found.mean_knockback / (found.knocks_back or 1)))


def _holding(found: AttackEstimate, after: HeroContext) -> Harm:
    """Returns a Grab's worth: the squeeze that follows it, and the Phases spent on getting free."""
    attacker, target, options = found.prepared.attacker, after.tokens[TARGET], after.fight.options
    assert target.now.grip
    try:
        squeeze = estimate(after, Attack(ACTOR, TARGET, target.now.grip.power, "squeeze"))
    except Refusal:
        return Harm()
    first = _wounding(found if found.is_wounding else squeeze)
    grip, strength = target.now.grip.strength, target.stats.strength
    stays = 1 - chance_to_escape(round_half_up(strength, 2), grip, options.half_die)
    escapes = chance_to_escape(strength, grip, options.half_die)
    phases = stays / max(escapes, 1 / LONGEST_HOLD)
    a_phase = PHASE_IN_A_HOLD * exposure(attacker, attacker, options) / max(1, attacker.sheet.stun)
    return Harm(first.stun, first.other + phases * a_phase, holds=True)
