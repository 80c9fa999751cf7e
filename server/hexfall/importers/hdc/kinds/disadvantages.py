"""Imports disadvantages, and automates Vulnerability, Unluck, Susceptibility and Enraged."""

import re
from fractions import Fraction

from hexfall.importers.hdc.draft import SheetDraft, checked
from hexfall.importers.hdc.items import Item, first_number
from hexfall.importers.hdc.kinds.attacks import effect_word
from hexfall.importers.hdc.prices.modifier_values import adder_value
from hexfall_rules.hero.formula import MAX_DICE
from hexfall_rules.hero.powers.cost import round_cost
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.sheet import Vulnerability
from hexfall_rules.hero.terms import DISADVANTAGES
from hexfall_rules.values import MAX_NUMBER

_DEFENSE_OF = {"physical": "pd", "energy": "ed"}
POINTS_PER_UNLUCK_DIE = 5


def read_disadvantage(item: Item, draft: SheetDraft) -> None:
    points = item.cost + sum(adder_value(each) for each in item.adders)
    if item.xmlid == "UNLUCK":
        points += POINTS_PER_UNLUCK_DIE * item.levels
    points *= 1 + sum((each.cost for each in item.modifiers), Fraction(0))
    draft.add_writeup(item, max(-MAX_NUMBER, min(round_cost(points), MAX_NUMBER)))
    if item.xmlid == "VULNERABILITY":
        _vulnerability(item, draft)
    elif fields := _rolled_fields(item):
        named = {"id": draft.new_id(item), "name": draft.label(item.title)}
        power = checked(EFFECTS[item.xmlid.lower()], **named, **fields)
        draft.rows["powers"].append(power)
        item.used.update(item.adders)
        draft.report_automated(item, "rolled from the dock, when the GM says")
    else:
        what = draft.edition.pick(DISADVANTAGES).lower()
        draft.report_manual(item, f"{what} are for the table to play")


def _rolled_fields(item: Item) -> dict[str, int | str]:
    """Returns the fields of a disadvantage that is rolled, if the file gives them."""

    def number(xmlid: str) -> int | None:
        adder = item.adder(xmlid)
        return first_number(f"{adder.text('OPTION_ALIAS')} {adder.option}") if adder else None

    if item.xmlid == "ENRAGED" and (go := number("CHANCETOGO")):
        return {"go": go, "recover": recover} if (recover := number("CHANCETORECOVER")) else {}
    dice = {"UNLUCK": item.levels, "SUSCEPTIBILITY": number("DICE")}.get(item.xmlid)
    return {"dice": f"{dice}d6"} if dice and 0 < dice <= MAX_DICE else {}


def _vulnerability(item: Item, draft: SheetDraft) -> None:
    cause = item.text("INPUT") or item.label
    how = " ".join(f"{each.option} {each.phrase}" for each in item.modifiers).upper()
    times = 2 if re.search(r"TWICE|DOUBLE|(?<!/)2 ?X|X ?2", how) else 1.5
    stun, body = (name in f"{how} {cause}" for name in ("STUN", "BODY"))
    of = "both" if stun and body else "body" if body else "stun"
    plain = re.sub(r"\b(attacks?|damage|powers?|based|from|stun|body)\b", "", cause[:200].lower())
    words = (effect_word(each) for each in re.split(r"[/,&]|\band\b|\bor\b", plain))
    causes = list(dict.fromkeys(_DEFENSE_OF.get(each, each) for each in words if each))
    if not causes:
        draft.report_manual(item, "the file does not say to what")
        return
    draft.rows["vulnerabilities"] += (
        checked(Vulnerability, to=each, times=times, of=of) for each in causes
    )
    item.used.update(item.adders, item.modifiers)
    lost = "STUN and BODY" if of == "both" else of.upper()
    draft.report_automated(item, f"×{times:g} {lost} from attacks marked {' or '.join(causes)}")
