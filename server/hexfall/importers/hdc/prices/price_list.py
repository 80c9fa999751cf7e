"""Lists what each power, talent and piece of equipment in a file costs, for `hexfall import`."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import CUSTOM, GROUPS, Item, Node, NotAutomated
from hexfall.importers.hdc.modifiers.side_effects import is_only_description
from hexfall.importers.hdc.modifiers.use_modifiers import is_inaccessible_focus
from hexfall.importers.hdc.prices import ability_prices
from hexfall_rules.hero.powers.cost import in_multipower
from hexfall_rules.values import MAX_NUMBER, Value

_SECTIONS = ("POWERS", "TALENTS", "EQUIPMENT")
# These change no number in a fight, or are a condition in words that counts as met.
_NEED_NO_RULE = (
    "REALWEAPON", "REALARMOR", "MASS", "REQUIREDHANDS", "LIMITEDPOWER", "CONDITIONALPOWER",
    "OIHID", "ONLYAGAINSTLIMITEDTYPE",
)  # fmt: skip
# These parts of a modifier change no number in a fight.
_IDLE_DETAILS = (
    "BREAKABILITY", "EXPENDABILITY", "MOBILITY", "FUEL", "LIMITEDRECOVER", "NEVERRECOVER",
    "OBLIVIOUS", "FIXEDSHAPE", "BOTHHAND", "ACTIVATION", "EXPIRE", "TWOCONDITIONS", "NOCONTROL",
    "EFFECTSONLY",
)  # fmt: skip


class ListedPower(Value, frozen=True):
    """Its costs are None if the file's numbers for it cannot be read."""

    name: str
    xmlid: str
    active: int | None
    real: int | None
    end: int | None
    automated: bool
    unapplied: tuple[str, ...]
    """The modifiers that would change a fight's numbers, and have no rule."""


class _Costs(NamedTuple):
    active: int
    real: int
    end: int


def price_list(items: list[Item], draft: SheetDraft) -> list[ListedPower]:
    listed = [item for item in items if item.section in _SECTIONS and item.xmlid != "LIST"]
    parts = _parts_of_compounds(listed)
    return [_listed(item, parts, draft) for item in listed]


def price_write_ups(items: list[Item], draft: SheetDraft) -> None:
    """Puts each item's real cost in the sheet's `costs`, or else on its write-up."""
    rows, parts = draft.rows["talents"], _parts_of_compounds(items)
    nested = {each.element for item in items if item.xmlid not in GROUPS for each in item.parts}
    enhancers = ability_prices.enhancer_ids(items)
    for item in (each for each in items if each in draft.talent_rows or each in draft.cost_keys):
        real = None
        # The cost of these is in that of their parts, or of the item that they are part of.
        if item.xmlid in ("LIST", "COMPOUNDPOWER") or item.element in nested:
            real = 0
        elif item.section in ability_prices.SECTIONS and not item.is_overloaded:
            with suppress(NotAutomated):
                real = ability_prices.ability_price(item, draft.pricer, enhancers)
        else:
            real = 0 if item.section == "EQUIPMENT" else _listed(item, parts, draft).real
        if real is None or abs(real) > MAX_NUMBER:
            continue
        if key := draft.cost_keys.get(item):
            draft.costs[key], real = max(-MAX_NUMBER, min(MAX_NUMBER, draft.costs[key] + real)), 0
        if (index := draft.talent_rows.get(item)) is not None:
            rows[index] = replace(rows[index], points=real)


def _parts_of_compounds(items: list[Item]) -> dict[Item, list[Item]]:
    parts: defaultdict[Item, list[Item]] = defaultdict(list)
    for item in items:
        if item.compound:
            parts[item.compound].append(item)
    return parts


def _listed(item: Item, parts: dict[Item, list[Item]], draft: SheetDraft) -> ListedPower:
    active = real = end = None
    if not item.is_overloaded:
        with suppress(NotAutomated):
            active, real, end = _costs(item, parts, draft)
    automated = all(each in draft.automated_items for each in (item, *parts.get(item, ())))
    return ListedPower(item.name, item.xmlid, active, real, end, automated, _unapplied(item))


def _costs(item: Item, parts: dict[Item, list[Item]], draft: SheetDraft) -> _Costs:
    price = draft.pricer.price(item)
    costs = _Costs(price.active, price.real, price.end())
    if item.xmlid == "COMPOUNDPOWER":
        each = [
            _costs(part, parts, draft) for part in parts.get(item, ()) if not part.is_overloaded
        ]
        costs = _Costs(*(sum(part[n] for part in each) for n in range(len(costs))))
        price = price._replace(base=costs.active / (1 + price.advantages))
    elif item.xmlid == "VPP":
        costs = _Costs(item.levels + costs.active, item.levels + costs.real, 0)
    if item.xmlid in GROUPS and item.xmlid != "COMPOUNDPOWER":
        return costs._replace(end=0)
    framework = item.group
    match framework.xmlid if framework else "":
        case "MULTIPOWER":
            return costs._replace(real=in_multipower(costs.real, item.says("ULTRA_SLOT", "yes")))
        case "ELEMENTAL_CONTROL" if framework:
            return costs._replace(real=price.in_elemental_control(framework.cost))
        case "VPP":
            return costs._replace(real=0)
    return costs


def _unapplied(item: Item) -> tuple[str, ...]:
    xmlids = (
        each.xmlid
        for each in item.modifiers
        if (each not in item.used or _is_partly_applied(each, item))
        and not is_only_description(each)
        and each.xmlid not in _NEED_NO_RULE
        and not _is_custom_limitation(each)
        and not is_inaccessible_focus(each)
    )
    return tuple(dict.fromkeys(xmlids))


def _is_partly_applied(modifier: Node, item: Item) -> bool:
    details = (*modifier.adders, *modifier.modifiers)
    left = (each for each in details if each not in item.used)
    return modifier in item.approximated or any(each.xmlid not in _IDLE_DETAILS for each in left)


def _is_custom_limitation(modifier: Node) -> bool:
    try:
        return modifier.xmlid in CUSTOM and modifier.cost <= 0
    except NotAutomated:
        return False
