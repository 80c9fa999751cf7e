"""Imports the smaller powers: Invisibility, Desolidification, senses and Lightning Reflexes."""

from hexfall.importers.hdc.attacks import affects_sight
from hexfall.importers.hdc.characteristics import require_always_on
from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.powers.registry import EFFECTS

TARGETING_SENSES = ("ACTIVESONAR", "RADAR", "SPATIALAWARENESS")


def switch(item: Item, draft: SheetDraft) -> None:
    """Imports Invisibility or Desolidification."""
    if item.xmlid == "INVISIBILITY" and not affects_sight(item):
        raise NotAutomated("only Invisibility to sight is automated")
    end = end_of(item, draft)
    add_power(EFFECTS[item.xmlid.lower()], item, draft, {})
    draft.list_as_equipment(item)
    draft.report_automated(item, f"{item.xmlid.capitalize()}, for {end} END once it is switched on")


def targeting_sense(item: Item, draft: SheetDraft) -> None:
    require_always_on(item)
    draft.fields["sees_invisible"] = True
    draft.add_writeup(item)
    draft.report_automated(item, "perceives those who are Invisible to sight")


def lightning_reflexes(item: Item, draft: SheetDraft) -> None:
    if item.option not in ("", "ALL"):
        raise NotAutomated("only Lightning Reflexes with all actions are automated")
    require_always_on(item)
    draft.sums["lightning_reflexes"] += item.levels
    draft.add_writeup(item)
    draft.report_automated(item, f"{item.levels:+} DEX to act first")
