"""Keeps an item that the rules cannot automate, as text for the GM."""

from contextlib import suppress

from hexfall.importers.hdc import costs
from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.misc_powers import add_power
from hexfall.importers.hdc.writeup import dice_of, has_dice


def keep_as_text(item: Item, draft: SheetDraft, why: str) -> None:
    """Keeps an item as text.

    If it has dice or costs END, it is also a power that the GM resolves.
    """
    if item.xmlid in costs.PRICES and item.is_carried and not item.is_overloaded:
        with suppress(NotAutomated):
            end = costs.end_cost(item, draft.edition)
            dice = str(dice_of(item)) if has_dice(item, draft.edition) else ""
            if end or dice or item.reserve:
                add_power(item, draft, end=end, dice=dice)
                does = f"rolls {dice} and costs {end} END" if dice else f"costs {end} END"
                draft.report_manual(item, f"{why}. Using it {does}, and shows the GM its text")
                return
    draft.add_writeup(item)
    draft.report_manual(item, why)
