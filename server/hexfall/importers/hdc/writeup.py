"""Describes an item as a printed sheet would."""

import re
from contextlib import suppress

from hexfall.importers.hdc.catalogue import POWERS
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.prices.pricing import DEFENSE_LEVELS, Pricer
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.formula import MAX_DICE, Formula

PIPS = ("PLUSONEPIP", "PLUSONEHALFDIE", "MINUSONEPIP")
STR_PER_DC = 5
_PLACEHOLDER = re.compile(r"\[([A-Za-z]+)\]")
KILOGRAMS_PER_POUND = 0.45359237
_ABSORPTION_HAS_DICE = ByEdition(True, False)
_DEFENSES = ("PD", "ED", "Mental Defense", "Power Defense", "Flash Defense")


def dice_of(item: Item) -> Formula:
    """Returns an item's dice, from its levels.

    Its cost is no guide, since an adder may cancel it.
    """
    pip, half, less = (bool(item.use(xmlid)) for xmlid in PIPS)
    formula = Formula(item.levels + less, half, pip - less)
    if item.levels < 0 or formula.faces > MAX_DICE:
        raise NotAutomated(f"a roll is 0 to {MAX_DICE} dice")
    return formula


def has_dice(item: Item, edition: Edition) -> bool:
    is_points = item.xmlid == "ABSORPTION" and not edition.pick(_ABSORPTION_HAS_DICE)
    return item.xmlid in POWERS and POWERS[item.xmlid].unit == "d6" and not is_points


def write_up(item: Item, pricer: Pricer) -> str:
    try:
        amount = _amount(item, pricer.edition)
    except NotAutomated:
        amount = item.text("LEVELS")
    what = " ".join(filter(None, (item.alias or item.name, amount)))
    details = [item.text("OPTION_ALIAS"), item.text("INPUT")]
    if item.element.tag == "MANEUVER":
        details += (f"{key} {item.text(key)}" for key in ("OCV", "DCV", "DC") if item.text(key))
        details += [without_placeholders(effect_of(item), item, pricer.edition)]
    details += (each.phrase for each in item.adders if each.xmlid not in PIPS)
    details += (each.phrase for each in item.modifiers)
    parts = [", ".join(filter(None, (what, *details)))]
    with suppress(NotAutomated):
        parts += _figures(item, pricer)
    if item.group and item.group.name != item.name:
        parts.append(f"Part of {item.group.name}")
    return " ".join([*(f"{part.rstrip('.')}." for part in parts), item.notes]).strip()


def effect_of(maneuver: Item) -> str:
    armed = maneuver.text("WEAPONEFFECT") if maneuver.says("USEWEAPON", "yes") else ""
    return armed or maneuver.text("EFFECT")


def without_placeholders(text: str, maneuver: Item, edition: Edition) -> str:
    """Returns a maneuver's effect with its Damage Classes in place of `[NORMALDC]` and the like."""
    try:
        classes = max(0, min(maneuver.whole("DC"), MAX_DICE))
    except NotAutomated:
        classes = 0
    killing = classes // 2 if edition.halves_maneuver_dcs_on_killing else classes
    added = f"+{classes} DC" if classes else ""
    strength = "" if maneuver.says("ADDSTR", "no") else "STR"
    words = {
        "NORMALDC": " +".join(filter(None, (strength, f"{classes}d6" if classes else ""))),
        "NNDDC": f"{Formula(classes // 2, classes % 2 == 1)} NND",
        "KILLINGDC": f"{Formula.killing(killing)} killing",
        "WEAPONKILLINGDC": f"weapon +{killing} killing DC",
        "FLASHDC": f"Flash {classes}d6",
        "STRDC": f"+{STR_PER_DC * classes} STR" if classes else "STR",
    }
    filled = _PLACEHOLDER.sub(lambda found: words.get(found[1].upper(), added), text)
    return " ".join(filled.split()).replace(" ,", ",").strip(", ")


def _amount(item: Item, edition: Edition) -> str:
    if has_dice(item, edition):
        return str(dice_of(item))
    defenses = zip(map(item.whole, DEFENSE_LEVELS), _DEFENSES, strict=True)
    if said := "/".join(f"{points} {name}" for points, name in defenses if points):
        return said
    if not item.levels or str(item.levels) in item.alias:
        return ""
    unit = POWERS[item.xmlid].unit if item.xmlid in POWERS else ""
    if unit == "distance":
        return f"{item.levels}{edition.unit}"
    return f"{item.levels} STR" if unit == "STR" else f"{item.levels:+}"


def _figures(item: Item, pricer: Pricer) -> list[str]:
    figures = []
    if (
        item.xmlid in POWERS
        and not item.is_overloaded
        and (points := pricer.price(item).undiscounted)
    ):
        figures.append(f"{points} Active Points")
    if (quantity := item.whole("QUANTITY")) > 1:
        figures.append(f"Quantity {quantity}")
    if pounds := item.number("WEIGHT"):
        figures.append(f"{round(pounds * KILOGRAMS_PER_POUND, 2):g} kg")
    return figures
