"""Adds up what a sheet cost, and names what it has no price for."""

from collections.abc import Iterator
from typing import NamedTuple

from hexfall_rules.hero.powers.cost import round_cost
from hexfall_rules.hero.powers.framework import Framework
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.sheet import Sheet, SheetRow
from hexfall_rules.hero.views.sheet_summary import SheetSummary

MOVES = ("running", "swimming", "leaping", "flight", "teleportation")


class PointTotals(NamedTuple):
    parts: dict[str, int]
    uncounted: tuple[str, ...]

    @property
    def total(self) -> int:
        return sum(self.parts.values())


def point_totals(summary: SheetSummary) -> PointTotals:
    sheet = summary.sheet
    powers = [power for power in sheet.powers if not is_equipment(sheet, power)]
    frameworks = [each for each in sheet.frameworks if not is_equipment(sheet, each)]
    parts = {
        "Characteristics": summary.points,
        "Movement": _movement_cost(sheet),
        "Powers": sum(summary.powers[power.id].real_cost for power in powers),
        "Frameworks": sum(framework_cost(sheet, each) for each in frameworks),
        "Other abilities": sum(row.points or 0 for row in other_abilities(sheet)),
    }
    return PointTotals({name: n for name, n in parts.items() if n}, tuple(_uncounted(sheet)))


def is_equipment(sheet: Sheet, thing: Power | Framework) -> bool:
    """Whether it is also listed as equipment, which costs no points."""
    text = thing.text if isinstance(thing, Power) else ""
    return any(row.name == thing.title or (text and row.text == text) for row in sheet.equipment)


def framework_cost(sheet: Sheet, framework: Framework) -> int:
    """Returns the cost without its slots: that of its write-up, or else of its size."""
    if not (framework.reserve or framework.control):
        return 0
    if (row := write_up_of(sheet, framework)) and row.points is not None:
        return row.points
    reserve = framework.reserve or 0
    return reserve + (reserve // 2 if framework.kind == "pool" else 0) + framework.control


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
    return sum(round_cost(n * sheet.played_by.costs[mode].per_level) for mode, n in bought.items())


def _uncounted(sheet: Sheet) -> Iterator[str]:
    if sheet.skills or sheet.breakfall is not None:
        yield "skills"
    if sheet.levels:
        yield "Combat Skill Levels"
    if sheet.maneuvers or sheet.extra_dc:
        yield "martial arts"
    if any(row.points is None for row in other_abilities(sheet)):
        yield "abilities that show no cost"
    defenses = (sheet.rpd, sheet.red, sheet.kb_resistance, sheet.damage_reduction)
    others = (sheet.special_defenses, sheet.shrinking, sheet.sees_invisible)
    if any((*defenses, *others, sheet.lightning_reflexes)):
        yield "any defense or talent that has no line with a cost"
