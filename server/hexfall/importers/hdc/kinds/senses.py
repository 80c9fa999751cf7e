"""Imports senses, and the powers that name sense groups: Invisibility, Darkness and the like."""

from typing import Any

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.modifiers.attack_modifiers import placed_modifiers
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.powers.modifiers import MAX_AREA_SIZE
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.senses.groups import GROUPS, Group, groups_text

_GROUPS: dict[str, Group] = {
    **{f"{group.upper()}GROUP": group for group in GROUPS},
    "NORMALSIGHT": "sight",
    "NORMALHEARING": "hearing",
    "NORMALSMELL": "smell",
    "NORMALTOUCH": "touch",
}
# Each sense's usual group, and its other fields.
SENSES: dict[str, tuple[Group, dict[str, Any]]] = {
    "NIGHTVISION": ("sight", {"nightvision": True}),
    "INFRAREDPERCEPTION": ("sight", {"infrared": True}),
    "ULTRAVIOLETPERCEPTION": ("sight", {"nightvision": True}),
    "ACTIVESONAR": ("hearing", {"targeting": True}),
    "ULTRASONICPERCEPTION": ("hearing", {}),
    "RADAR": ("radio", {"targeting": True}),
    **dict.fromkeys(("HRRP", "RADIOPERCEPTION", "RADIOPERCEIVETRANSMIT"), ("radio", {})),
    "MENTALAWARENESS": ("mental", {}),
    "SPATIALAWARENESS": ("unusual", {"targeting": True}),
    "COMBAT_SENSE": ("unusual", {"targeting": True, "reach": 1}),
    "DANGER_SENSE": ("unusual", {}),
}
_MAX_DOUBLINGS = 7


def group_named(option: str) -> Group | None:
    return _GROUPS.get(option or "SIGHTGROUP")


def groups_of(item: Item) -> list[Group]:
    """Returns the groups that a power names, and marks their adders as handled."""
    adders = [each for each in item.adders if each.xmlid in _GROUPS]
    first = group_named(item.option)
    if not (first or adders):
        raise NotAutomated("Hexfall has no rule for the sense that it affects")
    item.used.update(adders)
    named = (first, *(_GROUPS[each.xmlid] for each in adders))
    return list(dict.fromkeys(group for group in named if group))


def _caveats(item: Item) -> list[str]:
    named = item.text("OPTION_ALIAS") or item.option
    return [] if group_named(item.option) else [f"its effect on {named}"]


def _add_sense(item: Item, draft: SheetDraft, group: Group, **fields: Any) -> None:
    add_power(EFFECTS["sense"], item, draft, {}, group=group, **fields)
    draft.list_as_equipment(item)
    kind = "a targeting sense" if fields.get("targeting") else "a sense"
    bonus = f", at {fields['bonus']:+} to Perception" if fields.get("bonus") else ""
    draft.report_automated(item, f"{kind} of the {group} group{bonus}")


def sense(item: Item, draft: SheetDraft) -> None:
    usual, fields = SENSES[item.xmlid]
    if item.use("TARGETINGSENSE"):
        fields = fields | {"targeting": True}
    keener = item.use("ENHANCEDPERCEPTION")
    bonus = max(0, item.levels + (keener.levels if keener else 0))
    _add_sense(item, draft, _GROUPS.get(item.text("GROUP").upper(), usual), **fields, bonus=bonus)


def improved_sense(item: Item, draft: SheetDraft) -> None:
    """Imports Enhanced Perception or Targeting. With all senses, a roll is made by hearing."""
    is_targeting = item.xmlid == "TARGETINGSENSE"
    group = "hearing" if item.option == "ALL" and not is_targeting else _GROUPS.get(item.option)
    if not group or not (is_targeting or group in ("sight", "hearing")):
        raise NotAutomated("Hexfall has no rule for the sense that it improves")
    bonus = 0 if is_targeting else max(0, item.levels)
    _add_sense(item, draft, group, targeting=is_targeting, bonus=bonus)


def invisibility(item: Item, draft: SheetDraft) -> None:
    groups, end = groups_of(item), end_of(item, draft)
    modifiers = {"no_fringe": bool(item.use("NOFRINGE"))}
    add_power(EFFECTS["invisibility"], item, draft, modifiers, groups=groups)
    draft.list_as_equipment(item)
    what = f"Invisibility to {groups_text(groups)}, for {end} END once it is switched on"
    draft.report_automated(item, what, *_caveats(item))


def placed(item: Item, draft: SheetDraft) -> None:
    """Imports Darkness, Images or Clairsentience."""
    if item.use("ONLYTOCREATELIGHT"):
        _light(item, draft)
        return
    effect, groups = EFFECTS[item.xmlid.lower()], groups_of(item)
    radius = radius_of(item, draft, item.levels if item.xmlid == "DARKNESS" else 1)
    no_range = bool(item.use("NORANGE"))
    add_power(
        effect,
        item,
        draft,
        placed_modifiers(item, draft),
        groups=groups,
        radius=radius,
        no_range=no_range,
    )
    draft.list_as_equipment(item)
    size = draft.edition.length(radius)
    what = f"{effect.label} for {groups_text(groups)}, placed with a radius of {size}"
    draft.report_automated(item, what, *_caveats(item))


def _light(item: Item, draft: SheetDraft) -> None:
    """Imports Images that only create light, as a light that its owner carries."""
    radius, area, caveats = radius_of(item, draft, 1), item.modifier("AOE"), []
    if area and area.option in ("CONE", "LINE") and draft.edition.buys_area_size:
        # A beam lights about as much ground as a circle of this radius.
        radius = min(max(1, area.levels // 3), MAX_AREA_SIZE)
        caveats.append("its beam, as it lights a circle")
    if not item.use("NORANGE"):
        caveats.append("its range, as it is carried")
    item.use("DECREASEDPERROLL")  # any light is enough to see by
    add_power(EFFECTS["light"], item, draft, {}, radius=radius)
    draft.list_as_equipment(item)
    what = f"a carried light with a radius of {draft.edition.length(radius)}, once switched on"
    draft.report_automated(item, what, *caveats)


def change_environment(item: Item, draft: SheetDraft) -> None:
    changes: dict[str, int] = {}
    for adder in item.adders:
        if adder.xmlid in ("MOVEMENT", "MOVEMENT6E"):
            name, amount = "running", adder.levels
        elif adder.xmlid == "OCVDCV" and adder.option in ("OCV", "DCV", "OMCV", "DMCV"):
            name, amount = adder.option.lower(), adder.levels
        else:
            continue
        item.used.add(adder)
        changes[name] = changes.get(name, 0) - amount
    doublings = 0 if draft.edition.buys_area_size else item.levels - 1
    radius = radius_of(item, draft, 1 << min(max(doublings, 0), _MAX_DOUBLINGS))
    fields = {"radius": radius, "changes": changes, "no_range": bool(item.use("NORANGE"))}
    add_power(EFFECTS["change_environment"], item, draft, placed_modifiers(item, draft), **fields)
    draft.list_as_equipment(item)
    size = draft.edition.length(radius)
    draft.report_automated(item, f"marks whoever is inside a radius of {size}")


def radius_of(item: Item, draft: SheetDraft, usual: int) -> int:
    """Returns a placed power's radius in the file's unit, after the modifiers that set its size."""
    radius, area = usual, item.modifier("AOE")
    if larger := item.use("INCREASEDRADIUS"):
        radius = 1 << min(max(larger.levels, 0), _MAX_DOUBLINGS)
    elif area and area.option == "RADIUS" and draft.edition.buys_area_size:
        item.used.add(area)
        radius = area.levels
    return min(max(1, radius), MAX_AREA_SIZE)
