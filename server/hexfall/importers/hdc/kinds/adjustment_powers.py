"""Reads what Healing, the adjustments, Dispel, Transform, Absorption and Regeneration work on."""

import re
from typing import Any, get_args, get_type_hints

from hexfall.importers.hdc.draft import SheetDraft, slug
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.modifiers.use_modifiers import SPANS
from hexfall.importers.hdc.powers import add_power
from hexfall.importers.hdc.writeup import dice_of, has_dice
from hexfall_rules.hero.active_effects import Adjustable
from hexfall_rules.hero.clock.time_chart import LongSpan, span_text
from hexfall_rules.hero.powers.adjustment import BOUGHT_MOVES, EffectRollAttack
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.absorption import Absorption
from hexfall_rules.hero.powers.effects.regeneration import Regeneration
from hexfall_rules.hero.powers.effects.transform import Degree
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.registry import ATTACK_KINDS, EFFECTS

# The names that a file gives to powers, where those are not a `kind`.
_KINDS = {
    "energyblast": "normal", "blast": "normal", "eb": "normal", "handtohandattack": "normal",
    "rka": "killing", "hka": "killing", "killingattack": "killing", "egoattack": "ego",
    "mentalblast": "ego", "resistantprotection": "armor", "endurancereserve": "end_reserve",
}  # fmt: skip
_ABBREVIATIONS = {
    "strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int",
    "presence": "pre", "comeliness": "com", "speed": "spd", "recovery": "rec", "endurance": "end",
}  # fmt: skip
_AT_ONCE = {"TWO": 2, "FOUR": 4, "ALL": 20}
_LONG_SPANS = {key: span for key, span in SPANS.items() if span in get_args(LongSpan)} | {
    "1TURN": "turn"
}


def effect_of(item: Item, usual: type[AttackPower]) -> type[AttackPower]:
    """In 6th Edition, Suppress and Succor are a Drain and an Aid that cost END to maintain."""
    sustained = {"DRAIN": "suppress", "AID": "succor"}.get(item.xmlid)
    return ATTACK_KINDS[sustained] if sustained and item.use("COSTSENDTOMAINTAIN") else usual


def fields_of(item: Item, effect: type[EffectRollAttack], caveats: list[str]) -> dict[str, Any]:
    """Returns the fields that an attack's INPUT and its own modifiers set."""
    own, written = effect.__struct_fields__, item.text("INPUT")
    fields = _per(item, "DELAYEDRETURNRATE", "DECREASEDREUSE") if "per" in own else {}
    if "degree" in own:
        item.use("HEALEDBY")  # the GM ends a Transform
        degree = item.option.lower()
        return {"degree": degree} if degree in get_args(Degree) else {}
    if "to" in own:
        written, *rest = re.split(r"\s*-+>\s*|\s+to\s+", written, maxsplit=1, flags=re.IGNORECASE)
        if rest:
            fields["to"] = _value(rest[0], get_args(Adjustable), caveats)
    if "affects" not in own:
        move = next((mode for mode in BOUGHT_MOVES if slug(written) == mode), None)
        if not (written or move):
            raise NotAutomated("the file does not say what it switches off")
        return {"against": move or _kind(written) or ""}
    if _special_effect(item):
        item.use("VARIABLEEFFECT")
        return fields | {"affects": "power"}
    choices = [each for each in get_args(get_type_hints(effect)["affects"]) if each != "power"]
    if slug(written) not in choices and (kind := _kind(written)):
        return fields | {"affects": "power", "against": kind}
    text = slug(written).replace(effect.label.lower(), "")
    if several := _at_once(item, text, choices):
        return fields | {"affects": several[0], "also": several[1:]}
    return fields | {"affects": _value(text, choices, caveats, written)}


def _special_effect(item: Item) -> str:
    """Returns the words, such as "Magic", for a group of powers on any one of which it works."""
    written, varies = item.text("INPUT"), item.modifier("VARIABLEEFFECT")
    is_any_one = varies and varies.option in ("", "ONE") and item.xmlid in ("DRAIN", "SUPPRESS")
    names_value = {*_words(written)} & {*get_args(Adjustable), *BOUGHT_MOVES}
    if item.xmlid == "DISPEL":
        return "" if _kind(written) or slug(written) in BOUGHT_MOVES else written
    return written if is_any_one and not (names_value or _kind(written)) else ""


def _words(text: str) -> list[str]:
    """Returns the words of some free text, with each characteristic by its abbreviation."""
    return [_ABBREVIATIONS.get(word, word) for word in slug(text).split("_") if word]


def _at_once(item: Item, text: str, choices: list[str]) -> list[str]:
    """Returns the values that an adjustment works on together, if it names as many as it can."""
    if not (bought := item.modifier("VARIABLEEFFECT", "EXPANDEDEFFECT")):
        return []
    most = bought.levels if bought.xmlid == "EXPANDEDEFFECT" else _AT_ONCE.get(bought.option, 1)
    words = list(dict.fromkeys(word for word in _words(text) if word != "and"))
    if not (1 < len(words) <= most and set(words) <= {*choices} - {"simplified"}):
        return []
    item.used.add(bought)
    return words


def modifiers_of(item: Item, effect: type[Power]) -> dict[str, Any]:
    modifiers: dict[str, Any] = {}
    if group := _special_effect(item):
        modifiers["only"] = f"against {group}"
    if effect.gives_points and item.use("ONLYTOSTARTING", "ONLYRESTORES"):
        modifiers["only_to_starting"] = True
    if effect.gives_points and (higher := item.adder("INCREASEDMAX")):
        item.used.add(higher)
        modifiers["increased_maximum"] = max(0, higher.levels)
    return modifiers


def absorption(item: Item, draft: SheetDraft) -> None:
    caveats: list[str] = []
    fields: dict[str, Any] = _per(item, "DELAYEDRETURNRATE")
    fields["affects"] = _value(item.text("INPUT"), get_args(Adjustable), caveats)
    if has_dice(item, draft.edition):
        fields["dice"] = str(dice_of(item))
    else:
        fields["levels"] = item.levels
    if not (item.reserve or item.modifier("CHARGES", "COSTSEND")):
        fields["on"] = True
    vs = "ed" if item.option == "ENERGY" else "pd"
    power = add_power(Absorption, item, draft, modifiers_of(item, Absorption), vs=vs, **fields)
    draft.list_as_equipment(item)
    does = f"absorbs attacks against {vs.upper()} into {power.affects.upper()}"
    draft.report_automated(item, does, *caveats)


def regeneration(item: Item, draft: SheetDraft) -> None:
    time = item.modifier("REGENEXTRATIME") or item
    if not (per := _LONG_SPANS.get(time.option)):
        raise NotAutomated("the file does not say how often it works")
    item.use("REGENEXTRATIME")
    power = add_power(Regeneration, item, draft, {}, levels=item.levels, per=per)
    draft.list_as_equipment(item)
    draft.report_automated(item, f"regains {power.levels} BODY in {span_text(power.per)}")


def _per(item: Item, *xmlids: str) -> dict[str, Any]:
    rate = item.modifier(*xmlids)
    if not (rate and rate.option in _LONG_SPANS):
        return {}
    item.used.add(rate)
    return {"per": _LONG_SPANS[rate.option]}


def _kind(written: str) -> str | None:
    name = slug(written).replace("_", "")
    kinds = {kind.replace("_", ""): kind for kind in EFFECTS} | _KINDS
    return kinds.get(name)


def _value(text: str, choices: Any, caveats: list[str], written: str = "") -> str:
    """Returns the first value that some free text names."""
    words, written = _words(text), written or text
    if "reserve" in words:  # an END Reserve is not END
        words = []
    if not (value := next((word for word in words if word in choices), None)):
        raise NotAutomated(f'Hexfall cannot adjust "{written[:60]}"')
    if len(words) > 1:
        caveats.append(f"more than {value.upper()} ({written})")
    return value
