"""A character's sheet: what does not change in a fight."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from hexfall_rules.hero5.formula import Formula, parse
from hexfall_rules.hero5.rounding import in_favour
from hexfall_rules.values import LARGEST, Count, Id, Label, Value

# A figured characteristic that the file left out. No file can hold this value itself.
FIGURED = -1

AtLeastOne = Annotated[int, Meta(ge=1, le=LARGEST)]
Figured = Annotated[int, Meta(ge=0, le=10 * LARGEST)]


class Power(Value, frozen=True):
    """An attack on a sheet."""

    id: Id
    dice: Label
    name: Label = ""
    kind: Literal["normal", "killing"] = "normal"
    vs: Literal["pd", "ed"] = "pd"
    ranged: bool = False
    adds_str: bool = False
    end: Count | None = None
    double_knockback: bool = False

    def __post_init__(self) -> None:
        parse(self.dice)

    @property
    def formula(self) -> Formula:
        return parse(self.dice)

    @property
    def title(self) -> str:
        return self.name or self.id.replace("_", " ").capitalize()

    @property
    def active_points(self) -> int:
        if self.kind == "killing":
            return 5 * self.formula.killing_classes
        return self.formula.normal_points


class Sheet(Value, frozen=True):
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
    spd: Annotated[int, Meta(ge=1, le=12)] = FIGURED
    rec: Figured = FIGURED
    end: Figured = FIGURED
    stun: Figured = FIGURED
    rpd: Count = 0
    red: Count = 0
    running: Count = 6
    flight: Count = 0
    kb_resistance: Count = 0
    shrinking: Annotated[int, Meta(ge=0, le=100)] = 0
    breakfall: Count | None = None
    attacks: Annotated[tuple[Power, ...], Meta(max_length=200)] = ()

    def __post_init__(self) -> None:
        ids = [power.id for power in self.attacks]
        if len(set(ids)) < len(ids):
            raise ValueError(f'two attacks have the id "{max(ids, key=ids.count)}"')

    def figured(self) -> "Sheet":
        """Fills in the figured characteristics that were left out, each term rounded alone."""
        strength, con = self.strength, self.con
        bases = {
            "pd": in_favour(strength, 5),
            "ed": in_favour(con, 5),
            "spd": min(12, 1 + self.dex // 10),
            "rec": in_favour(strength, 5) + in_favour(con, 5),
            "end": 2 * con,
            "stun": self.body + in_favour(strength, 2) + in_favour(con, 2),
        }
        return replace(
            self, **{k: base for k, base in bases.items() if getattr(self, k) == FIGURED}
        )

    @property
    def cv(self) -> int:
        return in_favour(self.dex, 3)
