"""Builds the attack buttons of the action menu, and the fields that adjust an attack."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfall_rules.board.features import display_name
from hexfall_rules.engine import guesses
from hexfall_rules.engine.view_helpers import command_to_json
from hexfall_rules.engine.views import ActionOption, Choice, Field
from hexfall_rules.hero.attacks import declare
from hexfall_rules.hero.attacks.damage_classes import (
    PUNCH,
    attack_dice_for,
    can_spread,
    power_for,
)
from hexfall_rules.hero.attacks.to_hit import incompatibility, maneuver_for
from hexfall_rules.hero.commands import Attack, AttackFields
from hexfall_rules.hero.endurance import str_cost
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.hit_locations import HIT_LOCATIONS
from hexfall_rules.hero.maneuver_rules import ManeuverRule
from hexfall_rules.hero.maneuvers import STANDARD, Maneuver
from hexfall_rules.hero.powers.model import AttackPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.views.buttons import terms_of
from hexfall_rules.hero.views.movement_range import modes_of
from hexfall_rules.hero.views.power_use_views import aim_fields, cost_text

ATTACKS_IN_VIEW = 4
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
    command = command_to_json(attack)
    if attack.target == attack.by:
        del command["target"]
    return ActionOption(label, command, detail, "hex" if at_hex else "thing", why_not, menu)


def attacks(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    for index, power in enumerate((*character.sheet.aimed_attacks, PUNCH)):
        attack = _attack(character, STRIKE, power)
        reach = " area" if power.area else " ranged" if power.ranged else ""
        detail = (
            f"{attack_dice_for(context, attack, STRIKE).text}{reach} "
            f"· {_cost(context, character, power)}"
        )
        menu = "Attacks" if index >= ATTACKS_IN_VIEW else ""
        yield _aimed(context, power.title, detail, menu, attack, at_hex=bool(power.area))


def guessed_attacks(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    """Yields the attacks on a hex. They are always offered, so that they reveal no unseen foe."""
    for power in (*character.sheet.aimed_attacks, PUNCH):
        if not power.area and not power.aims_with_ecv:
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
            return character.has("grabbing")
        if rule.targets_entangle:
            return is_anyone_entangled
        return rule.is_attack and not (rule.adds_dex or rule.throws_thing)

    rows = (row for row in character.sheet.known_maneuvers.values() if is_offered(row.rule))
    return sorted(rows, key=lambda row: row != STRIKE)


def maneuvers(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    """Yields a button for each maneuver, paired with the first attack that can be used with it."""
    for row in _worth_offering(context, character):
        powers = [*character.sheet.aimed_attacks]
        powers.insert(0 if row.martial or row.moving else len(powers), PUNCH)
        power = next((each for each in powers if not incompatibility(character, row, each)), None)
        if not power or row == STRIKE or row.rule.offsets_range:
            continue
        menu = "Martial arts" if row.martial else "Maneuvers"
        attack = _attack(character, row, power)
        if row.rule.targets_held and (held := context.fight.held_by(character.id)):
            attack = replace(attack, target=held.id)
        yield _aimed(
            context,
            row.title,
            terms_of(row, context.fight.options),
            "" if row.rule.targets_held else menu,
            attack,
            at_hex=bool(power.area) or row.rule.covers_hexes,
        )


def throwable_objects(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    near = (context.board.object_at(cell) for cell in character.figure.beside())
    names = {thing.id: f"the {display_name(thing)}" for thing in near if thing}
    if held := context.fight.held_by(character.id):
        names[held.id] = held.name
    for key, name in names.items():
        attack = _attack(character, STANDARD["hurl"], PUNCH, key)
        yield _aimed(context, f"Throw {name} at…", "STR dice", "Maneuvers", attack, at_hex=False)


def attack_fields(
    context: HeroContext, attack: AttackFields, maneuver: Maneuver
) -> Iterator[Field]:
    attacker, options = context.tokens[attack.by], context.fight.options
    power = power_for(context, attack, maneuver if maneuver.rule.throws_thing else STRIKE)
    rows = [
        row
        for row in _worth_offering(context, attacker)
        if not incompatibility(attacker, row, power)
    ]
    if maneuver in rows:
        choices = (Choice(row.id, f"{row.title}  {terms_of(row, options)}".strip()) for row in rows)
        yield Field("maneuver", "Maneuver", maneuver.id, tuple(choices))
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
    if power.meets_armor and not power.area and attack.target in context.tokens:
        locations = (
            Choice(key, f"{key.capitalize()}  {each.to_aim}") for key, each in HIT_LOCATIONS.items()
        )
        yield Field("location", "Aim at", attack.location, (Choice(None, "Anywhere"), *locations))
    yield from aim_fields(context, attack)
    if can_spread(power):
        yield Field("spread", "Spread (DC)", attack.spread, least=0)
    if power.modifiers.charges is None:
        yield Field("push", "Push (points)", attack.push, least=0)
    yield Field("modifier", "Other OCV", attack.modifier)
