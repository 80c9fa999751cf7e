"""Summarises a sheet for its editor: figured values, point costs, rolls and warnings."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from hexfall_rules.engine.views import Field, Term
from hexfall_rules.hero.adjustments import COSTS
from hexfall_rules.hero.attacks.damage_classes import own_end
from hexfall_rules.hero.maneuvers import MARTIAL
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers import Power
from hexfall_rules.hero.rounding import round_half_down
from hexfall_rules.hero.sheet import ROLLED_CHARACTERISTICS, Sheet
from hexfall_rules.hero.views.buttons import terms_of
from hexfall_rules.values import Value

PRIMARY_BASE = 10
FIGURED = ("pd", "ed", "spd", "rec", "end", "stun")
AT_LEAST_ONE = ("spd", "rec", "end", "stun")

LIMITS = (
    Field("characteristics", "Points in characteristics", 0, least=0),
    Field("active_points", "Active Points in an attack", 0, least=0),
    Field("defense", "PD or ED", 0, least=0),
)


class Characteristic(Value, frozen=True):
    key: str
    value: int
    base: int
    cost: int
    roll: int | None


class AttackSummary(Value, frozen=True):
    dice: str
    dc: int
    active_points: int
    end: int


class SheetSummary(Value, frozen=True):
    sheet: Sheet
    """The sheet with every default filled in."""
    characteristics: tuple[Characteristic, ...]
    points: int
    combat_values: tuple[Term, ...]
    attacks: tuple[AttackSummary, ...]
    flags: tuple[str, ...]
    martial_arts: dict[str, Term]
    """Every martial maneuver that could be added."""


def summarise_sheet(written: Sheet, options: Options, limits: Mapping[str, int]) -> SheetSummary:
    sheet = written.figured(options.stun_includes_body)
    rows = tuple(_characteristics(sheet, options))
    attacks = tuple(_summarise_attack(power, options) for power in sheet.attacks)
    return SheetSummary(
        sheet,
        rows,
        sum(row.cost for row in rows),
        (
            Term("OCV", str(sheet.combat_value("ocv")[1])),
            Term("DCV", str(sheet.combat_value("dcv")[1] + sheet.size_dcv)),
            Term("ECV", str(sheet.combat_value("omcv")[1])),
        ),
        attacks,
        (*_against_the_rules(sheet, rows), *_over_the_limits(sheet, rows, attacks, limits)),
        {key: Term(row.title, terms_of(row, options)) for key, row in MARTIAL.items()},
    )


def _characteristics(sheet: Sheet, options: Options) -> Iterator[Characteristic]:
    """Yields each characteristic with its cost. Levels from powers count toward no cost or base."""
    bought = sheet
    for key in (*ROLLED_CHARACTERISTICS, *FIGURED):
        bought = bought.with_value(key, sheet.value(key) - sheet.from_powers.get(key, 0))
    bases = dict.fromkeys(ROLLED_CHARACTERISTICS, PRIMARY_BASE) | bought.bases(
        options.stun_includes_body
    )
    for key in (*ROLLED_CHARACTERISTICS, *FIGURED):
        cost = (bought.value(key) - bases[key]) * Fraction(COSTS.get(key, 1))
        roll = sheet.rolls[key] if key in ROLLED_CHARACTERISTICS else None
        yield Characteristic(
            key,
            sheet.value(key),
            bases[key],
            round_half_down(cost.numerator, cost.denominator),
            roll,
        )


def _summarise_attack(power: Power, options: Options) -> AttackSummary:
    classes = power.plain_points // 5
    return AttackSummary(str(power.formula), classes, power.active_points, own_end(power, options))


def _against_the_rules(sheet: Sheet, rows: tuple[Characteristic, ...]) -> Iterator[str]:
    if sheet.ocv is not None or sheet.nature != "character":
        return  # built by other rules than these costs
    sold = [row.key.upper() for row in rows if row.key in FIGURED and row.cost < 0]
    if len(sold) > 1:
        yield f"Only one figured characteristic may be sold back, not {' and '.join(sold)}."
    for key in AT_LEAST_ONE:
        if sheet.value(key) < 1:
            yield f"{key.upper()} must stay at 1 or more."


def _over_the_limits(
    sheet: Sheet,
    rows: tuple[Characteristic, ...],
    attacks: tuple[AttackSummary, ...],
    limits: Mapping[str, int],
) -> Iterator[str]:
    amounts = [("characteristics", "Characteristics cost", sum(row.cost for row in rows))]
    for power, worth in zip(sheet.attacks, attacks, strict=True):
        amounts.append(("active_points", f"{power.title}'s Active Points are", worth.active_points))
    for vs in ("pd", "ed"):
        fields = sum(getattr(field, f"r{vs}") for field in sheet.force_fields)
        amounts.append(("defense", f"{vs.upper()} comes to", sheet.value(vs) + fields))
    for key, what, amount in amounts:
        if 0 < limits.get(key, 0) < amount:
            yield f"{what} {amount}, over the GM's limit of {limits[key]}."
