"""Reads a Hero Designer file: each item goes to the rule for its XMLID, or is kept as text."""

import base64
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element

from hexfall.importers.hdc.catalogue import MOVES, POWERS
from hexfall.importers.hdc.document import parse, template_of
from hexfall.importers.hdc.draft import MAX_ROWS, MAX_SENTENCE_LENGTH, SheetDraft, truncate
from hexfall.importers.hdc.experience import experience_fields
from hexfall.importers.hdc.items import GROUPS, SECTIONS, Item, NotAutomated, items_of
from hexfall.importers.hdc.kinds import (
    adjustment_powers,
    attacks,
    body_powers,
    compounds,
    defenses,
    disadvantages,
    end_reserves,
    frameworks,
    life_support,
    martial,
    movement_powers,
    selves,
    senses,
    skills,
    talents,
    unautomated,
    walls,
)
from hexfall.importers.hdc.kinds import characteristics as stats
from hexfall.importers.hdc.prices.price_list import price_list, price_write_ups
from hexfall.importers.hdc.prices.pricing import Pricer
from hexfall.importers.hdc.totals import figured_keys, sheet_of
from hexfall.importers.hdc.unread import report_unread
from hexfall.importers.imported_character import UNNAMED, ImportedCharacter
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import AttackPower

Rule = Callable[[Item, SheetDraft], None]

RULES: dict[str, Rule] = {
    **{xmlid: attacks.attack for xmlid, row in POWERS.items() if row.attack},
    **dict.fromkeys(map(str.upper, stats.CHARACTERISTICS), body_powers.characteristic),
    **dict.fromkeys(map(str.upper, MOVES), movement_powers.ordinary_move),
    **dict.fromkeys(("ARMOR", "FORCEFIELD", "COMBAT_LUCK"), defenses.armor),
    **dict.fromkeys(defenses.SPECIAL, defenses.special_defense),
    "ENDURANCERESERVE": end_reserves.end_reserve,
    "ENDURANCERESERVEREC": end_reserves.recovery,
    "NAKEDMODIFIER": stats.naked_advantage,
    "FORCEWALL": walls.wall,
    "DAMAGENEGATION": defenses.damage_negation,
    "REFLECTION": defenses.reflection,
    "DAMAGERESISTANCE": defenses.damage_resistance,
    "DAMAGEREDUCTION": defenses.damage_reduction,
    "AUTOMATON": defenses.automaton,
    "LIFESUPPORT": life_support.life_support,
    "MISSILEDEFLECTION": defenses.missile_deflection,
    "FINDWEAKNESS": defenses.find_weakness,
    "LACKOFWEAKNESS": defenses.lack_of_weakness,
    "KBRESISTANCE": defenses.knockback_resistance,
    **dict.fromkeys(body_powers.KINDS, body_powers.body_power),
    **dict.fromkeys(selves.KINDS, selves.other_self),
    "FLIGHT": movement_powers.flight,
    **dict.fromkeys(movement_powers.XMLIDS, movement_powers.movement_power),
    "ABSORPTION": adjustment_powers.absorption,
    "REGENERATION": adjustment_powers.regeneration,
    "DESOLIDIFICATION": body_powers.desolidification,
    "CHANGEENVIRONMENT": senses.change_environment,
    "INVISIBILITY": senses.invisibility,
    **dict.fromkeys(("DARKNESS", "IMAGES", "CLAIRSENTIENCE"), senses.placed),
    **dict.fromkeys(senses.SENSES, senses.sense),
    **dict.fromkeys(("ENHANCEDPERCEPTION", "TARGETINGSENSE"), senses.improved_sense),
    **dict.fromkeys(("REACH", "CUSTOMPOWER"), compounds.reach),
    **dict.fromkeys(("EXTRADC", "RANGEDDC"), martial.extra_classes),
    "WEAPON_ELEMENT": martial.weapon_element,
}

RULESETS = ByEdition("hero5", "hero6")
MAX_ITEMS = 5000
MAX_NOTES_LENGTH = 20_000
_READ = (*SECTIONS, "CHARACTERISTICS", "CHARACTER_INFO", "BASIC_CONFIGURATION", "IMAGE", "TEMPLATE")
_ABOUT = (
    "ALTERNATE_IDENTITIES",
    "PLAYER_NAME",
    "CAMPAIGN_NAME",
    "GENRE",
    "HAIR_COLOR",
    "EYE_COLOR",
)
_POINTS = ("BASE_POINTS", "DISAD_POINTS", "EXPERIENCE")


def read_hdc(text: str) -> ImportedCharacter:
    root = parse(text)
    draft = SheetDraft(template_of(root))
    levels = stats.levels_in(root, draft)
    _note_the_kind(root, draft, levels)
    items = list(islice(items_of(root), MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        draft.notes.append(f"Only the first {MAX_ITEMS:,} powers, skills and the like were read.")
    items = items[:MAX_ITEMS]
    natural = stats.values(draft.template, levels, {}, {})
    draft.pricer = Pricer(draft.edition, natural, any(map(_takes_no_stun, items)))
    draft.has_resistant_characteristic |= any(map(stats.makes_defense_resistant, items))
    _read_items(items, draft, levels)

    info = root.find("CHARACTER_INFO")
    name = " ".join(info.get("CHARACTER_NAME", "").split()) if info is not None else ""
    if not name:
        draft.notes.append("The file gives the character no name.")
    name = draft.label(name or UNNAMED)
    draft.fields["notes"] = draft.fit(_about(root), MAX_NOTES_LENGTH, "The background")
    sheet, portrait = sheet_of(draft, levels), _portrait(root, draft)
    taken = sum(row.get("points") or 0 for row in sheet["disadvantages"])
    sheet |= experience_fields(root, draft.edition, taken)
    return ImportedCharacter(
        ruleset=draft.edition.pick(RULESETS),
        name=name,
        sheet=sheet,
        portrait=portrait,
        automated=_report(["Characteristics and movement.", *draft.automated]),
        as_text=_report(draft.as_text),
        notes=_report(draft.notes),
        facts={"name": name} | _facts(draft, levels) | {"powers": price_list(items, draft)},
        looks={},
        figured=figured_keys(draft, sheet),
    )


def _takes_no_stun(item: Item) -> bool:
    return item.xmlid == "AUTOMATON" and item.option.startswith("NOSTUN")


def _reading_order(item: Item) -> tuple[bool, bool]:
    """A power comes after the END Reserve, or the power that it is linked to, whose id it needs."""
    return item.xmlid != "ENDURANCERESERVE", item.modifier("LINKED") is not None


def _read_items(items: list[Item], draft: SheetDraft, levels: Mapping[str, int]) -> None:
    """Imports the items.

    Maneuvers come after extra DCs, skills after totals, and levels after attacks.
    """
    maneuvers, rolled, combat_levels, scoped = [], [], [], []
    draft.set_skill_names(skills.names_by_words(items))
    for item in sorted(items, key=_reading_order):
        if item.xmlid in GROUPS:
            continue
        if item.section == "DISADVANTAGES":
            _apply(disadvantages.read_disadvantage, item, draft)
        elif item.element.tag == "MANEUVER":
            maneuvers.append(item)
        elif skills.is_combat_level(item):
            combat_levels.append(item)
        elif talents.has_rule(item):
            scoped.append(item)
        elif skills.is_skill(item):
            rolled.append(item)
        else:
            _apply(RULES.get(item.xmlid, _no_rule), item, draft)
    for item in maneuvers:
        _apply(martial.maneuver, item, draft)
    totals = stats.values(draft.template, levels, draft.bought, draft.unfigured)
    for item in rolled:
        _apply(partial(skills.skill, values=totals), item, draft)
    targets = skills.LevelTargets(draft)
    for item in combat_levels:
        _apply(partial(skills.combat_levels, targets=targets), item, draft)
        if item.xmlid == "SKILL_LEVELS" and item in draft.automated_items:
            _apply(talents.overall_levels, item, draft)
    for item in scoped:
        _apply(partial(talents.read, targets=targets), item, draft)
    frameworks.read_frameworks(items, draft)
    price_write_ups(items, draft)
    report_unread(items, draft)


def _no_rule(item: Item, draft: SheetDraft) -> None:
    raise NotAutomated.for_lack_of_a_rule(item)


def _apply(rule: Rule, item: Item, draft: SheetDraft) -> None:
    """Runs an item's rule. A rule must raise `NotAutomated` before it changes the sheet."""
    try:
        if not item.is_carried:
            raise NotAutomated("it is not carried")
        if item.is_overloaded:
            raise NotAutomated("it has more modifiers than Hexfall reads")
        rule(item, draft)
    except NotAutomated as error:
        unautomated.keep_as_text(item, draft, str(error))


def _note_the_kind(root: Element, draft: SheetDraft, levels: Mapping[str, int]) -> None:
    template = draft.template
    if template.has_hull:
        size = levels.get("size", levels.get("basesize", 0))
        draft.notes.append(
            f"This is a {template.nature}, of Size {size}. Its defenses are resistant, and its "
            "token takes one hex."
        )
    has = stats.listed(template, levels)
    if template.nature != "character":
        draft.notes.append(f"A {template.nature} takes no STUN, and is knocked out at 0 BODY.")
        has.append("stun")
    if not template.is_whole:
        lacks = [key.upper() for key in (*stats.PRIMARIES, *stats.FIGURED) if key not in has]
        if lacks := [key for key in lacks if not ("def" in levels and key in ("PD", "ED"))]:
            draft.notes.append(f"It has no {', '.join(lacks)}: the sheet has stand-ins for them.")
    if template.is_custom:
        draft.notes.append(
            "Its custom template is not read: bases and costs are the standard ones."
        )
    for tag in dict.fromkeys(each.tag for each in root if each.tag not in _READ):
        what = "campaign rules are" if tag == "RULES" else f"{tag} section is"
        draft.notes.append(f"The file's {what} left out.")


def _about(root: Element) -> str:
    said = [
        (key, each.get(key, ""))
        for tag, keys in (("CHARACTER_INFO", _ABOUT), ("BASIC_CONFIGURATION", _POINTS))
        for each in root.findall(tag)
        for key in keys
    ]
    said += (
        (each.tag.rstrip("12345"), each.text or "") for each in root.findall("CHARACTER_INFO/*")
    )
    return "\n".join(
        f"{key.replace('_', ' ').capitalize()}: {text.strip()}"
        for key, text in said
        if text.strip()
    )


def _portrait(root: Element, draft: SheetDraft) -> bytes | None:
    try:
        return base64.b64decode("".join(root.findtext("IMAGE", "").split()), validate=True) or None
    except ValueError:
        draft.notes.append("The portrait is damaged, and was left out.")
        return None


def _report(sentences: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(truncate(each, MAX_SENTENCE_LENGTH) for each in sentences))
    more = len(distinct) - MAX_ROWS
    return [*distinct[:MAX_ROWS], f"And {more:,} more."] if more > 0 else distinct


def _facts(draft: SheetDraft, levels: Mapping[str, int]) -> dict[str, Any]:
    keys = stats.listed(draft.template, levels)
    alone = stats.values(draft.template, levels, {}, {})
    total = stats.values(draft.template, levels, draft.bought, draft.unfigured)
    return {
        "edition": draft.edition.number,
        "characteristics": {key: alone[key] for key in keys},
        "with_powers": {key: total[key] for key in keys},
        "attacks": [_attack_facts(each, draft.edition) for each in draft.attacks[:MAX_ROWS]],
    }


def _attack_facts(power: AttackPower, edition: Edition) -> dict[str, Any]:
    dice = power.dice if power.formula.faces else str(power.formula.plus)
    end = power.price(edition).end() if power.end is None else power.end
    return {"name": power.name, "dice": dice, "kind": power.kind, "end": end}
