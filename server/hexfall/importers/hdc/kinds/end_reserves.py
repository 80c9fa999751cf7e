"""Imports an Endurance Reserve, with the Recovery that is nested in it."""

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.powers import add_power
from hexfall_rules.hero.powers.effects.end_reserve import EndReserve


def end_reserve(item: Item, draft: SheetDraft) -> None:
    recoveries = [part for part in item.parts if part.xmlid == "ENDURANCERESERVEREC"]
    rec = sum(part.levels for part in recoveries)
    caveats = [f"on its REC, {each.in_brief}" for part in recoveries for each in part.modifiers]
    if draft.end_reserve:
        caveats.append("which powers draw on it, since the file does not say")
    power = add_power(EndReserve, item, draft, {}, end=item.levels, rec=rec)
    draft.end_reserve = draft.end_reserve or power.id
    draft.in_end_reserves.update(item.element)
    draft.list_as_equipment(item)
    draft.report_automated(item, f"a reserve of {item.levels} END, with {rec} REC", *caveats)


def recovery(item: Item, draft: SheetDraft) -> None:
    if item.element not in draft.in_end_reserves:
        raise NotAutomated("it is not part of an END Reserve")
    draft.automated_items.add(item)
    item.used.update(item.group.inherited_modifiers if item.group else ())  # its reserve has these
