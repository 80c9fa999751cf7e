"""Imports power frameworks, compound powers and lists, with their slots."""

from collections import defaultdict
from typing import Any

from hexfall.importers.hdc.draft import SheetDraft, checked, slug
from hexfall.importers.hdc.items import GROUPS, RESERVES, Item, NotAutomated
from hexfall.importers.hdc.modifiers.use_modifiers import UseModifiers
from hexfall.importers.hdc.writeup import has_dice
from hexfall_rules.hero.powers.cost import round_cost
from hexfall_rules.hero.powers.framework import MAX_SLOTS, Framework
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.values import MAX_NUMBER

_FRAMEWORKS = {
    "MULTIPOWER": "multipower",
    "VPP": "pool",
    "ELEMENTAL_CONTROL": "elemental_control",
    "COMPOUNDPOWER": "compound",
    "LIST": "list",
}


def read_frameworks(items: list[Item], draft: SheetDraft) -> None:
    """Imports the frameworks. Call it after their parts have been given ids."""
    parts: defaultdict[Item, list[Item]] = defaultdict(list)
    for item in items:
        for group in item.groups if item.xmlid not in GROUPS else ():
            parts[group].append(item)
    constant = {each.id for each in draft.rows["powers"] if isinstance(each, ConstantPower)}
    for group in items:
        if group.xmlid not in GROUPS or (group.xmlid == "LIST" and not _is_reported(group)):
            continue
        if group.section in ("POWERS", "EQUIPMENT") and group.is_carried:
            try:
                _framework(group, parts[group], draft, constant)
            except NotAutomated as error:
                draft.add_writeup(group)
                draft.report_manual(group, str(error))
        elif group.modifiers or group.notes or group.xmlid != "LIST" or not parts[group]:
            draft.add_writeup(group)


def _is_reported(group: Item) -> bool:
    """Whether a list has any text. A blank list is only a spacer on the printed sheet."""
    return bool(group.label or group.alias or group.notes)


def _framework(group: Item, parts: list[Item], draft: SheetDraft, constant: set[str]) -> None:
    """Imports one framework. `constant` has the ids of powers that can be on at part strength."""
    reserve = None
    if group.xmlid in RESERVES:
        reserve = group.levels if group.xmlid == "VPP" else int(group.cost)
    slots: dict[str, int] = {}
    flexible = []
    caveats = []
    for part in parts[:MAX_SLOTS]:
        points = _slot_points(part, group, draft)
        if reserve is not None and points > reserve:
            caveats.append(f"{part.name} is {points} points, and counts as the whole reserve")
            points = reserve
        key = draft.ids.get(part) or draft.new_id(part, part.alias)
        slots[key] = max(points, slots.get(key, 0))
        if not (part.compound or part).says("ULTRA_SLOT", "yes"):
            flexible.append(key)
    kind = _FRAMEWORKS[group.xmlid]
    row = checked(
        Framework,
        kind=kind,
        reserve=reserve,
        slots=slots,
        flexible=flexible if kind == "multipower" else [],
        control=round_cost(group.cost) if kind == "elemental_control" else 0,
        modifiers=_shared_charges(group, draft),
        **(_pool_terms(group, draft) if kind == "pool" else {}),
        **draft.named(group),
    )
    draft.rows["frameworks"].append(row)
    if group.modifiers or group.notes or group.adders or group.section == "EQUIPMENT":
        draft.add_writeup(group)
    if len(parts) > MAX_SLOTS:
        draft.notes.append(f"Only the first {MAX_SLOTS} parts of {group.name} count as its slots.")
    if kind == "multipower" and any(
        each.says("ULTRA_SLOT", "no")
        and not has_dice(each, draft.edition)
        and draft.ids.get(each) not in constant
        for each in parts
    ):
        caveats.append("using a flexible slot that has no dice at less than its full size")
    if row.is_pool and row.skill and slug(row.skill) not in draft.skill_names:
        caveats.append("which skill changes it (the sheet has no Power skill, so the roll is 8-)")
    if kind == "compound" and _separate_uses(parts, draft) > 1:
        caveats.append("using its parts at once")
    if parts:  # the parts have already reported these
        group.used.update(group.inherited_modifiers)
    what = f"{len(parts)} part{'' if len(parts) == 1 else 's'}"
    draft.report_automated(
        group,
        what + (f", in a reserve of {reserve} points" if reserve is not None else ""),
        *caveats,
    )


def _separate_uses(parts: list[Item], draft: SheetDraft) -> int:
    """Returns how many of a compound power's parts have dice, and are not linked to another."""
    rolled = {draft.ids.get(part) for part in parts if has_dice(part, draft.edition)}
    if len(rolled) < 2:
        return len(rolled)
    return len(rolled - {power.id for power in draft.attacks if power.modifiers.linked})


def _pool_terms(pool: Item, draft: SheetDraft) -> dict[str, str]:
    """Returns what changing a pool takes."""
    is_cosmic, is_instant, is_quick, needs_no_roll = (
        pool.use(xmlid) for xmlid in ("COSMIC", "ZEROPHASE", "HALFPHASE", "NOSKILLROLL")
    )
    takes = "no_time" if is_cosmic or is_instant else "half_phase" if is_quick else "phase"
    names = (draft.skill_names.get(words) for words in (slug(pool.name), "power", "powerskill"))
    skill = "" if is_cosmic or needs_no_roll else next(filter(None, names), "Power")
    return {"change_takes": takes, "skill": skill}


def _shared_charges(group: Item, draft: SheetDraft) -> dict[str, Any]:
    """Returns a framework's charges. In a list or a compound power, each part has its own."""
    is_framework = group.xmlid in (*RESERVES, "ELEMENTAL_CONTROL")
    if not is_framework or group.modifier("CHARGES") not in group.inherited_modifiers:
        return {}
    return UseModifiers(group, draft, is_kept_on=True).read_charges().amounts


def _slot_points(part: Item, group: Item, draft: SheetDraft) -> int:
    """Returns the reserve points that a slot uses, without advantages on the whole reserve."""
    if part.is_overloaded:
        return 0
    try:
        shared = set(group.inherited_modifiers) if group.xmlid in RESERVES else ()
        return min(draft.pricer.price(part, without=shared).undiscounted, MAX_NUMBER)
    except NotAutomated:  # already reported
        return 0
