"""Adds up what a sheet cost, and names what it has no price for."""

from collections.abc import Mapping
from fractions import Fraction

from hexfall_rules.hero.ability_costs import AbilityCost, ability_costs
from hexfall_rules.hero.active_effects import MOVES
from hexfall_rules.hero.powers.cost import Price, round_cost
from hexfall_rules.hero.powers.framework import Framework
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.modifiers import MODIFIERS
from hexfall_rules.hero.sheet import Sheet, SheetRow
from hexfall_rules.values import Value


class PointTotals(Value, frozen=True):
    parts: dict[str, int]
    total: int
    uncounted: tuple[str, ...]
    """The talents and perks that were written with no cost."""
    lines: tuple[AbilityCost, ...]


def point_totals(sheet: Sheet, characteristics: int, real_costs: Mapping[str, int]) -> PointTotals:
    """`real_costs` has those of the sheet's powers, by id."""
    powers = [power for power in sheet.powers if not is_equipment(sheet, power)]
    frameworks = [each for each in sheet.frameworks if not is_equipment(sheet, each)]
    rows, lines = other_abilities(sheet), ability_costs(sheet)
    parts = {
        "Characteristics": characteristics,
        "Movement": _movement_cost(sheet),
        "Powers": sum(real_costs[power.id] for power in powers),
        "Frameworks": sum(framework_cost(sheet, each) for each in frameworks),
    }
    for line in lines:
        parts[line.part] = parts.get(line.part, 0) + sheet.costs.get(line.key, line.usual)
    parts["Other abilities"] = sum(row.points or 0 for row in rows)
    uncounted = tuple(row.name for row in rows if row.points is None and row.name)
    return PointTotals({k: n for k, n in parts.items() if n}, sum(parts.values()), uncounted, lines)


def is_equipment(sheet: Sheet, thing: Power | Framework) -> bool:
    """Whether it is also listed as equipment, which costs no points."""
    text = thing.text if isinstance(thing, Power) else ""
    return any(row.name == thing.title or (text and row.text == text) for row in sheet.equipment)


def framework_cost(sheet: Sheet, framework: Framework) -> int:
    """Returns the cost without its slots: that of its write-up, or else of its size.

    A pool's modifiers change only its control cost, which is half its size.
    """
    if not (framework.reserve or framework.control):
        return 0
    if (row := write_up_of(sheet, framework)) and row.points is not None:
        return row.points
    reserve = framework.reserve or 0
    values = framework.modifier_values(sheet.priced_by)
    if framework.is_pool:
        return reserve + Price(Fraction(reserve, 2), values).real
    return Price(Fraction(reserve + framework.control), values).real


def write_up_of(sheet: Sheet, framework: Framework) -> SheetRow | None:
    return next((row for row in sheet.talents if row.name == framework.title), None)


def other_abilities(sheet: Sheet) -> list[SheetRow]:
    """Returns the rows of `talents` that do not repeat a power or a framework."""
    texts = {power.text for power in sheet.powers if power.text}
    shared = (each for each in sheet.frameworks if each.reserve or each.control)
    repeats = [write_up_of(sheet, each) for each in shared]
    return [row for row in sheet.talents if row.text not in texts and row not in repeats]


def _movement_cost(sheet: Sheet) -> int:
    """Returns the cost of the moves that were not bought as powers with a cost of their own."""
    if sheet.nature != "character":
        return 0
    strength = sheet.strength - sheet.from_powers.get("str", 0)
    bases = sheet.played_by.bases(dict.fromkeys(("dex", "con", "body"), 10) | {"str": strength})
    bought = {m: sheet.value(m) - sheet.from_powers.get(m, 0) - bases.get(m, 0) for m in MOVES}
    return sum(_move_cost(sheet, mode, distance) for mode, distance in bought.items() if distance)


def _move_cost(sheet: Sheet, mode: str, distance: int) -> int:
    """Returns a move's cost, with its modifiers to END, and as a slot if it is one."""
    edition, parts = sheet.played_by, []
    for row in (each for each in sheet.move_end if each.mode == mode):
        covered = max(0, min(row.inches, distance))
        parts.append((covered, (MODIFIERS["end"].value(row.end, edition),)))
        distance -= covered
    rate = edition.costs[mode].per_level
    if distance < 0:
        return round_cost(distance * rate)
    prices = [Price(n * rate, values) for n, values in (*parts, (distance, ())) if n]
    slot_of = next((each for each in sheet.frameworks if mode in each.slots), None)
    return sum(slot_of.real_cost(mode, price) if slot_of else price.real for price in prices)
