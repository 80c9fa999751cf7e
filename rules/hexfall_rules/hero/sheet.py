"""A character's sheet: what does not change in a fight."""

import math
from collections import Counter, deque
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero.commands import Mode
from hexfall_rules.hero.editions import CONVERTED_SIXTH, EDITIONS, Edition, EditionNumber
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.maneuvers import MARTIAL, MARTIAL_BY_EDITION, STANDARD_BY_EDITION, Maneuver
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.lightning_reflexes import LightningReflexes
from hexfall_rules.hero.powers.framework import Framework, P
from hexfall_rules.hero.powers.model import Power, Text
from hexfall_rules.hero.powers.modifiers import NO_MODIFIERS, EndCost
from hexfall_rules.hero.powers.registry import AnyPower
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.values import MAX_NUMBER, Count, Id, Label, Number, Value

# A figured characteristic that the file left out. No file can hold this value itself.
FIGURED = -1

AtLeastOne = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Figured = Annotated[int, Meta(ge=0, le=10 * MAX_NUMBER)]
Percent = Annotated[int, Meta(ge=0, le=100)]
CostKey = Annotated[str, Meta(max_length=200)]
MAX_SPD = 12
MAX_POWERS = 2000
SHORT = Meta(max_length=500)
Nature = Literal["character", "vehicle", "base", "computer"]

ROLLED_CHARACTERISTICS = ("str", "dex", "con", "body", "int", "ego", "pre", "com")
FIGURED_VALUES = ("pd", "ed", "spd", "rec", "end", "stun", "leaping")
COMBAT_VALUES = ("ocv", "dcv", "omcv", "dmcv")
_MANEUVER_IDS = {key for rows in (MARTIAL, *STANDARD_BY_EDITION) for key in rows}
_FIELD_NAMES = {"str": "strength", "int": "intelligence"}


class Levels(Value, frozen=True):
    """Combat Skill Levels."""

    count: Count
    scope: Id = "all"
    """`all`, `dcv`, `hand_to_hand`, `ranged`, `none`, or an attack's or a maneuver's id."""
    also: Annotated[tuple[Id, ...], SHORT] = ()
    """The other attacks of a group."""
    text: Label = ""
    """What an imported file says that they cover, where that names no attack."""


class Vulnerability(Value, frozen=True):
    to: Id
    """An attack's `effect`, `kind` or `vs`."""
    times: Annotated[float, Meta(ge=1, le=10)] = 2
    of: Literal["stun", "body", "both"] = "stun"


class MoveEnd(Value, frozen=True):
    """A part of a move, or of STR, that costs more or less END than usual."""

    mode: Mode | Literal["str"]
    inches: Count
    """The distance in the sheet's unit, or the points of STR."""
    end: EndCost


class SheetRow(Value, frozen=True):
    """A row of text on a sheet, which no rule reads."""

    name: Label
    text: Text = ""
    points: Number | None = None


class Sheet(Value, frozen=True, dict=True):
    edition: EditionNumber = 5
    """The edition that it was built for, whose prices its powers have."""
    table_edition: EditionNumber = 5
    """The edition of its table, whose unit its distances have. Reading a sheet sets this."""
    nature: Nature = "character"
    vehicle_size: Count = 0
    """Only its DCV penalty follows from this. STR, BODY and Knockback Resistance are totals."""
    strength: Count = field(default=10, name="str")
    dex: Count = 10
    con: Count = 10
    body: AtLeastOne = 10
    intelligence: Count = field(default=10, name="int")
    ego: Count = 10
    pre: Count = 10
    com: Count = 10
    pd: Figured = FIGURED
    ed: Figured = FIGURED
    spd: Annotated[int, Meta(ge=1, le=MAX_SPD)] = FIGURED
    rec: Figured = FIGURED
    end: Figured = FIGURED
    stun: Figured = FIGURED
    lightning_reflexes: Count = 0
    # A 6th Edition character buys these. With none, they follow from DEX and EGO.
    ocv: Count | None = None
    dcv: Count | None = None
    omcv: Count | None = None
    dmcv: Count | None = None
    from_powers: Annotated[dict[Id, Number], SHORT] = {}
    """How much of each value was bought as a power, and so is no part of its point cost."""
    costs: Annotated[dict[CostKey, Number], Meta(max_length=MAX_POWERS)] = {}
    """What was paid for a skill or the like, if not the usual price. See `ability_costs`."""

    running: Count = FIGURED
    swimming: Count = FIGURED
    leaping: Figured = FIGURED
    flight: Count = 0
    teleportation: Count = 0
    move_end: Annotated[tuple[MoveEnd, ...], SHORT] = ()
    turn_mode: bool = False
    """Its Flight has the Turn Mode limitation."""
    noncombat_multiple: Annotated[int, Meta(ge=1, le=1024)] = 2

    rpd: Count = 0
    red: Count = 0
    hardened: bool = False
    impenetrable: bool = False
    damage_negation: dict[Literal["pd", "ed", "mental"], Count] = {}
    damage_reduction: Percent | dict[Literal["pd", "ed", "mental"], Percent] = 0
    special_defenses: Annotated[dict[Id, Count], SHORT] = {}
    vulnerabilities: Annotated[tuple[Vulnerability, ...], SHORT] = ()
    kb_resistance: Count = 0
    shrinking: Annotated[int, Meta(ge=0, le=100)] = 0
    sees_invisible: bool = False

    breakfall: Count | None = None
    skills: Annotated[dict[Id, Count], SHORT] = {}
    levels: Annotated[tuple[Levels, ...], SHORT] = ()
    maneuvers: Annotated[tuple[Id | Maneuver, ...], SHORT] = ()
    extra_dc: Annotated[int, Meta(ge=0, le=100)] = 0
    weapon_elements: Annotated[tuple[Id, ...], SHORT] = ()

    powers: Annotated[tuple[AnyPower, ...], Meta(max_length=MAX_POWERS)] = ()
    frameworks: Annotated[tuple[Framework, ...], SHORT] = ()

    talents: Annotated[tuple[SheetRow, ...], SHORT] = ()
    """Talents, perks, and skills that have no roll."""
    equipment: Annotated[tuple[SheetRow, ...], SHORT] = ()
    disadvantages: Annotated[tuple[SheetRow, ...], SHORT] = ()
    notes: Annotated[str, Meta(max_length=20_000)] = ""
    experience: Count = 0
    """All the experience points that it has earned."""
    starting_points: Count | None = None
    """Its total before it spent any experience. With none, it has spent none."""

    def __post_init__(self) -> None:
        for power_id, count in Counter(power.id for power in self.powers).items():
            if count > 1:
                raise ValueError(f'two powers have the id "{power_id}"')
        for power in (each for each in self.powers if each.modifiers.linked):
            leader = self.power(power.modifiers.linked)
            if not isinstance(leader, AttackPower) or not leader.can_lead:
                raise ValueError(
                    f'{power.title} is linked to "{power.modifiers.linked}", which must be '
                    "the id of an attack that is not linked itself, a Damage Shield or a Trigger"
                )
        for power in self.powers:
            if power.modifiers.usable_on_others and not power.is_lendable:
                raise ValueError(f"{power.title} cannot be lent, so it cannot be Usable On Others")
        for each in self.maneuvers:
            if isinstance(each, str) and normalise_keyword(each) not in _MANEUVER_IDS:
                raise ValueError(f'"{each}" is not a maneuver. Martial ones: {", ".join(MARTIAL)}')

    def bases(self, options: Options) -> dict[str, int]:
        """Returns the base of each value that is figured when it is left out."""
        primary = {name: self.value(name) for name in ROLLED_CHARACTERISTICS}
        if not options.stun_includes_body:
            primary["body"] = 0
        bases = options.edition.bases(primary)
        return bases | {"spd": min(MAX_SPD, bases["spd"])}

    def figured(self, options: Options) -> "Sheet":
        """Returns the sheet at a table, with the base of each value that was left out.

        A 5th Edition table can hold a converted 6th Edition sheet, which keeps its own prices.
        """
        bases, table = self.bases(options).items(), options.edition.number
        missing: dict[str, Any] = {
            key: base for key, base in bases if getattr(self, key) in (FIGURED, None)
        }
        missing["powers"] = tuple(power.at_table(options.edition) for power in self.powers)
        sheet = replace(self, edition=max(self.edition, table), table_edition=table, **missing)
        return replace(sheet, frameworks=tuple(map(sheet._with_priced_slots, sheet.frameworks)))

    def _with_priced_slots(self, framework: Framework) -> Framework:
        slots = {key: points or self._active_points(key) for key, points in framework.slots.items()}
        return replace(framework, slots=slots)

    def _active_points(self, slot: str) -> int:
        if power := self.power(slot):
            return min(MAX_NUMBER, power.price(self.priced_by).active)
        rate = self.played_by.costs.get(slot)
        return min(MAX_NUMBER, math.ceil(rate.of(self.value(slot)))) if rate else 0

    def value(self, name: str) -> int:
        """Returns a characteristic or a move, by the name that files use."""
        value: int = getattr(self, _FIELD_NAMES.get(name, name))
        return value

    def with_value(self, name: str, value: int) -> "Sheet":
        return replace(self, **{_FIELD_NAMES.get(name, name): value})

    def special_defense(self, name: str) -> int:
        return sum(
            value for key, value in self.special_defenses.items() if normalise_keyword(key) == name
        )

    def reduction(self, vs: str) -> int:
        """Returns the Damage Reduction against one defense, in percent."""
        if isinstance(self.damage_reduction, int):
            return self.damage_reduction if vs in ("pd", "ed") else 0
        return next((each for key, each in self.damage_reduction.items() if key == vs), 0)

    def combat_value(self, which: Literal["ocv", "dcv", "omcv", "dmcv"]) -> tuple[str, int]:
        """Returns the source of a combat value, and the value."""
        if (bought := getattr(self, which)) is not None:
            return "as bought", bought
        name = "dex" if which in ("ocv", "dcv") else "ego"
        value = self.value(name)
        return f"from {name.upper()} {value}", round_half_up(value, 3)

    @cached_property
    def takes_stun(self) -> bool:
        return self.nature == "character" and not any(each.removes_stun for each in self.powers)

    @property
    def size_dcv(self) -> int:
        """A vehicle loses 2 DCV for each 3 levels of Size, rounded in its favour.

        >>> [Sheet(vehicle_size=size).size_dcv for size in (0, 1, 2, 3, 4, 5, 12)]
        [0, 0, -1, -2, -2, -3, -8]
        """
        return -(2 * self.vehicle_size // 3)

    @property
    def priced_by(self) -> Edition:
        return EDITIONS[self.edition] if self.edition == self.table_edition else CONVERTED_SIXTH

    @property
    def played_by(self) -> Edition:
        return EDITIONS[self.table_edition]

    def in_hexes(self, distance: int) -> int:
        """Returns one of the sheet's distances in hexes, rounded up."""
        return self.played_by.in_hexes(distance)

    @property
    def attacks(self) -> list[AttackPower]:
        return [power for power in self.used_powers if isinstance(power, AttackPower)]

    @property
    def aimed_attacks(self) -> list[AttackPower]:
        """The attacks that can be made by themselves."""
        return [power for power in self.attacks if power.is_instant and not power.modifiers.linked]

    def power(self, power_id: str) -> Power | None:
        return next((power for power in self.used_powers if power.id == power_id), None)

    @cached_property
    def used_powers(self) -> tuple[Power, ...]:
        """Each power `as_used`."""
        return tuple(map(self.as_used, self.powers))

    @cached_property
    def recent_results(self) -> deque[tuple[object, Any]]:
        """The last few inputs and answers of `stats.current` for this sheet."""
        return deque(maxlen=4)

    def as_used(self, power: P) -> P:
        """Returns a power with the modifiers of the frameworks that it is in."""
        for framework in self.frameworks:
            if power.id in framework.slots and framework.modifiers != NO_MODIFIERS:
                power = framework.applied_to(power)
        return power

    def framework(self, framework_id: str) -> Framework | None:
        return next((each for each in self.frameworks if each.id == framework_id), None)

    @cached_property
    def known_maneuvers(self) -> dict[str, Maneuver]:
        """The sheet's own maneuvers, followed by the standard ones."""
        standard = self.played_by.pick(STANDARD_BY_EDITION)
        named = self.played_by.pick(MARTIAL_BY_EDITION) | standard
        rows = (
            named.get(normalise_keyword(each)) if isinstance(each, str) else each
            for each in self.maneuvers
        )
        own = {normalise_keyword(row.id): row for row in rows if row}
        for power in self.powers:
            if power.deflects:
                deflection = Maneuver(
                    power.id, power.title, effect="guard" if power.guards_allies else "deflect"
                )
                own.setdefault(normalise_keyword(power.id), deflection)
            elif isinstance(power, LightningReflexes) and power.levels:
                dex = str(Formula(0, plus=power.levels))
                haste = Maneuver(power.id, power.title, effect="haste", dice=dex, martial=False)
                own.setdefault(normalise_keyword(power.id), haste)
        return own | {key: row for key, row in standard.items() if key not in own}

    @property
    def rolls(self) -> dict[str, int]:
        """The target number of each characteristic roll and skill roll."""
        names = (name for name in ROLLED_CHARACTERISTICS if name in self.played_by.costs)
        rolls = {name: 9 + round_half_up(self.value(name), 5) for name in names}
        breakfall = {} if self.breakfall is None else {"breakfall": self.breakfall}
        return (
            rolls
            | {"perception": rolls["int"]}
            | breakfall
            | {normalise_keyword(name): roll for name, roll in self.skills.items()}
        )
