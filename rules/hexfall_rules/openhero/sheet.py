"""An OpenHero character sheet."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, field

from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.openhero.formula import Formula, parse
from hexfall_rules.values import MAX_NUMBER, Count, Id, Label, Number, Value

Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
DamageTypes = Annotated[tuple[Label, ...], Meta(max_length=40)]
Text = Annotated[str, Meta(max_length=10_000)]

ADULT_BLOCK = 4


class OpenAbility(Value, frozen=True, kw_only=True):
    id: Id
    name: Label = ""
    pr: Count = 0

    @property
    def title(self) -> str:
        return self.name or self.id.replace("_", " ").capitalize()


class OpenAttack(OpenAbility, frozen=True, kw_only=True):
    dice: Label
    base: Number = 10
    type: Label = "physical"
    ranged: bool = False
    held: bool = False
    """Whether it is held in the hand, and so is dropped by the UNCONSCIOUS."""
    unseen: bool = False
    """Using it does not locate an invisible attacker."""

    def __post_init__(self) -> None:
        parse(self.dice)

    @property
    def formula(self) -> Formula:
        return parse(self.dice)

    @property
    def physical(self) -> bool:
        return normalise_keyword(self.type) == "physical"

    @property
    def mental(self) -> bool:
        return normalise_keyword(self.type) in ("mental", "psychic")

    def is_among(self, types: tuple[str, ...]) -> bool:
        return normalise_keyword(self.type) in map(normalise_keyword, types)


class OpenPower(OpenAbility, frozen=True, kw_only=True):
    """A power. Any but invisibility is only paid for and announced, and the GM does the rest."""

    kind: Literal["other", "invisibility"] = "other"
    mental: bool = False
    text: Text = ""

    @property
    def makes_invisible(self) -> bool:
        return self.kind == "invisibility"


UNARMED = OpenAttack(id="unarmed", dice="1d4")


class OpenSheet(Value, frozen=True, kw_only=True):
    strength: Count = field(default=10, name="str")
    end: Count = 10
    agl: Count = 10
    intelligence: Count = field(default=10, name="int")
    hp: Positive = 10
    pr: Count = 40
    block: Positive = ADULT_BLOCK
    move: Count = 30
    flight: Count = 0
    ac: Number = 0
    ar: Count = 0
    sr: Count = 0
    dr: Count = 0
    detect: Count | None = None
    """Detect Hidden, on a d20. With none it is a save against INT."""
    infrared: bool = False
    ultraviolet: bool = False
    resistant: DamageTypes = ()
    vulnerable: DamageTypes = ()
    immune: DamageTypes = ()
    attacks: Annotated[tuple[OpenAttack, ...], Meta(max_length=100)] = ()
    powers: Annotated[tuple[OpenPower, ...], Meta(max_length=100)] = ()
    notes: Text = ""
    experience: Count = 0
    experience_spent: Count = 0
    """It is typed in, since OpenHero puts no prices on a sheet."""

    def __post_init__(self) -> None:
        for key, uses in Counter(
            normalise_keyword(each.id) for each in (*self.attacks, *self.powers)
        ).items():
            if uses > 1:
                raise ValueError(f'{uses} attacks or powers have the id "{key}"')

    @property
    def saves(self) -> dict[str, int]:
        return {"str": self.strength, "end": self.end, "agl": self.agl, "int": self.intelligence}

    @property
    def usable_attacks(self) -> tuple[OpenAttack, ...]:
        """The sheet's attacks, including an unarmed one so that anybody can punch and grapple."""
        has_own = any(
            not (each.ranged or each.held) or each.id == UNARMED.id for each in self.attacks
        )
        return self.attacks if has_own else (*self.attacks, UNARMED)

    @property
    def sees_invisible(self) -> bool:
        return self.infrared or self.ultraviolet
