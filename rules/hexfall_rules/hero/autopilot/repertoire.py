"""Sorts a character's legal actions into the commands that are worth rating."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from hexfall_rules.engine.legal_commands import legal_commands
from hexfall_rules.engine.views import ActionOption
from hexfall_rules.hero.actions.powers import halves_for
from hexfall_rules.hero.attacks.damage_classes import PUNCH
from hexfall_rules.hero.attacks.to_hit import incompatibility
from hexfall_rules.hero.autopilot.arena import ACTOR, TARGET, Essence, HouseRules, arena
from hexfall_rules.hero.autopilot.strength import gain, stated_worth
from hexfall_rules.hero.autopilot.trials import after_success
from hexfall_rules.hero.commands import Allocate, Attack, UsePower
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import WallPower
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.powers.self_power import SelfPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage.endurance import power_cost
from hexfall_rules.hero.views.action_menu import legal_actions

LEAST_GAIN = 0.02
# Maneuvers are tried with this many of the largest attacks, both ranged and not.
MOST_MANEUVERED = 2
# Stands for the ends of a wall, until there is a foe to raise it against.
ANY_WALL = {"from": (0.5, -0.25), "to": (0.5, 0.25)}


class Repertoire(NamedTuple):
    attacks: tuple[Attack, ...]
    """In the order of the menu."""
    helps: tuple[Attack, ...]
    switches: tuple[UsePower, ...]
    """The powers that are switched on in no time."""
    deeds: tuple[UsePower, ...]
    """The powers that take time, and are not attacks."""
    changes: tuple[Allocate, ...]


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


def _is_a_hold(row: Maneuver) -> bool:
    """Whether a maneuver takes hold of its target with no move, or hurts one who is held."""
    return not row.moving and (row.rule.holds or (row.rule.targets_held and row.rule.does_damage))


def ways_to_use(power: AttackPower, attack: Attack) -> Iterator[Attack]:
    """Yields an attack with each level and words that its effect suggests."""
    return (replace(attack, level=use.level, text=use.text) for use in power.combat_uses)


def _attacks(character: Character, aimed: Sequence[Attack]) -> Iterator[Attack]:
    """Yields the attacks on the menu, and the largest with each maneuver that the aim card has."""
    found = (character.stats.power(each.power) if each.power else PUNCH for each in aimed)
    usable = (each for each in found if isinstance(each, AttackPower) and each.can_lead)
    powers = list({each.id: each for each in usable}.values())
    damaging = (each for each in powers if each.does_damage and not each.area)
    largest = sorted(
        damaging, key=lambda each: -each.damage_points - character.stats.strength * each.adds_str
    )
    maneuvered: list[AttackPower] = [PUNCH]
    for is_ranged in (False, True):
        maneuvered += [each for each in largest if each.ranged == is_ranged][:MOST_MANEUVERED]
    for row in filter(None, map(character.maneuver, dict.fromkeys(e.maneuver for e in aimed))):
        if _is_a_hold(row):
            yield from (each for each in aimed if each.maneuver == row.id)
        elif _is_direct(row):
            for power in powers if row.id == "strike" else (e for e in powers if e in maneuvered):
                if not incompatibility(character, row, power):
                    yield from ways_to_use(power, plain_attack(power, row.id))


def plain_attack(power: AttackPower, maneuver: str = "strike") -> Attack:
    return Attack(ACTOR, TARGET, None if power is PUNCH else power.id, maneuver)


def _deeds(
    context: HeroContext, offers: Sequence[ActionOption], aimed: Sequence[Attack]
) -> Iterator[UsePower]:
    """Yields the powers that take time, but for those that only leave something to the GM."""
    character = context.tokens[ACTOR]
    for attack in aimed:
        power = character.power(attack.power or "")
        if isinstance(power, PlacedPower) and (power.blocks or stated_worth(power)):
            yield UsePower(ACTOR, power.id)
    for use in legal_commands(offers, UsePower, ANY_WALL):
        if not (use.on and not use.use and (power := character.power(use.power))):
            continue
        if isinstance(power, WallPower | SelfPower):  # their worth depends on the map or the roster
            yield use
        elif halves_for(power) and (after := after_success(context, use)):
            change = gain(character, after.tokens[ACTOR], after.fight.options)
            if change + stated_worth(power) > LEAST_GAIN:
                yield use


@lru_cache(maxsize=1024)
def repertoire(rules: HouseRules, actor: Essence) -> Repertoire:
    context = arena(rules, actor, actor if actor.holding else None)
    character, offers = context.tokens[ACTOR], legal_actions(context, ACTOR)
    aimed = legal_commands(offers, Attack, {"target": TARGET})
    helpful = {each.id for each in character.stats.aimed_attacks if each.is_helpful}
    attacks = list(_attacks(character, aimed))
    uses = ((each, character.power(each.power)) for each in legal_commands(offers, UsePower))
    return Repertoire(
        tuple(each for each in attacks if each.power not in helpful),
        tuple(each for each in attacks if each.power in helpful),
        tuple(
            use for use, power in uses if use.on and not use.use and power and not halves_for(power)
        ),
        tuple(_deeds(context, offers, aimed)),
        legal_commands(offers, Allocate),
    )


@lru_cache(maxsize=1024)
def useful_switches(rules: HouseRules, actor: Essence) -> tuple[Switch, ...]:
    """Returns the powers that take no time, do good and lock out no attack, best first."""
    found, own, context = [], repertoire(rules, actor), arena(rules, actor)
    before = context.tokens[ACTOR]
    for use in own.switches:
        if not ((power := before.power(use.power)) and (trial := after_success(context, use))):
            continue
        after = trial.tokens[ACTOR]
        if (score := gain(before, after, rules.value) + stated_worth(power)) > LEAST_GAIN:
            left = repertoire(rules, actor.with_state(after.at_phase_start().now)).attacks
            if set(left) >= set(own.attacks):
                end = 0 if power.reserve else power_cost(before.sheet, power, rules.value)
                found.append((score, Switch(power.id, power.title, end)))
    return tuple(switch for _, switch in sorted(found, reverse=True))
