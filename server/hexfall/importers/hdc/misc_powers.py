"""Imports the smaller powers: Desolidification and Lightning Reflexes."""

from hexfall.importers.hdc.characteristics import require_always_on
from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.powers.registry import EFFECTS


def desolidification(item: Item, draft: SheetDraft) -> None:
    end = end_of(item, draft)
    add_power(EFFECTS["desolidification"], item, draft, {})
    draft.list_as_equipment(item)
    draft.report_automated(item, f"Desolidification, for {end} END once it is switched on")


def lightning_reflexes(item: Item, draft: SheetDraft) -> None:
    if item.option not in ("", "ALL"):
        raise NotAutomated("only Lightning Reflexes with all actions are automated")
    require_always_on(item)
    draft.sums["lightning_reflexes"] += item.levels
    draft.add_writeup(item)
    draft.report_automated(item, f"{item.levels:+} DEX to act first")
