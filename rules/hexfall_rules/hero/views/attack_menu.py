"""Builds the attack buttons of the action menu, and the fields that adjust an attack."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import get_args

from msgspec.structs import replace

from hexfall_rules.board.features import display_name
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine import guesses
from hexfall_rules.engine.view_helpers import command_to_json
from hexfall_rules.engine.views import ActionOption, Choice, Field
from hexfall_rules.hero.active_effects import Adjustable
from hexfall_rules.hero.attacks import declare, foci, linked
from hexfall_rules.hero.attacks.damage_classes import (
    PUNCH,
    attack_dice_for,
    can_spread,
    power_for,
)
from hexfall_rules.hero.attacks.to_hit import incompatibility, maneuver_for
from hexfall_rules.hero.commands import Attack, AttackFields
from hexfall_rules.hero.defenses.hit_locations import HIT_LOCATIONS
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.maneuver_rules import ManeuverRule
from hexfall_rules.hero.maneuvers import STANDARD, Maneuver
from hexfall_rules.hero.powers.adjustment import Adjustment, value_title
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.other import ManualPower
from hexfall_rules.hero.powers.manual_attack import ManualAttack
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents.maneuver_limits import open_targets
from hexfall_rules.hero.usage.endurance import str_cost
from hexfall_rules.hero.usage.power_use import require_usable
from hexfall_rules.hero.views import talent_menu
from hexfall_rules.hero.views.adjustment_preview import power_field
from hexfall_rules.hero.views.buttons import terms_of
from hexfall_rules.hero.views.movement_range import modes_of
from hexfall_rules.hero.views.power_use_views import aim_fields, cost_text

ATTACKS_IN_VIEW = 4
MAX_MISSILES = 20
STRIKE = STANDARD["strike"]


def _attack(
    character: Character, maneuver: Maneuver, power: AttackPower, thing: str | None = None
) -> Attack:
    """Returns an attack command, with the attacker as a placeholder for its target."""
    power_id = None if power is PUNCH else power.id
    return Attack(character.id, character.id, power_id, maneuver.id, thing=thing)


def _aimed(
    context: HeroContext, label: str, detail: str, menu: str, attack: Attack, at_hex: bool
) -> ActionOption:
    why_not = context.refusal_reason(declare.require_phase, attack, maneuver_for(context, attack))
    attacker = context.tokens[attack.by]
    if not why_not and (power := attacker.power(attack.power or "")):
        why_not = context.refusal_reason(require_usable, attacker, power)
    command = command_to_json(attack)
    if attack.target == attack.by:
        del command["target"]
    return ActionOption(label, command, detail, "hex" if at_hex else "thing", why_not, menu)


def attacks(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    powers = (*character.stats.aimed_attacks, PUNCH)
    # Triggers and helpful powers go last, so that a click on a foe tries a plain attack first.
    in_order = sorted(powers, key=lambda each: (each.is_helpful, each.modifiers.trigger))
    for index, power in enumerate(in_order):
        attack = _attack(character, STRIKE, power)
        reach = " area" if power.area else " ranged" if power.ranged else ""
        if power.modifiers.trigger:
            reach = " Trigger"
        elif isinstance(power, Adjustment) and power.affects in get_args(Adjustable):
            reach = f" {value_title(power.affects)}{reach}"
        detail = (
            f"{attack_dice_for(context, attack, STRIKE).text}{reach} "
            f"· {_cost(context, character, power)}"
        )
        menu = "Attacks" if index >= ATTACKS_IN_VIEW else ""
        at_hex = bool(power.area) or power.modifiers.trigger
        offer = _aimed(context, power.title, detail, menu, attack, at_hex)
        yield replace(offer, is_helpful=power.is_helpful)
    for other in character.sheet.powers:
        if isinstance(other, ManualPower):
            attack = _attack(character, STRIKE, aimed := ManualAttack.of(other))
            detail = " · ".join(filter(None, (other.dice, _cost(context, character, aimed))))
            yield _aimed(context, f"Aim {other.title}", detail, "Powers", attack, at_hex=False)


def guessed_attacks(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    """Yields the attacks on a hex. They are always offered, so that they reveal no unseen foe."""
    for power in (*character.stats.aimed_attacks, PUNCH):
        if not (power.area or power.modifiers.trigger or power.aims_with_ecv or power.is_helpful):
            attack = _attack(character, STRIKE, power)
            detail = "OCV 0" if power.ranged else "half OCV"
            label = guesses.label(power.title)
            yield _aimed(context, label, detail, guesses.MENU, attack, at_hex=True)


def _cost(context: HeroContext, character: Character, power: AttackPower) -> str:
    strength = str_cost(character.at_phase_start(), context.fight.options) if power.adds_str else 0
    return cost_text(context, character, power, power.modifiers.autofire, strength)


def _worth_offering(context: HeroContext, character: Character) -> list[Maneuver]:
    """Returns the maneuvers that are aimed, and have something to be aimed at."""
    is_anyone_entangled = any(other.now.entangle for other in context.tokens.values())

    def is_offered(rule: ManeuverRule) -> bool:
        if rule.targets_held:
            return any(other.is_held_by(character) for other in context.tokens.values())
        if rule.targets_entangle:
            return is_anyone_entangled
        return rule.is_attack and not (rule.adds_dex or rule.throws_thing)

    rows = (row for row in character.sheet.known_maneuvers.values() if is_offered(row.rule))
    rows = (row for row in rows if not row.follows or open_targets(context, character, row))
    return sorted(rows, key=lambda row: row != STRIKE)


def maneuvers(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    """Yields a button for each maneuver, paired with the first attack that can be used with it."""
    armed = [each for each in character.stats.aimed_attacks if not each.is_helpful]
    unusable = [each for each in armed if context.refusal_reason(require_usable, character, each)]
    usable = [each for each in armed if each not in unusable and not each.modifiers.trigger]
    for row in _worth_offering(context, character):
        if (row.rule.needs or row.needs) == "strength":
            yield from _with_each_strength(context, character, row)
            continue
        powers = [*usable, *unusable]
        powers.insert(0 if row.martial or row.moving else len(usable), PUNCH)
        power = next((each for each in powers if not incompatibility(character, row, each)), None)
        if not power or row == STRIKE or row.rule.offsets_range:
            continue
        menu = "Martial arts" if row.martial else "Maneuvers"
        attack = _attack(character, row, power)
        terms, at_hex = terms_of(row, context.fight.options), row.rule.covers_hexes
        yield _aimed(context, row.title, terms, menu, attack, at_hex or bool(power.area))


def _with_each_strength(
    context: HeroContext, character: Character, row: Maneuver
) -> Iterator[ActionOption]:
    """Yields a button of a maneuver made with STR alone, for its owner's and each Telekinesis."""
    for power in (PUNCH, *_telekinetic(character)):
        attack = _attack(character, row, power)
        menu = "Martial arts" if row.martial else "Maneuvers"
        held = context.fight.held_by(character.id, attack.power)
        if incompatibility(character, row, power) or (row.rule.targets_held and not held):
            continue
        if row.on_held.rule.targets_held and held:
            attack, menu = replace(attack, target=held.id), ""
        label, terms = row.title, terms_of(row, context.fight.options)
        if attack.power:
            label, terms = f"{label} ({power.title})", f"STR {power.own_strength}"
        yield _aimed(context, label, terms, menu, attack, at_hex=False)


def _telekinetic(character: Character) -> list[AttackPower]:
    return [power for power in character.stats.attacks if power.own_strength is not None]


def throwable_objects(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    near = (
        context.board.object_at(
            cell, level_beside(context.board, cell, character.figure.feet(context.board))
        )
        for cell in character.figure.beside()
    )
    names = {thing.id: f"the {display_name(thing)}" for thing in near if thing}
    if held := context.fight.held_by(character.id):
        names[held.id] = held.name
    for key, name in names.items():
        attack = _attack(character, STANDARD["hurl"], PUNCH, key)
        yield _aimed(context, f"Throw {name} at…", "STR dice", "Maneuvers", attack, at_hex=False)
    for power in _telekinetic(character):
        if thing := next(_missiles(context, character, power), None):
            attack = _attack(character, STANDARD["hurl"], power, thing.value)
            label, detail = f"Throw something ({power.title})", f"STR {power.own_strength}"
            yield _aimed(context, label, detail, "Maneuvers", attack, at_hex=False)


def _missiles(context: HeroContext, character: Character, power: AttackPower) -> Iterator[Choice]:
    """Yields what Telekinesis might throw: whoever it holds, and then the nearest objects."""
    if held := context.fight.held_by(character.id, power.id):
        yield Choice(held.id, held.name)
    whole = (thing for thing in context.board.objects.values() if not thing.broken)
    for thing in nsmallest(MAX_MISSILES, whole, key=lambda each: character.at.steps_to(each.at)):
        distance = context.fight.edition.distance(character.at.steps_to(thing.at))
        yield Choice(thing.id, f"The {display_name(thing)}, {distance} away")


def leading_fields(
    context: HeroContext, attack: AttackFields, maneuver: Maneuver
) -> Iterator[Field]:
    """Yields the fields that an attack cannot do without, which are always in view."""
    power = power_for(context, attack, maneuver)
    if isinstance(power, MentalPower):
        levels = (Choice(n, f"+{n}  {text}") for n, text in power.effect_levels.items())
        yield Field("level", "Level", attack.level, tuple(levels))
        if power.text_label:
            yield Field("text", power.text_label, attack.text)
    elif maneuver.rule.throws_thing and power.own_strength is not None:
        missiles = tuple(_missiles(context, context.tokens[attack.by], power))
        yield Field("thing", "Throw", attack.thing, missiles)


def _focus_field(context: HeroContext, attack: AttackFields, maneuver: Maneuver) -> Iterator[Field]:
    """Yields the choice of what a Grab or a Disarm goes for."""
    target = context.tokens.get(attack.target) if isinstance(attack.target, str) else None
    if not (target and maneuver.rule.can_take_a_focus):
        return
    groups = foci.in_hand(target) if context.knowledge.knows_sheet(target.id) else []
    named = [Choice(each.id, each.modifiers.focus_name or each.title) for each, *_ in groups]
    if maneuver.rule.holds:
        choices = (Choice(None, "Them"), Choice(foci.ANY_FOCUS, "What they hold"), *named)
        yield Field("power", "Grab", attack.target_power, choices)
    elif len(named) > 1:
        yield Field("power", "Disarm of", attack.target_power, (Choice(None, "The first"), *named))


def attack_fields(
    context: HeroContext, attack: AttackFields, maneuver: Maneuver
) -> Iterator[Field]:
    attacker, options = context.tokens[attack.by], context.fight.options
    power = power_for(context, attack, maneuver if maneuver.rule.throws_thing else STRIKE)
    yield from power_field(context, attack, power)
    rows = [
        row
        for row in _worth_offering(context, attacker)
        if not incompatibility(attacker, row, power)
    ]
    if maneuver in rows and not (power.is_helpful and maneuver == STRIKE):
        choices = (Choice(row.id, f"{row.title}  {terms_of(row, options)}".strip()) for row in rows)
        yield Field("maneuver", "Maneuver", maneuver.id, tuple(choices))
    yield from _focus_field(context, attack, maneuver)
    if maneuver.moving:
        modes = [mode for mode in modes_of(attacker) if mode != "teleportation"] or ["running"]
        ways = tuple(Choice(mode, mode.capitalize()) for mode in modes)
        yield Field("mode", "By", attack.mode or modes[0], ways)
    if maneuver.rule.is_series:
        yield Field("shots", "Attacks", attack.shots or 2, least=1)
    elif maneuver.rule.is_wild:
        yield Field("shots", "Shots", attack.shots or 2, least=1)
    elif power.modifiers.autofire > 1:
        yield Field("shots", "Shots", attack.shots or power.modifiers.autofire, least=1)
    can_be_aimed = power.meets_armor and not (power.area or power.modifiers.no_aimed_shots)
    if can_be_aimed and attack.target in context.tokens:
        locations = (
            Choice(key, f"{key.capitalize()}  {each.to_aim}") for key, each in HIT_LOCATIONS.items()
        )
        yield Field("location", "Aim at", attack.location, (Choice(None, "Anywhere"), *locations))
    yield from aim_fields(context, attack)
    yield from talent_menu.aim_fields(context, attack, power)
    others = [each for each in attacker.stats.aimed_attacks if linked.can_join(power, each)]
    if others and maneuver.rule.does_damage:
        choices = (Choice((each.id,), each.title) for each in others)
        every = [Choice(tuple(each.id for each in others), "All")] if len(others) > 1 else []
        yield Field(
            "together", "Together with", attack.together, (Choice((), "Nothing"), *choices, *every)
        )
    if can_spread(power):
        yield Field("spread", "Spread (DC)", attack.spread, least=0)
    if power.modifiers.charges is None:
        yield Field("push", "Push (points)", attack.push, least=0)
    yield Field("modifier", "Other OCV", attack.modifier)
