"""Imports defenses. Those that are always on add to the totals, and the rest can be switched."""

import re
from typing import Any

from hexfall.importers.hdc.draft import SheetDraft, slug
from hexfall.importers.hdc.items import Item, NotAutomated, first_number
from hexfall.importers.hdc.kinds.attacks import affects_sight
from hexfall.importers.hdc.kinds.characteristics import require_always_on
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.powers.defense_power import ResistantDefense
from hexfall_rules.hero.powers.effects.armor import Armor
from hexfall_rules.hero.powers.effects.cannot_be_stunned import CannotBeStunned
from hexfall_rules.hero.powers.effects.damage_negation import DamageNegation
from hexfall_rules.hero.powers.effects.damage_reduction import DamageReduction
from hexfall_rules.hero.powers.effects.deflection import Deflection
from hexfall_rules.hero.powers.effects.find_weakness import BASE_ROLL, FindWeakness
from hexfall_rules.hero.powers.effects.force_field import ForceField
from hexfall_rules.hero.powers.effects.lack_of_weakness import LackOfWeakness
from hexfall_rules.hero.powers.effects.missile_deflection import MissileDeflection
from hexfall_rules.hero.powers.effects.reflection import Reflection
from hexfall_rules.hero.powers.effects.special_defense import SpecialDefense
from hexfall_rules.hero.powers.effects.takes_no_stun import TakesNoStun

SPECIAL = {"MENTALDEFENSE": "mental", "POWERDEFENSE": "power", "FLASHDEFENSE": "flash"}
_SPECIAL_LEVELS = {"MDLEVELS": "mental", "POWDLEVELS": "power", "FDLEVELS": "flash"}
_REDUCED = {"physical": "pd", "energy": "ed", "mental": "mental"}
_LOCATIONS = re.compile(r"\blocations?:? ([\d ,-]{1,60})", re.IGNORECASE)
_MISSILES = {
    "THROWN": "against thrown objects",
    "ARROWS": "against thrown objects, arrows and slings",
    "BULLETS": "against physical missiles",
}
DEFENSE_PER_LUCK_LEVEL = 3


def armor(item: Item, draft: SheetDraft) -> None:
    """Imports Armor, Combat Luck, a Force Field or 6th Edition's Resistant Protection."""
    pd, ed = item.whole("PDLEVELS"), item.whole("EDLEVELS")
    if item.xmlid == "COMBAT_LUCK":
        pd = ed = DEFENSE_PER_LUCK_LEVEL * max(1, item.levels)
    end, special, locations = end_of(item, draft), special_levels(item), _locations(item)
    if (flash := item.adder("FLASHDEFENSE")) and flash.option in ("", "SIGHTGROUP"):
        item.used.add(flash)
        special["flash"] = flash.levels
    is_field = (
        item.xmlid == "FORCEFIELD"
        and draft.edition.pick(ForceField.costs_end)
        and not item.use("ALWAYSON")
    )
    starts_off = bool(is_field or end or item.reserve or not item.in_totals)
    what = ", and ".join([f"{pd} PD and {ed} ED, resistant", *in_words(special)])
    if starts_off or locations or item.modifiers or item.xmlid == "COMBAT_LUCK":
        effect: type[ResistantDefense] = ForceField if is_field or end else Armor
        fields: dict[str, Any] = {f"{name}_defense": n for name, n in special.items()}
        if starts_off and effect is Armor:
            fields["on"] = False
        modifiers = defense_modifiers(item)
        add_power(effect, item, draft, modifiers, rpd=pd, red=ed, locations=locations, **fields)
        draft.list_as_equipment(item)
    else:
        draft.sums.update(rpd=pd, red=ed, soft=pd + ed)
        draft.special_defenses.update(special)
        draft.add_writeup(item)
    if locations:
        what += f", on locations {locations}"
    if starts_off:
        what += f", for {end} END once it is switched on"
    draft.report_automated(item, what)


def defense_modifiers(item: Item) -> dict[str, Any]:
    modifiers: dict[str, Any] = {"hardened": item.xmlid == "COMBAT_LUCK"}
    for key in ("hardened", "impenetrable"):
        if found := item.use(key.upper()):
            modifiers[key] = found.levels if found.levels > 1 else True
    if ablative := item.use("ABLATIVE"):
        modifiers["ablative_to_body" if ablative.option == "BODYONLY" else "ablative"] = True
    return modifiers


def special_levels(item: Item) -> dict[str, int]:
    return {name: item.whole(key) for key, name in _SPECIAL_LEVELS.items() if item.whole(key)}


def in_words(special: dict[str, int]) -> list[str]:
    return [f"{points} {name.capitalize()} Defense" for name, points in special.items()]


def _locations(item: Item) -> str:
    """Returns the hit locations that the notes of sectional armor give."""
    found = _LOCATIONS.search(" ".join([item.notes, *(each.phrase for each in item.modifiers)]))
    spans = re.findall(r"(?<!\d)\d\d?(?: ?- ?\d\d?)?(?!\d)", found[1]) if found else []
    if spans:
        item.use("SECTIONAL_DEFENSES")
    return ", ".join(spans)


def damage_negation(item: Item, draft: SheetDraft) -> None:
    classes = {
        vs: found.levels for name, vs in _REDUCED.items() if (found := item.use(name.upper()))
    }
    add_power(DamageNegation, item, draft, {}, **classes, **_start(item))
    draft.list_as_equipment(item)
    amounts = (f"{classes[vs]} {name}" for name, vs in _REDUCED.items() if classes.get(vs))
    draft.report_automated(item, f"negates {' and '.join(amounts) or 'no'} DC")


def damage_resistance(item: Item, draft: SheetDraft) -> None:
    require_always_on(item)
    pd, ed = item.whole("PDLEVELS"), item.whole("EDLEVELS")
    caveats = in_words(special_levels(item))
    draft.sums.update(made_rpd=pd, made_red=ed)
    draft.sums["hardened" if item.use("HARDENED") else "soft"] += pd + ed
    draft.add_writeup(item)
    draft.report_automated(
        item, f"makes {pd} PD and {ed} ED resistant", *(f"resistant {n}" for n in caveats)
    )


def damage_reduction(item: Item, draft: SheetDraft) -> None:
    written = f"{item.option} {item.text('OPTION_ALIAS')} {item.text('INPUT')}".lower()
    percent = first_number(written)
    kind = next((name for name in _REDUCED if name in written), None)
    if not kind or percent not in (25, 50, 75, 100):
        raise NotAutomated("the file does not say how much it reduces, or of what")
    vs = _REDUCED[kind]
    is_resistant = kind == "mental" or "resistant" in written.replace("nonresistant", "")
    caveats = ["stacking it with another Damage Reduction"] if vs in draft.reduced else []
    fields = {"percent": percent, "vs": vs, "resistant": is_resistant} | _start(item)
    add_power(DamageReduction, item, draft, {}, **fields)
    draft.reduced.add(vs)
    draft.list_as_equipment(item)
    draft.report_automated(item, f"{percent}% {kind} Damage Reduction", *caveats)


def _start(item: Item) -> dict[str, Any]:
    """Returns the field that makes a persistent power start off, if it is not in the totals."""
    return {} if item.in_totals else {"on": False}


def automaton(item: Item, draft: SheetDraft) -> None:
    if not item.option.startswith(("NOSTUN", "CANNOTBESTUNNED")):
        raise NotAutomated("Hexfall has no rule for it")
    effect = TakesNoStun if item.option.startswith("NOSTUN") else CannotBeStunned
    add_power(effect, item, draft, {})
    caveats = ["losing an ability when it takes BODY"] if item.option == "NOSTUN1" else []
    draft.report_automated(item, effect.label, *caveats)


def missile_deflection(item: Item, draft: SheetDraft) -> None:
    if draft.edition.pick(Deflection.exists_in):
        add_power(Deflection, item, draft, {})
        draft.list_as_equipment(item)
        draft.report_automated(item, "a Block against ranged attacks, for allies in range too")
        return
    modifiers = {"only": _MISSILES.get(item.option, "")}
    reflects = bool(item.use("REFLECTION"))
    protects = "self"
    if ranged := item.use("RANGED"):
        protects = "adjacent" if "ADJACENT" in ranged.option else "at_range"
    add_power(MissileDeflection, item, draft, modifiers, reflection=reflects, protects=protects)
    draft.list_as_equipment(item)
    draft.report_automated(item, "a Block against ranged attacks")


def reflection(item: Item, draft: SheetDraft) -> None:
    add_power(Reflection, item, draft, {}, levels=item.levels)
    draft.list_as_equipment(item)
    draft.report_automated(item, f"returns a Blocked attack of up to {item.levels} Active Points")


def find_weakness(item: Item, draft: SheetDraft) -> None:
    power = add_power(FindWeakness, item, draft, {}, roll=BASE_ROLL + item.levels)
    is_limited = item.option in ("SINGLE", "RELATEDGROUP")
    caveats = [f"that it is only with: {item.text('OPTION_ALIAS')}"] if is_limited else []
    draft.report_automated(item, f"Find Weakness {power.roll}-", *caveats)


def lack_of_weakness(item: Item, draft: SheetDraft) -> None:
    if re.search("mental|power|flash", item.text("INPUT"), re.IGNORECASE):
        raise NotAutomated("Find Weakness is automated only against PD and ED")
    add_power(LackOfWeakness, item, draft, {}, levels=item.levels, **_start(item))
    caveats = [f"that it is only for {item.text('INPUT')}"] if item.text("INPUT") else []
    draft.report_automated(item, f"-{item.levels} to Find Weakness", *caveats)


def special_defense(item: Item, draft: SheetDraft) -> None:
    name = SPECIAL[item.xmlid]
    if name == "flash" and not affects_sight(item):
        name = f"flash_{slug(item.option).removesuffix('group')[:40]}"
    if item.modifiers or item.reserve or not item.in_totals:
        fields = {"vs": name, "levels": item.levels} | _start(item)
        add_power(SpecialDefense, item, draft, defense_modifiers(item), **fields)
        draft.list_as_equipment(item)
    else:
        draft.special_defenses[name] += item.levels
        draft.add_writeup(item)
    plus = ", plus EGO/5" if name == "mental" and draft.edition.ego_adds_to_mental_defense else ""
    draft.report_automated(item, f"{name.replace('_', ' ')} defense {item.levels}{plus}")


def knockback_resistance(item: Item, draft: SheetDraft) -> None:
    require_always_on(item)
    draft.sums["kb_resistance"] += item.levels
    draft.add_writeup(item)
    draft.report_automated(item, f"{draft.edition.length(item.levels)} less knockback")
