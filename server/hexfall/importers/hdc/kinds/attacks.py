"""Imports attack powers, with the advantages and limitations that the rules support."""

import re
from typing import Any

from hexfall.importers.hdc.catalogue import POWERS, Row
from hexfall.importers.hdc.draft import SheetDraft, slug
from hexfall.importers.hdc.items import CUSTOM, Item, Node
from hexfall.importers.hdc.kinds import adjustment_powers, compounds
from hexfall.importers.hdc.kinds.life_support import hazard_named
from hexfall.importers.hdc.kinds.senses import groups_of
from hexfall.importers.hdc.modifiers.attack_modifiers import (
    attack_modifiers,
    entangle_extras,
    is_against_mental_defense,
    is_surface_shield,
)
from hexfall.importers.hdc.modifiers.sixth_edition_modifiers import sixth_edition_modifiers
from hexfall.importers.hdc.modifiers.use_modifiers import count_of
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall.importers.hdc.writeup import dice_of
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.adjustment import EffectRollAttack
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.modifiers import MAX_AREA_SIZE, MAX_FURTHER_HEXES, size_by_points
from hexfall_rules.hero.powers.registry import ATTACK_KINDS

_LEVELLED = {"ARMORPIERCING": "armor_piercing", "PENETRATING": "penetrating"}
_FLAGS = {"NORANGEMODIFIER": "no_range_modifier", "BEAM": "beam"}
_SPECIAL_DEFENSE = re.compile(r"\b(mental|power|flash) def", re.IGNORECASE)
_FORCE_FIELD = re.compile(r"(?:defense is )?(?:an?y? )?force ?fields?", re.IGNORECASE)
_USUAL_FADE = {"radius": 1, "cone": 2, "line": 3}
_SAME_EFFECT = {"heat": "fire", "cold": "ice", "electrical": "electricity", "sound": "sonic"}


def attack(item: Item, draft: SheetDraft) -> None:
    row, caveats = POWERS[item.xmlid], list[str]()
    if item.modifier("REGENEXTRATIME"):
        adjustment_powers.regeneration(item, draft)
        return
    usual = adjustment_powers.effect_of(item, ATTACK_KINDS[str(row.attack)])
    effect, fields = _effect(item, usual, caveats)
    fields |= _reach(item, row, usual, draft.edition)
    modifiers = (
        _str_minimum_modifier(item, caveats)
        | _advantages(item)
        | _area_modifiers(item, draft, caveats)
    )
    modifiers |= attack_modifiers(item, draft, effect) | sixth_edition_modifiers(item, effect)
    modifiers |= adjustment_powers.modifiers_of(item, effect)
    if "groups" in effect.__struct_fields__:
        fields["groups"] = groups_of(item)
    if "extra_def" in effect.__struct_fields__:
        fields |= entangle_extras(item, caveats)
        fields |= _vulnerability(item)
    fields |= {"str": item.levels} if row.unit == "STR" else {"dice": str(dice_of(item))}
    item.use("HANDTOHANDATTACK")
    modifiers |= _throwing(item, fields["ranged"])
    if not fields["ranged"]:
        modifiers["extra_reach"] = compounds.extra_reach(item, draft)
    modifiers["linked"] = modifiers["linked"] or compounds.leader_of(item, draft, effect, fields)
    power = add_power(
        effect,
        item,
        draft,
        modifiers,
        **fields,
        weapon=_is_weapon(item),
        effect=effect_word(item.text("SFX").partition("/")[0]),
    )
    draft.list_as_equipment(item)
    if item.compound:
        draft.first_attacks.setdefault(item.compound, power)
    charges = power.modifiers.charges
    cost = f"{end_of(item, draft)} END" if charges is None else f"{charges} charges"
    kind = power.dice_word or power.kind
    draft.report_automated(item, f"{power.dice} {kind} attack, {cost}", *caveats)


def _throwing(item: Item, is_ranged: bool) -> dict[str, bool]:
    if is_ranged:
        return {"range_by_str": bool(item.use("RANGEBASEDONSTR"))}
    given = item.modifier("RANGED")
    return {"thrown": bool(given and given.option == "RANGEBASEDONSTR" and item.use("RANGED"))}


def _vulnerability(entangle: Item) -> dict[str, str]:
    """Returns the special effect to which an Entangle is Vulnerable, if the file names one."""
    weakness = entangle.modifier("VULNERABLE")
    if not weakness or not (named := weakness.text("INPUT") or weakness.text("COMMENTS")):
        return {}
    entangle.used.add(weakness)
    return {"vulnerable_to": effect_word(named)}


def _advantages(item: Item) -> dict[str, Any]:
    modifiers: dict[str, Any] = {key: bool(item.use(xmlid)) for xmlid, key in _FLAGS.items()}
    for xmlid, key in _LEVELLED.items():
        if modifier := item.use(xmlid):
            modifiers[key] = modifier.levels if modifier.levels > 1 else True
    if more := item.use("DOUBLEKB"):
        is_doubled = more.option != "ONEANDAHALFTIMES"
        modifiers["double_knockback" if is_doubled else "more_knockback"] = True
    if autofire := item.use("AUTOFIRE"):
        _use_adder(item, autofire, "ODDPOWER")
        modifiers["autofire"] = (count_of(autofire) or 5) << _doublings(item, autofire, "DOUBLE")
    return modifiers


def affects_sight(item: Item) -> bool:
    senses = ("", "SIGHTGROUP", "NORMALSIGHT")
    return item.option in senses or bool(item.use(*senses[1:]))


def effect_word(text: str) -> str:
    """Normalises a special effect's name, so that attacks and Vulnerabilities can be matched."""
    key = slug(text)
    return "" if key == "default" else _SAME_EFFECT.get(key, key)


def _effect(
    item: Item, usual: type[AttackPower], caveats: list[str]
) -> tuple[type[AttackPower], dict[str, Any]]:
    """Returns the effect that the attack becomes, and the fields that its INPUT sets."""
    written = item.text("INPUT")
    if issubclass(usual, EffectRollAttack):
        return usual, adjustment_powers.fields_of(item, usual, caveats)
    if "strength" in usual.__struct_fields__:
        return usual, {"vs": "mental"} if is_against_mental_defense(item) else {}
    if usual.does_damage and (special := item.use("NND", "AVLD", "AVAD")):
        is_nnd = special.xmlid == "NND" or _use_adder(item, special, "NND") or item.use("NND")
        if usual.is_killing:
            caveats.append("its STUN Multiplier")
            item.approximated.add(special)
        return ATTACK_KINDS["nnd" if is_nnd else "avld"], {"vs": _special_defense(special, caveats)}
    if not usual.does_body:
        return usual, {}
    if is_against_mental_defense(item):
        return usual, {"vs": "mental"}
    is_energy = slug(written) in ("ed", "energy") or (not written and item.xmlid == "ENERGYBLAST")
    return usual, {"vs": "ed" if is_energy else "pd"}


def _special_defense(modifier: Node, caveats: list[str]) -> str:
    """Returns the defense that a modifier's free text names, of those that a sheet tracks."""
    texts = [modifier.text(key) for key in ("INPUT", "COMMENTS", "OPTION_ALIAS")]
    if known := _SPECIAL_DEFENSE.search(" ".join(texts)):
        return known[1].lower()
    if modifier.xmlid != "AVLD" and (hazard := hazard_named(" ".join(texts))):
        return hazard
    if modifier.xmlid == "NND" and _FORCE_FIELD.fullmatch(texts[0] or texts[1]):
        return "force_field"
    written = next((text for text in texts if text and not text.startswith("[")), "")
    caveats.append(f"its defense ({written or 'the file names none'})")
    return slug(written)


def _reach(item: Item, row: Row, usual: type[AttackPower], edition: Edition) -> dict[str, Any]:
    ranged = edition.pick(usual.usually_ranged) and not row.adds_str
    # A knife that can be thrown is still a hand-to-hand weapon.
    if (given := item.modifier("RANGED")) and given.option != "RANGEBASEDONSTR":
        ranged = bool(item.use("RANGED"))
    minimum = item.modifier("STRMINIMUM")
    no_str = item.use("NOSTRBONUS") or (minimum and _use_adder(item, minimum, "CANNOTADD"))
    return {
        "ranged": ranged and not item.use("NORANGE"),
        "adds_str": row.adds_str and not no_str,
    }


def _str_minimum_modifier(item: Item, caveats: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if minimum := _str_minimum(item):
        # The option is a price band, such as 6-14, unless the player replaced its text.
        written = minimum.text("OPTION_ALIAS") or minimum.option or minimum.alias
        if band := re.search(r"(\d{1,4})(?: ?- ?(\d{1,4}))?", written):
            item.used.add(minimum)
            fields["str_minimum"] = int(band[2] or band[1])
            if band[2]:
                caveats.append(f"any STR Minimum below {band[2]} (the file says {band[0]})")
    return fields


def _is_weapon(item: Item) -> bool:
    focus = item.modifier("FOCUS")
    can_be_taken = focus and focus.option in ("OAF", "IAF") and item.use("FOCUS")
    is_gear = item.section == "EQUIPMENT" and not focus
    return bool(item.use("REALWEAPON") or can_be_taken or is_gear)


def _str_minimum(item: Item) -> Node | None:
    typed = (n for n in item.modifiers if n.xmlid in CUSTOM and slug(n.alias).startswith("str_min"))
    return item.modifier("STRMINIMUM") or next(typed, None)


def _area_modifiers(item: Item, draft: SheetDraft, caveats: list[str]) -> dict[str, Any]:
    left_out: list[str] = []
    modifiers = {"area": _area(item, draft, left_out)} | _area_shape(item, draft, left_out)
    if left_out and (area := item.modifier("AOE", "EXPLOSION")):
        item.approximated.add(area)
    caveats += left_out
    return modifiers


def _area(item: Item, draft: SheetDraft, caveats: list[str]) -> dict[str, int] | str | None:
    if is_surface_shield(item) or not (area := item.use("AOE") or item.use("EXPLOSION")):
        return None
    if area.xmlid == "EXPLOSION":
        return _explosion(area, item)
    fades = {"explosion": True} if _use_adder(item, area, "EXPLOSION") else {}
    if area.option not in ("HEX", "RADIUS", "CONE", "LINE"):
        if area.option != "ANY":
            caveats.append(f"all but one hex of its {area.phrase}")
        return {"radius": 1}
    if draft.edition.buys_area_size:
        size = area.levels
    else:
        points = _points_without(area, item, draft)
        size = 1 if area.option == "HEX" else size_by_points(area.option.lower(), points)
    size = max(1, size) << _doublings(item, area, "DOUBLEAREA")
    if area.option == "LINE" and not draft.edition.buys_area_size:
        size <<= _doublings(item, area, "DOUBLELENGTH")
    if size > MAX_AREA_SIZE:
        caveats.append(f"its area beyond {draft.edition.length(MAX_AREA_SIZE)}")
    shape = "radius" if area.option == "HEX" else area.option.lower()
    return {shape: min(size, MAX_AREA_SIZE), **fades}


def _explosion(area: Node, item: Item) -> dict[str, int] | str:
    """Returns an Explosion that loses a die in as many hexes as it has levels."""
    shape = area.option.lower() if area.option in ("CONE", "LINE") else "radius"
    hexes = max(area.levels, _USUAL_FADE[shape])
    if hexes == 1:
        return "explosion"
    if (size := hexes * max(1, dice_of(item).faces)) > MAX_AREA_SIZE:
        item.approximated.add(area)
    return {shape: min(size, MAX_AREA_SIZE), "explosion": True}


def _points_without(area: Node, item: Item, draft: SheetDraft) -> int:
    without = [area, *filter(None, [item.modifier("REDUCEDEND")])]
    return draft.pricer.price(item, without).undiscounted


def _area_shape(item: Item, draft: SheetDraft, caveats: list[str]) -> dict[str, int]:
    """Returns the width of a line, or the further hexes of an Any Area."""
    area, is_bought = item.modifier("AOE"), draft.edition.buys_area_size
    if not area or area.adder("EXPLOSION"):
        return {}
    if area.option == "LINE" and (wider := _use_adder(item, area, "DOUBLEWIDTH")):
        doubled = 1 << _doublings(item, area, "DOUBLEWIDTH")
        width = draft.edition.in_hexes(wider.levels) if is_bought else doubled
        return {"line_width": max(1, min(width, MAX_AREA_SIZE))}
    if area.option != "ANY":
        return {}
    hexes = area.levels if is_bought else size_by_points("any", _points_without(area, item, draft))
    further = (max(1, hexes) << _doublings(item, area, "DOUBLEAREA")) - 1
    if further > MAX_FURTHER_HEXES:
        caveats.append(f"its area beyond {MAX_FURTHER_HEXES + 1} hexes")
    return {"further_hexes": min(further, MAX_FURTHER_HEXES)}


def _use_adder(item: Item, modifier: Node, xmlid: str) -> Node | None:
    if adder := modifier.adder(xmlid):
        item.used.add(adder)
    return adder


def _doublings(item: Item, modifier: Node, xmlid: str) -> int:
    adder = _use_adder(item, modifier, xmlid)
    return min(max(adder.levels, 1), 20) if adder else 0
