"""Imports attack powers, with the advantages and limitations that the rules support."""

import re
from typing import Any, NamedTuple, get_args

from hexfall.importers.hdc import costs
from hexfall.importers.hdc.draft import SheetDraft, checked, slug
from hexfall.importers.hdc.items import CUSTOM, Item, Node, NotAutomated
from hexfall.importers.hdc.writeup import dice_of
from hexfall_rules.hero.powers import Adjustable, Kind, Power
from hexfall_rules.hero.rounding import round_half_up


class AttackKind(NamedTuple):
    kind: Kind
    ranged: bool = False
    adds_str: bool = False


ATTACKS = {
    "ENERGYBLAST": AttackKind("normal", ranged=True),
    "HANDTOHANDATTACK": AttackKind("normal", adds_str=True),
    "RKA": AttackKind("killing", ranged=True),
    "HKA": AttackKind("killing", adds_str=True),
    "EGOATTACK": AttackKind("ego", ranged=True),
    "ENTANGLE": AttackKind("entangle", ranged=True),
    "FLASH": AttackKind("flash", ranged=True),
    "DRAIN": AttackKind("drain"),
    "AID": AttackKind("aid"),
}
_FLAGS = {
    "ARMORPIERCING": "armor_piercing",
    "PENETRATING": "penetrating",
    "NORANGEMODIFIER": "no_range_modifier",
    "BEAM": "beam",
}
_COUNTS = {
    "ONE": 1, "TWO": 2, "THREE": 3, "FOUR": 4, "FIVE": 5, "SIX": 6, "EIGHT": 8, "TEN": 10,
    "TWELVE": 12, "SIXTEEN": 16, "THIRTYTWO": 32, "SIXTYFOUR": 64,
}  # fmt: skip
_SPECIAL_DEFENSE = re.compile(r"\b(mental|power|flash) def", re.IGNORECASE)
_SAME_EFFECT = {"heat": "fire", "cold": "ice", "electrical": "electricity", "sound": "sonic"}
MAX_AREA_SIZE = 100


def attack(item: Item, draft: SheetDraft) -> None:
    usual, edition = ATTACKS[item.xmlid], draft.edition
    caveats: list[str] = []
    if item.xmlid == "FLASH" and not affects_sight(item):
        raise NotAutomated("only a Flash against sight is automated")
    fields = (
        _kind(item, usual.kind, caveats) | _reach(item, usual, edition) | _limits(item, caveats)
    )
    for xmlid, flag in _FLAGS.items():
        if modifier := item.use(xmlid):
            fields[flag] = True
            if modifier.levels > 1:
                caveats.append(f"{modifier.alias} ×{modifier.levels}")
    if (more := item.modifier("DOUBLEKB")) and more.option != "ONEANDAHALFTIMES":
        fields["double_knockback"] = bool(item.use("DOUBLEKB"))
    if autofire := item.use("AUTOFIRE"):
        _use_adder(item, autofire, "ODDPOWER")
        fields["autofire"] = (_count(autofire) or 5) << _doublings(item, autofire, "DOUBLE")
    item.use("HANDTOHANDATTACK")
    item.used.update(filter(costs.cancels_cost, item.adders))
    power = checked(
        Power,
        **fields,
        dice=str(dice_of(item)),
        area=_area(item, draft, caveats),
        end=costs.end_cost(item, edition),
        effect=effect_word(item.text("SFX").partition("/")[0]),
        text=draft.text(item),
        **draft.named(item),
    )
    draft.rows["attacks"].append(power)
    if item.section == "EQUIPMENT" and not item.compound:
        draft.add_writeup(item)
    kind = power.kind.upper() if power.kind in ("nnd", "avld") else power.kind
    cost = f"{power.end} END" if power.charges is None else f"{power.charges} charges"
    draft.report_automated(item, f"{power.dice} {kind} attack, {cost}", *caveats)


def affects_sight(item: Item) -> bool:
    senses = ("", "SIGHTGROUP", "NORMALSIGHT")
    return item.option in senses or bool(item.use(*senses[1:]))


def effect_word(text: str) -> str:
    """Normalises a special effect's name, so that attacks and Vulnerabilities can be matched."""
    key = slug(text)
    return "" if key == "default" else _SAME_EFFECT.get(key, key)


def _kind(item: Item, kind: Kind, caveats: list[str]) -> dict[str, Any]:
    written = item.text("INPUT")
    if kind in ("drain", "aid"):
        words = slug(written).split("_")
        affects = next((each for each in words if each in get_args(Adjustable)), None)
        if not affects:
            raise NotAutomated(f'Hexfall cannot adjust "{written[:60]}"')
        if len(words) > 1:
            caveats.append(f"more than {affects.upper()} ({written})")
        return {"kind": kind, "affects": affects}
    if kind in ("entangle", "flash"):
        return {"kind": kind}
    if special := item.use("NND", "AVLD", "AVAD"):
        is_nnd = special.xmlid == "NND" or _use_adder(item, special, "NND") or item.use("NND")
        if kind == "killing":
            caveats.append("its STUN Multiplier")
        return {"kind": "nnd" if is_nnd else "avld", "vs": _special_defense(special, caveats)}
    if kind == "ego":
        return {"kind": kind}
    is_energy = slug(written) in ("ed", "energy") or (not written and item.xmlid == "ENERGYBLAST")
    return {"kind": kind, "vs": "ed" if is_energy else "pd"}


def _special_defense(modifier: Node, caveats: list[str]) -> str:
    """Returns the defense that a modifier's free text names, of those that a sheet tracks."""
    texts = [modifier.text(key) for key in ("INPUT", "COMMENTS", "OPTION_ALIAS")]
    if known := _SPECIAL_DEFENSE.search(" ".join(texts)):
        return known[1].lower()
    written = next((text for text in texts if text and not text.startswith("[")), "")
    caveats.append(f"its defense ({written or 'the file names none'})")
    return slug(written)


def _reach(item: Item, usual: AttackKind, edition: int) -> dict[str, Any]:
    ranged = usual.ranged or (item.xmlid, edition) == ("DRAIN", 6)
    # A knife that can be thrown is still a hand-to-hand weapon.
    if (given := item.modifier("RANGED")) and given.option != "RANGEBASEDONSTR":
        ranged = bool(item.use("RANGED"))
    minimum = item.modifier("STRMINIMUM")
    no_str = item.use("NOSTRBONUS") or (minimum and _use_adder(item, minimum, "CANNOTADD"))
    return {
        "ranged": ranged and not item.use("NORANGE"),
        "adds_str": usual.adds_str and not no_str,
    }


def _limits(item: Item, caveats: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if (charges := item.modifier("CHARGES")) and (count := _count(charges)) is not None:
        item.used.add(charges)
        fields["charges"] = count
        if item.group and charges in item.group.modifiers:
            caveats.append(f"that all of {item.group.name} shares the charges")
    roll = item.modifier("ACTIVATIONROLL", "REQUIRESASKILLROLL")
    if roll and (needs := re.match(r"\d\d?(?=-|$)", roll.text("OPTION_ALIAS") or roll.option)):
        item.used.add(roll)
        fields["activation"] = int(needs[0])
    if minimum := _str_minimum(item):
        # The option is a price band, such as 6-14, unless the player replaced its text.
        written = minimum.text("OPTION_ALIAS") or minimum.option or minimum.alias
        if band := re.search(r"(\d{1,4})(?: ?- ?(\d{1,4}))?", written):
            item.used.add(minimum)
            fields["str_minimum"] = int(band[2] or band[1])
            if band[2]:
                caveats.append(f"any STR Minimum below {band[2]} (the file says {band[0]})")
    focus = item.modifier("FOCUS")
    can_be_taken = focus and focus.option in ("OAF", "IAF") and item.use("FOCUS")
    is_gear = item.section == "EQUIPMENT" and not focus
    fields["weapon"] = bool(item.use("REALWEAPON") or can_be_taken or is_gear)
    return fields


def _str_minimum(item: Item) -> Node | None:
    typed = (n for n in item.modifiers if n.xmlid in CUSTOM and slug(n.alias).startswith("str_min"))
    return item.modifier("STRMINIMUM") or next(typed, None)


def _area(item: Item, draft: SheetDraft, caveats: list[str]) -> dict[str, int] | str | None:
    if not (area := item.use("AOE") or item.use("EXPLOSION")):
        return None
    if area.xmlid == "EXPLOSION":
        if area.levels > 1:
            caveats.append(f'fading by 1 DC in {area.levels}"')
        if area.option in ("CONE", "LINE"):
            caveats.append(f"the shape of its {area.phrase}")
        return "explosion"
    if _use_adder(item, area, "EXPLOSION"):
        caveats.append(f"the size of its explosion ({area.levels}m)")
        return "explosion"
    points = costs.active_points(item, draft.edition, without=[area, item.modifier("REDUCEDEND")])
    sizes = {
        "HEX": 1,
        "RADIUS": round_half_up(points, 10),
        "CONE": 1 + round_half_up(points, 5),
        "LINE": 2 * round_half_up(points, 5),
    }
    if area.option not in sizes:
        caveats.append(f"all but one hex of its {area.phrase}")
        return {"radius": 1}
    size = draft.inches(area.levels) if draft.edition == 6 else sizes[area.option]
    size = max(1, size) << _doublings(item, area, "DOUBLEAREA")
    if size > MAX_AREA_SIZE:
        caveats.append(f'its area beyond {MAX_AREA_SIZE}"')
    return {"radius" if area.option == "HEX" else area.option.lower(): min(size, MAX_AREA_SIZE)}


def _count(modifier: Node) -> int | None:
    written = costs.first_number(modifier.text("OPTION_ALIAS") or modifier.option)
    return _COUNTS.get(modifier.option) if written is None else written


def _use_adder(item: Item, modifier: Node, xmlid: str) -> Node | None:
    if adder := modifier.adder(xmlid):
        item.used.add(adder)
    return adder


def _doublings(item: Item, modifier: Node, xmlid: str) -> int:
    adder = _use_adder(item, modifier, xmlid)
    return min(max(adder.levels, 1), 20) if adder else 0
