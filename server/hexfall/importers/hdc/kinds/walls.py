"""Imports a Force Wall, or 6th Edition's Barrier."""

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item
from hexfall.importers.hdc.kinds.defenses import in_words, special_levels
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.powers.effects.barrier import Barrier
from hexfall_rules.hero.powers.effects.force_wall import ForceWall


def wall(item: Item, draft: SheetDraft) -> None:
    read = _barrier if draft.edition.pick(Barrier.exists_in) else _force_wall
    what, caveats = read(item, draft, item.whole("PDLEVELS"), item.whole("EDLEVELS"))
    draft.add_writeup(item)
    caveats += in_words(special_levels(item))
    draft.report_automated(item, f"{what}, {end_of(item, draft)} END", *caveats)


def _force_wall(item: Item, draft: SheetDraft, pd: int, ed: int) -> tuple[str, list[str]]:
    caveats = [f"that it has {pd} PD and {ed} ED"] if pd != ed else []
    if body := item.whole("BODYLEVELS"):
        caveats.append(f"its {body} BODY")
    power = add_power(ForceWall, item, draft, _hardened(item), **{"def": max(pd, ed)})
    return f"a force wall of DEF {power.defense}", caveats


def _barrier(item: Item, draft: SheetDraft, pd: int, ed: int) -> tuple[str, list[str]]:
    length, height = (1 + item.whole(key) for key in ("LENGTHLEVELS", "HEIGHTLEVELS"))
    body = item.whole("BODYLEVELS")
    add_power(
        Barrier, item, draft, _hardened(item), pd=pd, ed=ed, body=body, length=length, height=height
    )
    size = f"{draft.edition.length(length)} long and {draft.edition.length(height)} high"
    return f"a Barrier of {pd} PD, {ed} ED and {body} BODY, {size}", []


def _hardened(item: Item) -> dict[str, int]:
    found = item.use("HARDENED")
    return {"hardened": max(1, found.levels)} if found else {}
