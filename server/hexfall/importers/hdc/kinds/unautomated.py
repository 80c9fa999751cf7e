"""Keeps an item that the rules cannot automate, as text for the GM."""

from contextlib import suppress

from hexfall.importers.hdc.catalogue import POWERS
from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall.importers.hdc.writeup import dice_of, has_dice
from hexfall_rules.hero.powers.effects.other import ManualPower


def keep_as_text(item: Item, draft: SheetDraft, why: str) -> None:
    """Keeps an item as text.

    If it has dice or costs END, it is also a power that the GM resolves.
    """
    if item.xmlid in POWERS and item.is_carried and not item.is_overloaded:
        with suppress(NotAutomated):
            end = end_of(item, draft)
            dice = str(dice_of(item)) if has_dice(item, draft.edition) else ""
            if end or dice or item.reserve:
                add_power(ManualPower, item, draft, {}, dice=dice)
                draft.list_as_equipment(item)
                does = f"rolls {dice} and costs {end} END" if dice else f"costs {end} END"
                draft.report_manual(item, f"{why}. Using it {does}, and shows the GM its text")
                return
    draft.add_writeup(item)
    draft.report_manual(item, why)
