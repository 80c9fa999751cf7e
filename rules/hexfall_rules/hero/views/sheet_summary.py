"""Summarises a sheet for its editor: figured values, point costs, rolls and warnings."""

from collections.abc import Iterator, Mapping

from hexfall_rules.engine.experience import Experience
from hexfall_rules.engine.views import Field, Term
from hexfall_rules.hero.maneuvers import MARTIAL
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.attack_power import POINTS_PER_DC, AttackPower
from hexfall_rules.hero.powers.defense_power import ResistantDefense
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.rounding import round_half_down
from hexfall_rules.hero.sheet import COMBAT_VALUES, ROLLED_CHARACTERISTICS, Sheet
from hexfall_rules.hero.terms import combat_value_names
from hexfall_rules.hero.usage.endurance import power_cost
from hexfall_rules.hero.views.buttons import terms_of
from hexfall_rules.hero.views.point_totals import PointTotals, framework_cost, point_totals
from hexfall_rules.hero.views.power_forms import EditorForms, forms_for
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


class PowerSummary(Value, frozen=True):
    dice: str
    dc: int | None
    """Only an attack has Damage Classes."""
    active_points: int
    real_cost: int
    end: int
    range: int | None
    values: dict[str, float]
    """The value of each of its modifiers, by key."""


class SheetSummary(Value, frozen=True):
    sheet: Sheet
    """The sheet with every default filled in."""
    characteristics: tuple[Characteristic, ...]
    points: int
    combat_values: tuple[Term, ...]
    powers: dict[str, PowerSummary]
    flags: tuple[str, ...]
    martial_arts: dict[str, Term]
    """Every martial maneuver that could be added."""
    forms: EditorForms
    framework_costs: dict[str, int]
    totals: PointTotals
    experience: Experience


def summarise_sheet(written: Sheet, options: Options, limits: Mapping[str, int]) -> SheetSummary:
    sheet = written.figured(options)
    rows = tuple(_characteristics(sheet, options))
    powers = {p.id: _summarise_power(sheet, p, options) for p in sheet.used_powers}
    points = sum(row.cost for row in rows)
    totals = point_totals(sheet, points, {key: each.real_cost for key, each in powers.items()})
    start = totals.total if sheet.starting_points is None else sheet.starting_points
    return SheetSummary(
        sheet,
        rows,
        points,
        tuple(combat_value_terms(sheet)),
        powers,
        (
            *_against_the_rules(sheet, rows),
            *_unusable_slots(sheet),
            *_over_the_limits(sheet, rows, powers, limits),
        ),
        {key: Term(row.title, terms_of(row, options)) for key, row in MARTIAL.items()},
        forms_for(sheet),
        {each.id: framework_cost(sheet, each) for each in sheet.frameworks},
        totals,
        Experience.of(sheet.experience, max(0, totals.total - start)),
    )


def combat_value_terms(sheet: Sheet) -> Iterator[Term]:
    yield Term("OCV", str(sheet.combat_value("ocv")[1]))
    yield Term("DCV", str(sheet.combat_value("dcv")[1] + sheet.size_dcv))
    own, theirs = combat_value_names(sheet.played_by, is_mental=True)
    offense, defense = sheet.combat_value("omcv")[1], sheet.combat_value("dmcv")[1]
    if own == theirs:
        yield Term(own, str(offense) if offense == defense else f"{offense}/{defense}")
    else:
        yield from (Term(own, str(offense)), Term(theirs, str(defense)))


def _characteristics(sheet: Sheet, options: Options) -> Iterator[Characteristic]:
    """Yields each characteristic with its cost. Levels from powers count toward no cost or base."""
    every = (*ROLLED_CHARACTERISTICS, *COMBAT_VALUES, *FIGURED)
    bought, keys = sheet, [key for key in every if key in options.edition.costs]
    for key in keys:
        bought = bought.with_value(key, sheet.value(key) - sheet.from_powers.get(key, 0))
    bases = dict.fromkeys(ROLLED_CHARACTERISTICS, PRIMARY_BASE) | bought.bases(options)
    for key in keys:
        cost = (bought.value(key) - bases[key]) * options.edition.costs[key].per_level
        roll = sheet.rolls[key] if key in ROLLED_CHARACTERISTICS else None
        yield Characteristic(
            key,
            sheet.value(key),
            bases[key],
            round_half_down(cost.numerator, cost.denominator),
            roll,
        )


def _summarise_power(sheet: Sheet, power: Power, options: Options) -> PowerSummary:
    price, classes, reach = power.price(sheet.priced_by), None, None
    if isinstance(power, AttackPower):
        classes = (
            power.damage_points * power.plain_cost_of_a_class(sheet.priced_by) // POINTS_PER_DC
        )
        reach = power.greatest_range(options.edition, sheet.priced_by)
    costs = (each.real_cost(power.id, price) for each in sheet.frameworks if power.id in each.slots)
    return PowerSummary(
        str(power.formula) if power.dice else "",
        classes,
        price.active,
        min(costs, default=price.real),
        power_cost(sheet, power, options),
        reach,
        {key: float(value) for key, value in power.modifier_values(sheet.priced_by).items()},
    )


def _against_the_rules(sheet: Sheet, rows: tuple[Characteristic, ...]) -> Iterator[str]:
    if not sheet.priced_by.limits_selling_back or sheet.nature != "character":
        return  # built by other rules than these costs
    sold = [row.key.upper() for row in rows if row.key in FIGURED and row.cost < 0]
    if len(sold) > 1:
        yield f"Only one figured characteristic may be sold back, not {' and '.join(sold)}."
    for key in AT_LEAST_ONE:
        if sheet.value(key) < 1:
            yield f"{key.upper()} must stay at 1 or more."


def _unusable_slots(sheet: Sheet) -> Iterator[str]:
    for framework in (each for each in sheet.frameworks if each.kind == "multipower"):
        for slot, points in framework.slots.items():
            if framework.reserve is not None and points > framework.reserve:
                name = power.title if (power := sheet.power(slot)) else slot.capitalize()
                yield f"{name} takes {points} points, more than {framework.title} has."


def _over_the_limits(
    sheet: Sheet,
    rows: tuple[Characteristic, ...],
    powers: Mapping[str, PowerSummary],
    limits: Mapping[str, int],
) -> Iterator[str]:
    amounts = [("characteristics", "Characteristics cost", sum(row.cost for row in rows))]
    for power in sheet.attacks:
        points = powers[power.id].active_points
        amounts.append(("active_points", f"{power.title}'s Active Points are", points))
    constant = [
        power
        for power in sheet.powers
        if isinstance(power, ResistantDefense) and power.covers(None)
    ]
    for vs in ("pd", "ed"):
        fields = sum(power.resistant_defense(vs) for power in constant)
        amounts.append(("defense", f"{vs.upper()} comes to", sheet.value(vs) + fields))
    for key, what, amount in amounts:
        if 0 < limits.get(key, 0) < amount:
            yield f"{what} {amount}, over the GM's limit of {limits[key]}."
