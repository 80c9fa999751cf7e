"""Imports Gliding, Swinging, Tunneling and Clinging, and any move that needs a switch."""

from msgspec.structs import replace

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.kinds import characteristics
from hexfall.importers.hdc.modifiers.use_modifiers import needs_a_switch
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.effects.characteristic import Characteristic
from hexfall_rules.hero.powers.registry import EFFECTS

XMLIDS = ("GLIDING", "SWINGING", "TUNNELING", "CLINGING")


def flight(item: Item, draft: SheetDraft) -> None:
    """In 6th Edition, Gliding is Flight with a limitation."""
    if item.use("GLIDING"):
        movement_power(item, draft, "gliding")
    else:
        ordinary_move(item, draft)


def movement_power(item: Item, draft: SheetDraft, kind: str = "") -> None:
    _require_combat_move(item)
    fields = {"levels": item.levels}
    if item.xmlid == "TUNNELING":
        bonus = found.levels if (found := item.use("DEFBONUS")) else 0
        fields["def"] = draft.edition.pick(ByEdition(item.levels, 1)) + bonus
    effect = EFFECTS[kind or item.xmlid.lower()]
    modifiers = {"turn_mode": effect.can_fly and bool(item.use("TURNMODE"))}
    power = add_power(effect, item, draft, modifiers, **fields)
    draft.list_as_equipment(item)
    what = f"{power.label}, for {end_of(item, draft)} END a Phase while it is switched on"
    draft.report_automated(item, what)


def ordinary_move(item: Item, draft: SheetDraft) -> None:
    """Adds a move to the totals, or as a power if something can stop it."""
    _require_combat_move(item)
    if item.levels <= 0 or not needs_a_switch(item, draft):
        characteristics.movement(item, draft)
        return
    mode = item.xmlid.lower()
    is_off = item.reserve or not item.in_totals or item.modifier("CHARGES", "UOO")
    modifiers = {"turn_mode": mode == "flight" and bool(item.use("TURNMODE"))}
    power = add_power(
        Characteristic, item, draft, modifiers, affects=mode, levels=item.levels, on=not is_off
    )
    draft.rows["powers"][-1] = replace(power, end=None)  # a move is paid for as it is made
    draft.list_as_equipment(item)
    what = f"{draft.edition.length(item.levels)} of {mode.capitalize()}"
    caveats = characteristics.note_noncombat(item, draft)
    draft.report_automated(item, f"{what}, while it is switched on", *caveats)


def _require_combat_move(item: Item) -> None:
    """Raises `NotAutomated` for a move that is MegaScale, or Usable As Attack."""
    if item.modifier("MEGASCALE") or any(each.option == "UAA" for each in item.modifiers):
        raise NotAutomated("it is not a way to move oneself in a fight")
