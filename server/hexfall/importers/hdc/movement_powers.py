"""Imports Gliding, Swinging, Tunneling and Clinging."""

from hexfall.importers.hdc import characteristics
from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.registry import EFFECTS

XMLIDS = ("GLIDING", "SWINGING", "TUNNELING", "CLINGING")


def flight(item: Item, draft: SheetDraft) -> None:
    """In 6th Edition, Gliding is Flight with a limitation."""
    if item.use("GLIDING"):
        movement_power(item, draft, "gliding")
    else:
        characteristics.movement(item, draft)


def movement_power(item: Item, draft: SheetDraft, kind: str = "") -> None:
    if item.modifier("MEGASCALE") or any(each.option == "UAA" for each in item.modifiers):
        raise NotAutomated("it is not a way to move oneself in a fight")
    fields = {} if item.xmlid == "CLINGING" else {"levels": item.levels}
    if item.xmlid == "TUNNELING":
        bonus = found.levels if (found := item.use("DEFBONUS")) else 0
        fields["def"] = draft.edition.pick(ByEdition(item.levels, 1)) + bonus
    effect = EFFECTS[kind or item.xmlid.lower()]
    modifiers = {"turn_mode": effect.can_fly and bool(item.use("TURNMODE"))}
    power = add_power(effect, item, draft, modifiers, **fields)
    draft.list_as_equipment(item)
    what = f"{power.label}, for {end_of(item, draft)} END a Phase while it is switched on"
    draft.report_automated(item, what)
