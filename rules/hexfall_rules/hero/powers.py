"""The powers that a sheet can hold."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from hexfall_rules.hero.formula import Formula, parse
from hexfall_rules.hero.rounding import round_half_down
from hexfall_rules.values import Count, Id, Label, Value

Kind = Literal["normal", "killing", "nnd", "avld", "ego", "entangle", "flash", "drain", "aid"]
Adjustable = Literal[
    "str", "dex", "con", "body", "int", "ego", "pre", "com", "pd", "ed", "spd", "rec", "end",
    "stun", "running", "flight",
]  # fmt: skip
Text = Annotated[str, Meta(max_length=2000)]
Inches = Annotated[int, Meta(ge=1, le=100)]

# What a die of each kind costs, in dice of a plain attack.
DIE_COST: dict[Kind, int] = {"ego": 2, "entangle": 2, "drain": 2, "aid": 2}
# In quarters, like the other advantages.
KIND_ADVANTAGE: dict[Kind, int] = {"nnd": 4, "avld": 6}


class Named(Value, frozen=True):
    id: Id
    name: Label = ""

    @property
    def title(self) -> str:
        return self.name or self.id.replace("_", " ").capitalize()


class AreaSize(Value, frozen=True):
    radius: Inches | None = None
    cone: Inches | None = None
    line: Inches | None = None

    def __post_init__(self) -> None:
        if sum(size is not None for size in (self.radius, self.cone, self.line)) != 1:
            raise ValueError("an area is one of radius, cone and line")

    @property
    def shape(self) -> str:
        return next(shape for shape in self.__struct_fields__ if getattr(self, shape))


ONE_HEX = AreaSize(radius=1)


class Power(Named, frozen=True, kw_only=True):
    """An attack."""

    dice: Label
    text: Text = ""
    kind: Kind = "normal"
    vs: Label = ""
    """`pd`, `ed` or a special defense. With none, the usual one for its kind."""
    ranged: bool = False
    adds_str: bool = False
    end: Count | None = None
    armor_piercing: bool = False
    penetrating: bool = False
    double_knockback: bool = False
    no_range_modifier: bool = False
    beam: bool = False
    """It cannot be spread."""
    autofire: Annotated[int, Meta(ge=1, le=100)] = 1
    area: AreaSize | Literal["radius", "cone", "line", "explosion"] | None = None
    """A shape with no size takes its size from the Active Points."""
    charges: Count | None = None
    activation: Count | None = None
    weapon: bool = False
    str_minimum: Count = 0
    effect: Label = ""
    """Such as "fire", for a Vulnerability to match."""
    affects: Adjustable = "stun"

    def __post_init__(self) -> None:
        parse(self.dice)
        if self.kind in ("normal", "killing") and self.defense not in ("pd", "ed"):
            raise ValueError(f'a {self.kind} attack is against "pd" or "ed", not "{self.vs}"')

    @property
    def formula(self) -> Formula:
        return parse(self.dice)

    @property
    def defense(self) -> str:
        usual = {"ego": "mental", "flash": "flash", "drain": "power", "nnd": "", "avld": ""}
        return self.vs.lower().replace(" ", "_") or usual.get(self.kind, "pd")

    @property
    def base_points(self) -> int:
        """The base points: five for each die, or for each killing Damage Class."""
        killing = self.kind == "killing"
        return 5 * self.formula.killing_classes if killing else self.formula.normal_points

    @property
    def plain_points(self) -> int:
        """The Active Points without any advantage except the one for its kind."""
        return int(self.base_points * self._price(0))

    @property
    def points_before_area(self) -> int:
        return self._points(self._price(self._quarters_before_area))

    @property
    def active_points(self) -> int:
        return self._points(self.cost_of_a_class)

    @property
    def cost_of_a_class(self) -> Fraction:
        """The multiplier on the cost of each added Damage Class."""
        return self._price(self._quarters_before_area + self._quarters_of_area)

    @property
    def _quarters_before_area(self) -> int:
        autofire = (self.autofire > 1) + (self.autofire > 3)
        return 2 * self.armor_piercing + 2 * self.penetrating + 3 * self.double_knockback + autofire

    @property
    def _quarters_of_area(self) -> int:
        return 2 if self.area in ("explosion", ONE_HEX) else (4 if self.area else 0)

    def _price(self, quarters: int) -> Fraction:
        advantages = Fraction(KIND_ADVANTAGE.get(self.kind, 0) + quarters, 4)
        return DIE_COST.get(self.kind, 1) * (1 + advantages)

    def _points(self, price: Fraction) -> int:
        return round_half_down(*(self.base_points * price).as_integer_ratio())


class ForceField(Named, frozen=True):
    rpd: Count = 0
    red: Count = 0
    end: Count | None = None


class ForceWall(Named, frozen=True, rename={"defense": "def"}):
    defense: Count = 0
    end: Count | None = None


class OtherPower(Named, frozen=True):
    """Of kind `other`, it is not automated: its text goes to the GM."""

    kind: Literal["invisibility", "desolidification", "other"] = "other"
    end: Count = 0
    dice: Label = ""
    text: Text = ""

    def __post_init__(self) -> None:
        if self.dice:
            parse(self.dice)


class Framework(Named, frozen=True):
    """Powers that were bought together. Only a Multipower or a pool has a reserve to share."""

    kind: Literal["multipower", "elemental_control", "pool", "compound", "list"] = "multipower"
    reserve: Count | None = None
    slots: Annotated[dict[Id, Count], Meta(max_length=200)] = {}
    """The Active Points that each takes, by a power's id or a mode of movement."""


Switch = ForceField | ForceWall | OtherPower
