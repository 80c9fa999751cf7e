"""Writes up a power or a maneuver as a printed sheet does, from what it says of itself."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from hexfall_rules.hero.actions.markers import changes_text
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.labels import LABELS
from hexfall_rules.hero.maneuver_rules import Effect
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.area_sizes import implied_area_size
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.modifiers import MODIFIERS
from hexfall_rules.hero.powers.movement_power import MovementPower
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.powers.wording import modifier_name
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.values import fields_of

_QUARTERS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}
_ALWAYS = ("affects", "vs")
"""The fields that are printed even at their defaults."""
_RARE_FIELDS = ("reserve", "against", "effect")
_TOLD_WITH_THE_ATTACK = ("dice", "ranged", "vs", "adds_str")


def signed(value: Fraction) -> str:
    """
    >>> [signed(Fraction(n, 4)) for n in (0, 2, -5, 8)], signed(Fraction(1, 10))
    (['+0', '+½', '−1¼', '+2'], '+0.1')
    """
    whole, part = divmod(abs(value), 1)
    size = f"{whole or ''}{_QUARTERS[part]}" if part in _QUARTERS else f"{float(abs(value)):g}"
    return f"{'−' if value < 0 else '+'}{size}"


def in_words(key: str) -> str:
    """Returns a field's or a choice's name as a sheet prints it."""
    return LABELS.get(f"powers.{key}") or LABELS.get(key) or key.replace("_", " ").capitalize()


def power_write_up(sheet: Sheet, power: Power, edition: Edition) -> str:
    """Returns the effect, the advantages, the Active Points and then the limitations."""
    modifiers = list(_modifiers(sheet, power))
    advantages = [f"{name} ({signed(value)})" for name, value in modifiers if value >= 0]
    limitations = [f"{name} ({signed(value)})" for name, value in modifiers if value < 0]
    bought = ", ".join((_effect(power, edition), *_details(sheet, power, edition), *advantages))
    active = power.price(sheet.priced_by).active
    points = f"{bought} ({active} Active Point{'' if active == 1 else 's'})"
    return "; ".join(filter(None, (points, ", ".join(limitations))))


def _effect(power: Power, edition: Edition) -> str:
    label = power.label_in(edition)
    if "dice" not in power.editable or not power.dice:
        return label
    is_damage = isinstance(power, AttackPower) and power.does_damage
    name = f"{label} Attack" if is_damage and " " not in label else label
    return f"{name} {power.formula}"


def _details(sheet: Sheet, power: Power, edition: Edition) -> Iterator[str]:
    is_attack = isinstance(power, AttackPower)
    priced = [key for key, value in power.implied_values(sheet.priced_by).items() if value]
    for field in fields_of(type(power)):
        key, value = field.encode_name, getattr(power, field.name)
        is_told = key == "dice" or (is_attack and key in _TOLD_WITH_THE_ATTACK)
        is_usual = value == field.default and isinstance(value, str | bool) and key not in _ALWAYS
        is_shown = key in power.editable or key in _RARE_FIELDS
        if is_shown and value and not (is_told or is_usual or key in priced):
            yield _field_in_words(sheet, power, key, value)
    if isinstance(power, AttackPower):
        if power.adds_str:
            yield "STR adds"
        if power.defense and (power.does_damage or power.vs):
            yield f"against {in_words(power.defense)}"
        if reach := power.greatest_range(edition, sheet.priced_by):
            yield f"range {edition.distance(reach)}"
        elif power.ranged:
            yield "line of sight"


def _field_in_words(sheet: Sheet, power: Power, key: str, value: object) -> str:
    match key, value:
        case "end", _:
            return f"{value} END"
        case "reserve", str(reserve_id):
            return f"END from {reserve.title if (reserve := sheet.power(reserve_id)) else value}"
        case "against", str(kind) if kind in EFFECTS and isinstance(power, AttackPower):
            return f"only on {EFFECTS[kind].label}"
        case "radius", int(length):
            return f"{sheet.played_by.length(length)} radius"
        case "levels", int(length) if isinstance(power, MovementPower):
            return sheet.played_by.length(sheet.priced_by.to_sheet(length))
        case "length" | "height", int(metres):
            return f"{metres}m {'long' if key == 'length' else 'high'}"
        case "reach", int(hexes):
            return f"only within {sheet.played_by.distance(hexes)}"
        case "levels", int(count):
            return f"{count} level{'' if count == 1 else 's'}"
        case "affects", str(affected):
            return f"affects {_amount(affected)}"
        case "covers", str(names):
            return f"with {names}"
        case "effect", str(effect):
            return effect
        case "changes", dict(changes):
            return changes_text(changes)
    return _with_amount(in_words(key), value)


def _modifiers(sheet: Sheet, power: Power) -> Iterator[tuple[str, Fraction]]:
    bought = power.modifiers.bought
    for key, value in power.modifier_values(sheet.priced_by).items():
        if key in bought:
            parts = (each for each in bought if MODIFIERS[each].part_of == key)
            names = (_modifier_name(sheet, power, each, bought[each]) for each in (key, *parts))
            yield ", ".join(names), value
        elif key == "ranged":
            yield "Ranged" if isinstance(power, AttackPower) and power.ranged else "No Range", value
        elif value:  # it follows from one of the effect's own fields
            name = MODIFIERS[key].title if key in MODIFIERS else in_words(key)
            amount = getattr(power, key, True)
            yield _with_amount(name, amount), value
    for other in power.modifiers.other:
        yield other.name, Fraction(other.value)


def _modifier_name(sheet: Sheet, power: Power, key: str, amount: object) -> str:
    """Adds what only the sheet can say: an area's implied size, and a linked power's name."""
    match key, amount:
        case "area", str(shape):
            size = sheet.played_by.distance(implied_area_size(power, sheet.priced_by))
            is_explosion = shape == "explosion"
            return (
                f"Explosion, {size} radius" if is_explosion else f"Area of Effect, {size} {shape}"
            )
        case "linked", str(other) if leader := sheet.power(other):
            return f"{MODIFIERS[key].title} {leader.title}"
    return modifier_name(key, amount, sheet.played_by)


def _with_amount(name: str, amount: object) -> str:
    return name if amount is True else f"{name} {_amount(amount)}".strip()


def _amount(amount: object) -> str:
    match amount:
        case str():
            return LABELS.get(amount) or amount.replace("_", " ")
        case tuple() | list():
            return " and ".join(map(_amount, amount))
        case dict():
            return ", ".join(_with_amount(in_words(str(key)), n) for key, n in amount.items())
        case Struct():
            parts = (
                (each.encode_name, getattr(amount, each.name)) for each in fields_of(type(amount))
            )
            return _amount({key: value for key, value in parts if value})
    return f"{amount:g}" if isinstance(amount, float) else str(amount)


def maneuver_effect(maneuver: Maneuver) -> Iterator[str]:
    """Yields what a maneuver does, apart from its CVs and its dice."""
    if effect := _MANEUVER_EFFECTS.get(maneuver.effect):
        yield effect
    if maneuver.strength:
        yield f"+{maneuver.strength} STR"
    if maneuver.velocity:
        yield f"+v/{maneuver.velocity}"
    if maneuver.moving and maneuver.rule.rebounds:
        yield "you take part of the damage"
    if maneuver.falls:
        yield "both fall" if maneuver.falls == "both" else "the target falls"
    if maneuver.needs == "ranged":
        yield "at range"


EFFECTS_WITH_DICE: tuple[Effect, ...] = ("strike", "haymaker", "squeeze", "throw", "fell", "slam")
"""The effects of the maneuvers whose dice a sheet prints."""
_MANEUVER_EFFECTS: dict[Effect, str] = {
    "block": "block, abort",
    "blaze": "any number of shots, each hitting on a 3",
    "brace": "only against the range modifier",
    "club": "a killing weapon does normal damage",
    "cover": "the hit is kept until you fire",
    "disarm": "disarm, STR against STR",
    "dive": "DEX roll to leave the hex, abort",
    "dodge": "against all attacks, abort",
    "escape": "STR against a Grab or an Entangle",
    "free": "attack the Entangle itself",
    "grab": "grab, then squeeze or throw",
    "guard": "deflect a ranged attack on you or an ally, abort",
    "haste": "act sooner",
    "haymaker": "lands at the end of the next Segment",
    "hurl": "throw an object",
    "pull": "half BODY, -1 OCV for each 5 DC",
    "roll_with": "half damage, abort",
    "series": "several attacks, -2 OCV for each after the first",
    "set": "aim at one target",
    "shield": "block, even a ranged attack, abort",
    "shove": "push the target back 1m for each 5 STR",
    "slam": "whoever is held",
    "snap": "step out of cover, fire and step back",
    "squeeze": "whoever is held",
    "strafe": "a ranged attack in the course of a move",
    "suppress": "attack whoever enters the hexes",
    "throw": "whoever is held",
}
