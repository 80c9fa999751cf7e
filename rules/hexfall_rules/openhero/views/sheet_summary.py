"""Summarises a sheet's derived values and warnings, for the sheet editor."""

from collections.abc import Mapping

from hexfall_rules.engine.experience import Experience
from hexfall_rules.engine.views import Field, Term
from hexfall_rules.openhero.options import Options
from hexfall_rules.openhero.sheet import OpenSheet
from hexfall_rules.values import Value

LIMITS = (
    Field("hp", "HP", 0, least=0),
    Field("ac", "AC", 0, least=0),
    Field("base", "An attack's base chance", 0, least=0),
    Field("damage", "An attack's mean damage", 0, least=0),
)


class OpenSheetSummary(Value, frozen=True):
    sheet: OpenSheet
    """The sheet with every default filled in."""
    figures: tuple[Term, ...]
    flags: tuple[str, ...]
    experience: Experience


def summarise_sheet(
    sheet: OpenSheet, options: Options, limits: Mapping[str, int]
) -> OpenSheetSummary:
    fewest, most = (
        len(range(sheet.agl + roll, 0, -options.tick_gap)) for roll in (1, options.initiative_die)
    )
    figures = (
        Term("Initiative", f"d{options.initiative_die} + {sheet.agl}"),
        Term("TICKs a Turn", str(most) if fewest == most else f"{fewest} to {most}"),
        Term("Rolls with up to", f"{sheet.pr * options.roll_with_percent // 100} damage"),
        Term("Knocked back 1 m by", f"{2 * sheet.block} damage"),
    )
    values = [("hp", "HP", sheet.hp), ("ac", "AC", sheet.ac)]
    for attack in sheet.attacks:
        values.append(("base", f"{attack.title}'s base chance", attack.base))
        values.append(("damage", f"{attack.title}'s mean damage", int(attack.formula.mean)))
    flags = (
        f"{label} is {value}, over the table's limit of {limit}."
        for key, label, value in values
        if (limit := limits.get(key)) and value > limit
    )
    experience = Experience.of(sheet.experience, sheet.experience_spent)
    return OpenSheetSummary(sheet, figures, tuple(flags), experience)
