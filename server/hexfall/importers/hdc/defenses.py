"""Imports defenses. Those that are always on add to the totals, and the rest can be switched."""

import re

from hexfall.importers.hdc.attacks import affects_sight
from hexfall.importers.hdc.characteristics import require_always_on
from hexfall.importers.hdc.draft import SheetDraft, slug
from hexfall.importers.hdc.items import Item, NotAutomated, first_number
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.powers.effects.force_field import ForceField
from hexfall_rules.hero.powers.effects.force_wall import ForceWall

SPECIAL = {"MENTALDEFENSE": "mental", "POWERDEFENSE": "power", "FLASHDEFENSE": "flash"}
_SPECIAL_LEVELS = {"MDLEVELS": "mental", "POWDLEVELS": "power", "FDLEVELS": "flash"}
_REDUCED = {"physical": "pd", "energy": "ed", "mental": "mental"}
_LOCATIONS = re.compile(r"\blocations?:? ([\d ,-]{1,60})", re.IGNORECASE)
CHEST = 10
DEFENSE_PER_LUCK_LEVEL = 3


def armor(item: Item, draft: SheetDraft) -> None:
    """Imports Armor, Combat Luck, a Force Field or 6th Edition's Resistant Protection."""
    pd, ed = item.whole("PDLEVELS"), item.whole("EDLEVELS")
    if item.xmlid == "COMBAT_LUCK":
        pd = ed = DEFENSE_PER_LUCK_LEVEL * max(1, item.levels)
    _require_the_chest(item)
    end, special = end_of(item, draft), _special_levels(item)
    is_field = (
        item.xmlid == "FORCEFIELD"
        and draft.edition.pick(ForceField.costs_end)
        and not item.use("ALWAYSON")
    )
    what, caveats = f"{pd} PD and {ed} ED, resistant", []
    if is_field or end or item.reserve or not item.in_totals:
        add_power(ForceField, item, draft, {}, rpd=pd, red=ed)
        what += f", for {end} END once it is switched on"
        caveats = _in_words(special)
    else:
        draft.sums.update(rpd=pd, red=ed)
        draft.special_defenses.update(special)
        what = ", and ".join([what, *_in_words(special)])
    draft.sums["hardened" if item.use("HARDENED") else "soft"] += pd + ed
    draft.add_writeup(item)
    draft.report_automated(item, what, *caveats)


def _special_levels(item: Item) -> dict[str, int]:
    return {name: item.whole(key) for key, name in _SPECIAL_LEVELS.items() if item.whole(key)}


def _in_words(special: dict[str, int]) -> list[str]:
    return [f"{points} {name.capitalize()} Defense" for name, points in special.items()]


def _require_the_chest(item: Item) -> None:
    """Rejects sectional armor that misses the chest, since pieces of armor do not add up."""
    written = " ".join([item.notes, *(each.phrase for each in item.modifiers)])
    if found := _LOCATIONS.search(written):
        spans = re.findall(r"(\d+)(?: ?- ?(\d+))?", found[1])
        if spans and not any(int(low) <= CHEST <= int(high or low) for low, high in spans):
            raise NotAutomated(f"it covers only locations {found[1].strip(' ,')}")


def force_wall(item: Item, draft: SheetDraft) -> None:
    pd, ed = item.whole("PDLEVELS"), item.whole("EDLEVELS")
    caveats = [f"that it has {pd} PD and {ed} ED"] if pd != ed else []
    caveats += _in_words(_special_levels(item))
    caveats += [f"its {body} BODY"] if (body := item.whole("BODYLEVELS")) else []
    wall = add_power(ForceWall, item, draft, {}, **{"def": max(pd, ed)})
    draft.add_writeup(item)
    draft.report_automated(
        item, f"a force wall of DEF {wall.defense}, {end_of(item, draft)} END", *caveats
    )


def damage_resistance(item: Item, draft: SheetDraft) -> None:
    require_always_on(item)
    pd, ed, caveats = (
        item.whole("PDLEVELS"),
        item.whole("EDLEVELS"),
        _in_words(_special_levels(item)),
    )
    draft.sums.update(made_rpd=pd, made_red=ed)
    draft.sums["hardened" if item.use("HARDENED") else "soft"] += pd + ed
    draft.add_writeup(item)
    draft.report_automated(
        item, f"makes {pd} PD and {ed} ED resistant", *(f"resistant {n}" for n in caveats)
    )


def damage_reduction(item: Item, draft: SheetDraft) -> None:
    require_always_on(item)
    written = f"{item.option} {item.text('OPTION_ALIAS')} {item.text('INPUT')}".lower()
    percent = first_number(written)
    kind = next((name for name in _REDUCED if name in written), None)
    if not kind or percent not in (25, 50, 75, 100):
        raise NotAutomated("the file does not say how much it reduces, or of what")
    reductions = draft.fields.setdefault("damage_reduction", {})
    caveats = ["stacking it with another Damage Reduction"] if _REDUCED[kind] in reductions else []
    if "resistant" not in written.replace("nonresistant", "") and kind != "mental":
        caveats.append("that it does not reduce killing damage")
    reductions[_REDUCED[kind]] = max(percent, reductions.get(_REDUCED[kind], 0))
    draft.add_writeup(item)
    draft.report_automated(item, f"{percent}% {kind} Damage Reduction", *caveats)


def special_defense(item: Item, draft: SheetDraft) -> None:
    require_always_on(item)
    name = SPECIAL[item.xmlid]
    if name == "flash" and not affects_sight(item):
        name = f"flash_{slug(item.option).removesuffix('group')[:40]}"
    draft.special_defenses[name] += item.levels
    draft.add_writeup(item)
    plus = ", plus EGO/5" if name == "mental" and draft.edition.ego_adds_to_mental_defense else ""
    draft.report_automated(item, f"{name.replace('_', ' ')} defense {item.levels}{plus}")


def knockback_resistance(item: Item, draft: SheetDraft) -> None:
    require_always_on(item)
    inches = draft.inches(item.levels)
    draft.sums["kb_resistance"] += inches
    draft.add_writeup(item)
    draft.report_automated(item, f'{inches}" less knockback')
