"""Imports Multiform, Duplication and Summon. A file holds no sheet for the other character."""

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.powers import add_power
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.powers.self_power import MAX_NUMBER_CALLED

KINDS = {"MULTIFORM": "multiform", "DUPLICATION": "duplication", "SUMMON": "summon"}


def other_self(item: Item, draft: SheetDraft) -> None:
    fields = {"points": item.levels}
    if item.xmlid == "DUPLICATION":
        fields = {"points": item.whole("POINTS"), "number": max(1, item.whole("NUMBER"))}
    elif item.xmlid == "SUMMON" and (more := item.use("INCREASETOTAL")):
        fields["number"] = 2 ** max(0, min(more.levels, MAX_NUMBER_CALLED))
    if fields.get("number", 1) > MAX_NUMBER_CALLED:
        raise NotAutomated(f"it calls more than {MAX_NUMBER_CALLED} characters")
    add_power(EFFECTS[KINDS[item.xmlid]], item, draft, {}, **fields)
    draft.list_as_equipment(item)
    is_altered = any("ALTERED" in each.xmlid for each in item.modifiers)
    if item.xmlid == "DUPLICATION" and not is_altered:
        draft.report_automated(item, f"Duplication, for up to {fields['number']} with this sheet")
    else:
        draft.report_manual(item, "it works once you name its character in the sheet's editor")
