"""Imports martial arts. A maneuver's effect is a line of text, parsed clause by clause."""

import re
from typing import Any

from hexfall.importers.hdc.draft import SheetDraft, checked
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.writeup import STR_PER_DC, effect_of, without_placeholders
from hexfall_rules.hero.ability_costs import maneuver_cost_key
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.formula import MAX_DICE, Formula
from hexfall_rules.hero.maneuvers import MARTIAL, Maneuver

# The first pattern that matches a clause gives its effect.
_CLAUSES: tuple[tuple[str, dict[str, Any] | None], ...] = (
    (r"must follow grab", {"follows": "grab"}),
    (r"must follow (successful )?block", {"follows": "block"}),
    (r"must |requires |can only ", None),
    (r"vs\.? grabs?|escape", {"effect": "escape"}),
    (r"disarm|grab weapon|take weapon", {"effect": "disarm"}),
    (r"^block", {"effect": "block"}),
    (r"^dodge", {"effect": "dodge"}),
    (r"^grab", {"effect": "grab"}),
    (r"you fall", {"falls": "both"}),
    (r"target falls|^throw", {"falls": "target"}),
    (r"shove|bind|resist|root", None),
    (r"\[\w+\]|strike|^abort|^affects all|^fmove|v/\d|^str\b|^\+?\d+ ?(d6|dc|str)", {}),
)


def extra_classes(item: Item, draft: SheetDraft) -> None:
    is_ranged = item.xmlid == "RANGEDDC"
    draft.sums["ranged_dc" if is_ranged else "extra_dc"] += item.levels
    if is_ranged:
        draft.add_writeup(item)
    else:
        draft.cost_keys[item] = "extra_dc"
    draft.report_automated(
        item, f"{item.levels:+} DC with {'ranged ' if is_ranged else ''}martial maneuvers"
    )


def weapon_element(item: Item, draft: SheetDraft) -> None:
    """Reports a Weapon Element. The file does not say which attacks its weapon types cover."""
    draft.sums["armed"] += 1
    draft.add_writeup(item)
    kinds = "; ".join(each.phrase for each in item.adders)
    item.used.update(item.adders, *(each.adders for each in item.adders))
    caveats = [f"which weapons it covers ({kinds})"] if kinds else []
    draft.report_automated(item, "martial maneuvers can be made with the sheet's weapons", *caveats)


def maneuver(item: Item, draft: SheetDraft) -> None:
    text = effect_of(item).lower()
    fields, unknown = _clauses(text)
    caveats = [without_placeholders(each, item, draft.edition) for each in unknown]
    if "[flashdc]" in text:
        raise NotAutomated("a maneuver cannot Flash")
    if not fields.keys() - {"follows"} and not re.search(
        r"strike|d6|\[(normal|nnd|\w*killing|weapon|damage)", text
    ):
        effect = without_placeholders(effect_of(item), item, draft.edition)
        raise NotAutomated(f'Hexfall has no rule for "{effect[:80]}"')
    fields |= _damage(item, text, fields.get("effect", "strike"), draft.edition)
    if speed := re.search(r"v/(\d\d?)", text):
        fields["velocity"] = max(1, int(speed[1]))
    if "fmove" in text and speed and fields.get("effect", "strike") in ("strike", "grab"):
        fields["moving"] = "by"
        caveats.append("that it is no Move By, so STR is not halved and nothing rebounds")
    elif "fmove" in text:
        fields["full_move"] = True
    if item.says("CATEGORY", "ranged"):
        _make_ranged(item, fields, draft, caveats)
    if item.whole("DAMAGETYPE") > 1:
        caveats.append("its kind of damage")
    row = checked(
        Maneuver,
        **fields,
        ocv=item.whole("OCV"),
        dcv=item.whole("DCV"),
        whole_phase=item.text("PHASE") == "1",
        **draft.named(item, item.text("DISPLAY")),
    )
    draft.rows["maneuvers"].append(row)
    draft.cost_keys[item] = maneuver_cost_key(row.id)
    draft.sums["armed"] += item.says("USEWEAPON", "yes") or row.needs == "ranged"
    if caveats or item.notes or item.modifiers:
        draft.add_writeup(item)
    draft.report_automated(
        item, f"martial {row.effect}, {row.ocv:+} OCV, {row.dcv:+} DCV", *caveats
    )


def _clauses(text: str) -> tuple[dict[str, Any], list[str]]:
    """Returns the maneuver fields that an effect line sets, and the clauses that set none."""
    fields: dict[str, Any] = {}
    unknown = []
    for clause in filter(None, map(str.strip, re.split(r"[,;]", text))):
        said = next((said for pattern, said in _CLAUSES if re.search(pattern, clause)), None)
        is_second_effect = said and "effect" in said and (said | fields)["effect"] != said["effect"]
        if said is None or is_second_effect:
            unknown.append(clause)
        else:
            fields = said | fields
    return fields, unknown


def _damage(item: Item, text: str, effect: str, edition: Edition) -> dict[str, Any]:
    classes = item.whole("DC")
    if not 0 <= classes <= MAX_DICE:
        raise NotAutomated(f"it has {classes} Damage Classes")
    if "[nnddc]" in text:
        dice = Formula(classes // 2, classes % 2 == 1)
        return {"kind": "nnd", "dice": str(dice), "vs": MARTIAL["nerve_strike"].vs}
    if "[killingdc]" in text:
        dice = Formula.killing(classes // 2 if edition.halves_maneuver_dcs_on_killing else classes)
        return {"kind": "killing", "dice": str(dice)}
    if "[strdc]" in text or effect in ("disarm", "escape"):
        return {"strength": STR_PER_DC * classes}
    if "[normaldc]" in text and item.says("ADDSTR", "no"):
        return {"dice": str(Formula(classes))}
    return {"dc": classes}


def _make_ranged(item: Item, fields: dict[str, Any], draft: SheetDraft, caveats: list[str]) -> None:
    if fields.get("effect") in ("grab", "disarm"):
        raise NotAutomated(f"Hexfall has no {fields['effect']} at range")
    # The sheet's extra classes add to every maneuver, so this one makes up the difference.
    classes = fields.get("dc", 0) + draft.sums["ranged_dc"] - draft.sums["extra_dc"]
    fields.update(needs="ranged", dc=max(0, classes))
    if classes < 0:
        caveats.append(f"taking off {-classes} hand-to-hand DC")
    if offset := item.whole("RANGE"):
        caveats.append(f"{offset:+} against the range modifier")
