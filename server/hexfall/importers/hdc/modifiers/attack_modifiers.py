"""Imports the modifiers that change an attack's damage, its range, or whom it can hit."""

import math
import re
from typing import Any

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item
from hexfall.importers.hdc.kinds.compounds import METRES_PER_HEX
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.placed_power import PlacedPower

_FLAGS = {
    "PERSONALIMMUNITY": "personal_immunity",
    "STUNONLY": "stun_only",
    "NOKB": "no_knockback",
    "DOESKB": "does_knockback",
    "AFFECTSDESOLID": "affects_desolid",
    "HALFRANGEMODIFIER": "half_range_modifier",
    "LOS": "line_of_sight",
    "INDIRECT": "indirect",
    "CONTINUOUS": "continuous",
    "DAMAGESHIELD": "damage_shield",
    "TRIGGER": "trigger",
    "CANNOTUSETARGETING": "no_aimed_shots",
}
_DAMAGE_FLAGS = {"REDUCEDPENETRATION": "reduced_penetration", "DOESBODY": "does_body"}
_AREA_ADDERS = {"SELECTIVETARGET": "selective", "NONSELECTIVETARGET": "nonselective"}
_MULTIPLIERS = {"INCREASEDSTUNMULTIPLIER": 1, "DECREASEDSTUNMULTIPLIER": -1}
_DISTANCE = re.compile(r"""(?<![\d.,])(\d{1,4}) ?("|m\b|met|inch|hex)""", re.IGNORECASE)
_MAX_LEVELS = 20


def attack_modifiers(item: Item, draft: SheetDraft, effect: type[AttackPower]) -> dict[str, Any]:
    flags = _FLAGS | _DAMAGE_FLAGS if effect.does_damage else _FLAGS
    modifiers: dict[str, Any] = {key: bool(item.use(xmlid)) for xmlid, key in flags.items()}
    modifiers["standard_effect"] = item.says("USESTANDARDEFFECT", "yes")
    modifiers["based_on_ecv"] = bool(item.use("BOECV"))
    if effect.can_be_cumulative and (cumulative := item.use("CUMULATIVE")):
        modifiers["cumulative"] = (
            min(cumulative.levels + 1, _MAX_LEVELS) if cumulative.levels else True
        )
    if further := item.use("INCREASEDMAXRANGE"):
        modifiers["increased_range"] = min(max(1, further.levels), _MAX_LEVELS)
    if is_surface_shield(item):
        area = item.use("AOE")
        item.used.update(n for n in (area.adders if area else ()) if n.xmlid == "DAMAGESHIELD")
        modifiers["damage_shield"] = True
    if effect.is_mental:
        modifiers["normal_range"] = bool(item.use("NORMALRANGE"))
        item.use("TELEPATHIC")  # no rule makes an order be spoken
    if effect.is_killing:
        changes = ((item.use(xmlid), sign) for xmlid, sign in _MULTIPLIERS.items())
        modifiers["stun_multiplier"] = sum(sign * max(1, n.levels) for n, sign in changes if n)
    if area := item.modifier("AOE", "EXPLOSION"):
        for adder in (each for each in area.adders if each.xmlid in _AREA_ADDERS):
            item.used.add(adder)
            modifiers[_AREA_ADDERS[adder.xmlid]] = True
    return modifiers | {
        "range": _limited_range(item, draft.edition),
        "linked": _leader(item, draft),
    }


def is_surface_shield(item: Item) -> bool:
    """Whether it is 6th Edition's Damage Shield: a constant Surface area, on its owner."""
    if not (area := item.modifier("AOE")) or area.option != "SURFACE":
        return False
    is_on_owner = item.modifier("NORANGE") or item.xmlid in ("HKA", "HANDTOHANDATTACK")
    return bool(area.adder("DAMAGESHIELD") or (is_on_owner and item.modifier("CONTINUOUS")))


def placed_modifiers(item: Item, draft: SheetDraft) -> dict[str, Any]:
    """Returns the attack modifiers that Darkness and the like have a rule for."""
    flags = (_FLAGS | {"NORANGEMODIFIER": "no_range_modifier"}).items()
    taken = {key: bool(item.use(xmlid)) for xmlid, key in flags if key in PlacedPower.also_takes}
    return taken | {"range": _limited_range(item, draft.edition)}


def is_against_mental_defense(item: Item) -> bool:
    based_on_ecv = item.modifier("BOECV")
    return based_on_ecv is not None and based_on_ecv.option == "MENTAL"


def entangle_extras(item: Item, caveats: list[str]) -> dict[str, int]:
    """Returns an Entangle's extra BODY dice and DEF. One DEF stands for both PD and ED."""
    body, both, pd, ed = (
        adder.levels if (adder := item.use(f"ADDITIONAL{name}")) else 0
        for name in ("BODY", "DEF", "PD", "ED")
    )
    if pd != ed:
        caveats.append(f"that it has {pd} more PD and {ed} more ED")
    return {"extra_body": body, "extra_def": both + pd}


def _limited_range(item: Item, edition: Edition) -> int | None:
    """Returns a Limited Range in the edition's unit, if its words give a distance."""
    if not (limit := item.modifier("LIMITEDRANGE")):
        return None
    if not (found := _DISTANCE.search(limit.phrase)):
        return None
    item.used.add(limit)
    is_in_metres = found[2].lower().startswith("m")
    metres = int(found[1]) * (1 if is_in_metres else METRES_PER_HEX)
    return math.ceil(metres * edition.units_per_hex / METRES_PER_HEX)


def _leader(item: Item, draft: SheetDraft) -> str:
    """Returns the id of the attack to which this one is linked, if that is on the sheet."""
    if item.modifier("DAMAGESHIELD", "TRIGGER") or is_surface_shield(item):
        return ""
    if not ((link := item.modifier("LINKED")) and (wanted := link.text("LINKED_ID"))):
        return ""
    if leader := draft.leaders.get(wanted, ""):
        item.used.add(link)
    return leader
