"""The table's settings. The published text has gaps, and these defaults of ours fill them."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict

from hexfall_rules.engine.views import Choice, Field
from hexfall_rules.openhero.formula import Formula, parse
from hexfall_rules.values import Value

Small = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Size = Annotated[int, Meta(ge=1, le=1000)]
Degrees = Annotated[int, Meta(ge=0, le=180)]


class Options(Value, frozen=True):
    initiative_die: Size = 10
    tick_gap: Annotated[int, Meta(ge=5, le=1000)] = 15
    later_tick_pr: Small = 2
    rest_pr: Small = 1
    save_die: Size = 20
    to_hit_die: Annotated[int, Meta(ge=2, le=1000)] = 20
    sure_rolls: bool = True
    advantage_cancels: Literal["one_for_one", "wholly"] = "one_for_one"
    flank_bonus: Annotated[int, Meta(ge=0, le=4)] = 2
    front_arc: Degrees = 90
    rear_arc: Degrees = 150
    turning_pr: Small = 1
    prone_melee: Bonus = 2
    prone_ranged: Bonus = -2
    short_range: Size = 7
    fast_from: Size = 128
    special_roll: bool = True
    cover_takes: Literal["def", "toughness"] = "def"
    armor_overflows: bool = True
    sr_subtracts: bool = False
    roll_with_percent: Small = 10
    knocked_down_at_zero: bool = False
    ends_prone: bool = True
    obstacles_wear: bool = False
    knocks_on: bool = False
    fall_damage: Annotated[str, Meta(max_length=200)] = "0, 1, 1d2, 1d4, 1d6, 1d8, 1d10, 2d10, 3d10"
    fall_by_block: bool = True
    object_block: Size = 4
    move_limits: Literal["harshest", "multiply"] = "harshest"
    pr_multipliers: Literal["multiply", "highest"] = "multiply"
    grapple_damages: bool = False
    escape_die: Size = 20
    holder_wins_ties: bool = True
    second_grapple_pins: bool = True
    fatigue_knocks_out: bool = False
    care_pr: Size = 1
    auto_facing: bool = False

    def __post_init__(self) -> None:
        if self.front_arc >= self.rear_arc:
            raise ValueError('"front_arc" must be less than "rear_arc"')
        try:
            for row in self.fall_damage.split(","):
                parse(row.strip())
        except ValueError as error:
            raise ValueError(f'in "fall_damage", {error}') from None

    def fall_dice(self, metres: float) -> Formula:
        """Returns the dice of the highest row that a fall reaches. Rows are for 1 m, 2 m, 4 m and
        so on.

        >>> [str(Options().fall_dice(metres)) for metres in (0.5, 1, 3.5, 4, 9999)]
        ['0', '0', '1', '1d2', '3d10']
        """
        rows = ["0", *self.fall_damage.split(",")]
        return parse(rows[min(int(metres).bit_length(), len(rows) - 1)])


_LABELS = {
    "initiative_die": "Sides of the initiative die",
    "tick_gap": "Counts between TICKs",
    "later_tick_pr": "Extra PR to attack on a later TICK",
    "rest_pr": "PR for a minute's rest",
    "save_die": "Sides of the die for a save",
    "to_hit_die": "Sides of the die to hit",
    "sure_rolls": "A 1 always hits, the top face always misses",
    "advantage_cancels": "Advantages cancel out",
    "flank_bonus": "To hit from a rear flank",
    "front_arc": "The front reaches, in degrees",
    "rear_arc": "The rear begins, in degrees",
    "turning_pr": "PR to turn outside one's TICK",
    "prone_melee": "To hit the prone in melee",
    "prone_ranged": "To hit the prone at range",
    "short_range": "Metres with no range penalty",
    "fast_from": "Metres a Turn that first raise AC",
    "special_roll": "A Special Attack needs a second roll",
    "cover_takes": "Cover takes off the damage",
    "armor_overflows": "Damage beyond the AR left goes on",
    "sr_subtracts": "SR also comes off larger hits",
    "roll_with_percent": "Percent of PR for rolling with it",
    "knocked_down_at_zero": "Knock-back of 0 m knocks down",
    "ends_prone": "Knock-back ends prone",
    "obstacles_wear": "An obstacle that holds is damaged",
    "knocks_on": "Whoever a flight hits is knocked back too",
    "fall_damage": "Falls of 1, 2, 4, 8… m",
    "fall_by_block": "Fall damage is multiplied by BLOCK",
    "object_block": "BLOCK of a loose object",
    "move_limits": "Several limits on movement",
    "pr_multipliers": "Several PR multipliers",
    "grapple_damages": "A grapple also does damage",
    "escape_die": "Sides of the die to escape",
    "holder_wins_ties": "The holder wins a tied escape",
    "second_grapple_pins": "A second grapple pins",
    "fatigue_knocks_out": "Paying PR with HP can knock out",
    "care_pr": "PR after a day of care",
    "auto_facing": "Moving or attacking turns you that way",
}
_CHOICES = {
    "advantage_cancels": {"one_for_one": "One for one", "wholly": "Wholly"},
    "cover_takes": {"def": "Its DEF", "toughness": "Its DEF and HP"},
    "move_limits": {"harshest": "The harshest", "multiply": "Multiply"},
    "pr_multipliers": {"multiply": "Multiply", "highest": "The highest"},
}


def value_text(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _CHOICES[key][value].lower() if key in _CHOICES else str(value)


def label_of(key: str) -> str:
    return _LABELS[key]


def _house_rule(key: str, default: Any) -> Field:
    if key in _CHOICES:
        choices = (
            Choice(value, f"{label} (our default)" if value == default else label)
            for value, label in _CHOICES[key].items()
        )
        return Field(key, _LABELS[key], default, tuple(choices))
    ours = "our table" if key == "fall_damage" else f"our default: {value_text(key, default)}"
    return Field(key, f"{_LABELS[key]} ({ours})", default)


HOUSE_RULES = tuple(_house_rule(key, default) for key, default in asdict(Options()).items())
# Automatic facing is a convenience and not a rule, so the preset leaves it as it is.
PRESETS = {
    "Our defaults": {rule.key: rule.value for rule in HOUSE_RULES if rule.key != "auto_facing"}
}
