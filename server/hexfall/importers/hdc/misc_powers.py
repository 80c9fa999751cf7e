"""Imports Desolidification."""

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.powers.registry import EFFECTS


def desolidification(item: Item, draft: SheetDraft) -> None:
    end = end_of(item, draft)
    add_power(EFFECTS["desolidification"], item, draft, {})
    draft.list_as_equipment(item)
    draft.report_automated(item, f"Desolidification, for {end} END once it is switched on")
