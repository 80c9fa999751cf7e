"""Reads from a character's legal actions the attacks and the powers that are worth rating."""

from functools import lru_cache
from typing import NamedTuple

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.actions.powers import halves_for, use_power
from hexfall_rules.hero.attacks.damage_classes import PUNCH
from hexfall_rules.hero.attacks.to_hit import incompatibility
from hexfall_rules.hero.autopilot.arena import ACTOR, TARGET, Essence, HouseRules, arena
from hexfall_rules.hero.autopilot.strength import gain
from hexfall_rules.hero.commands import Attack, UsePower
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.usage.endurance import power_cost
from hexfall_rules.hero.views.action_menu import legal_actions

LEAST_GAIN = 0.02
# Maneuvers are tried with this many of the largest attacks, both ranged and not.
MOST_MANEUVERED = 2


class Repertoire(NamedTuple):
    attacks: tuple[Attack, ...]
    """In the order of the menu."""
    helps: tuple[Attack, ...]
    switches: tuple[str, ...]
    """The powers that can be switched on."""


class Switch(NamedTuple):
    power: str
    title: str
    end: int


def _is_direct(row: Maneuver) -> bool:
    """Whether a maneuver does its full damage, and needs nothing named but its target."""
    rule = row.rule
    is_later = rule.keeps_hit or rule.steps_out or row.moving == "by"
    is_weakened = rule.is_wild or rule.body_share < 1 or row.falls == "both"
    needs_more = rule.throws_thing or rule.offsets_range or rule.targets_held
    return rule.does_damage and not (is_later or is_weakened or needs_more)


@lru_cache(maxsize=1024)
def repertoire(rules: HouseRules, actor: Essence) -> Repertoire:
    context = arena(rules, actor)
    character = context.tokens[ACTOR]
    legal = [each.command for each in legal_actions(context, ACTOR) if not each.why_not]
    aimed = [each for each in legal if each["do"] == "attack"]
    named = dict.fromkeys(each.get("with") for each in aimed)
    found = (character.stats.power(key) if key else PUNCH for key in named)
    powers = [each for each in found if isinstance(each, AttackPower) and each.can_lead]
    keys = dict.fromkeys(each.get("maneuver", "strike") for each in aimed)
    rows = [row for row in map(character.maneuver, keys) if row and _is_direct(row)]

    def command(power: AttackPower, maneuver: str = "strike") -> Attack:
        return Attack(ACTOR, TARGET, None if power is PUNCH else power.id, maneuver)

    damaging = (each for each in powers if each.does_damage and not each.area)
    largest = sorted(
        damaging, key=lambda each: -each.damage_points - character.stats.strength * each.adds_str
    )
    maneuvered: list[AttackPower] = [PUNCH]
    for is_ranged in (False, True):
        maneuvered += [each for each in largest if each.ranged == is_ranged][:MOST_MANEUVERED]
    attacks = (
        command(power, row.id)
        for row in rows
        for power in powers
        if not (power.is_helpful or incompatibility(character, row, power))
        and (row.id == "strike" or power in maneuvered)
    )
    switches = (each["with"] for each in legal if each["do"] == "power" and each.get("on", True))
    helps = (command(power) for power in powers if power.is_helpful)
    return Repertoire(tuple(attacks), tuple(helps), tuple(switches))


@lru_cache(maxsize=1024)
def useful_switches(rules: HouseRules, actor: Essence) -> tuple[Switch, ...]:
    """Returns the powers that take no time, do good and lock out no attack, best first."""
    found, own = [], repertoire(rules, actor)
    for key in own.switches:
        context = arena(rules, actor)
        before = context.tokens[ACTOR]
        if not (power := before.power(key)) or halves_for(power):
            continue
        try:
            use_power(context, UsePower(ACTOR, key))
        except Refusal:
            continue
        after = context.tokens[ACTOR]
        if (score := gain(before, after, rules.value)) > LEAST_GAIN:
            left = repertoire(rules, Essence.of(after, after.at_phase_start().now)).attacks
            if set(left) >= set(own.attacks):
                end = 0 if power.reserve else power_cost(before.sheet, power, rules.value)
                found.append((score, Switch(key, power.title, end)))
    return tuple(switch for _, switch in sorted(found, reverse=True))
