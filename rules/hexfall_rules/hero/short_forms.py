"""A sheet as people write it, with short forms for the common powers. It is read once, here."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import field
from msgspec.structs import asdict, replace

from hexfall_rules.engine.parsing import normalise_keys, normalise_keyword, read
from hexfall_rules.hero.clock.time_chart import LongSpan
from hexfall_rules.hero.editions import SIXTH, EditionNumber
from hexfall_rules.hero.labels import LABELS
from hexfall_rules.hero.named import Named
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.force_field import ForceField
from hexfall_rules.hero.powers.effects.force_wall import ForceWall
from hexfall_rules.hero.powers.model import Power, Text
from hexfall_rules.hero.powers.modifiers import (
    MODIFIERS,
    NO_MODIFIERS,
    Area,
    ModifierLevels,
    Modifiers,
    Shots,
)
from hexfall_rules.hero.powers.registry import ATTACK_KINDS
from hexfall_rules.hero.senses.groups import Groups
from hexfall_rules.hero.sheet import SHORT, Sheet
from hexfall_rules.values import Count, Label

SHORT_LISTS = ("attacks", "force_fields", "force_walls")


class ShortAttack(Named, frozen=True, kw_only=True):
    """An attack that is normal unless it says otherwise, with its modifiers beside its fields."""

    dice: Label
    kind: Label = "normal"
    text: Text = ""
    vs: Label = ""
    ranged: bool | None = None
    adds_str: bool = False
    weapon: bool = False
    effect: Label = ""
    affects: Label = ""
    groups: Groups | None = None
    per: LongSpan | None = None
    end: Count | None = None
    reserve: Label = ""
    modifiers: Modifiers = NO_MODIFIERS

    armor_piercing: ModifierLevels = False
    penetrating: ModifierLevels = False
    double_knockback: bool = False
    no_range_modifier: bool = False
    beam: bool = False
    autofire: Shots = 1
    area: Area | None = None
    charges: Count | None = None
    activation: Count | None = None
    str_minimum: Count = 0

    def __post_init__(self) -> None:
        self.as_power()  # so that an error is reported at this attack

    def as_power(self) -> AttackPower:
        if not (effect := ATTACK_KINDS.get(normalise_keyword(self.kind))):
            raise ValueError(
                f'"{self.kind}" is no kind of attack. These are: {", ".join(ATTACK_KINDS)}'
            )
        fields = asdict(self)
        beside = {key: fields.pop(key) for key in MODIFIERS if key in fields and key != "end"}
        fields["modifiers"] = replace(self.modifiers, **Modifiers(**beside).bought)
        del fields["kind"], fields["affects"], fields["groups"]
        if self.groups:
            if "groups" not in effect.__struct_fields__:
                raise ValueError(f"{effect.label} affects no sense groups")
            fields["groups"] = self.groups
        for key in ("ranged", "per"):
            if fields[key] is None:
                del fields[key]
        if self.affects and "affects" in effect.__struct_fields__:
            fields["affects"] = normalise_keyword(self.affects)
        try:
            return msgspec.convert(fields, effect)
        except msgspec.ValidationError as error:
            is_affects = str(error).endswith("`$.affects`")
            raise ValueError(
                f'it cannot affect "{self.affects}"' if is_affects else error
            ) from None


class ShortForceField(Named, frozen=True):
    rpd: Count = 0
    red: Count = 0
    end: Count | None = None

    def as_power(self) -> Power:
        return ForceField(**asdict(self))


class ShortForceWall(Named, frozen=True):
    defense: Count = field(default=0, name="def")
    end: Count | None = None

    def as_power(self) -> Power:
        return ForceWall(**asdict(self))


class SheetInput(Sheet, frozen=True):
    edition: EditionNumber | None = None  # type: ignore[assignment]
    """The sheet's edition. If it is left out, a sheet that buys its OCV is 6th Edition."""
    short_attacks: Annotated[tuple[ShortAttack, ...], SHORT] = field(default=(), name="attacks")
    force_fields: Annotated[tuple[ShortForceField, ...], SHORT] = ()
    force_walls: Annotated[tuple[ShortForceWall, ...], SHORT] = ()

    def __post_init__(self) -> None:
        self.as_sheet()

    def as_sheet(self) -> Sheet:
        fields: dict[str, Any] = asdict(self)
        short = [
            row.as_power()
            for key in ("short_attacks", "force_fields", "force_walls")
            for row in fields.pop(key)
        ]
        if self.hardened:
            short = [_hardened(each) if isinstance(each, ForceField) else each for each in short]
        fields["powers"] = (*short, *self.powers)
        if fields.pop("edition") == SIXTH.number or (not self.edition and self.ocv is not None):
            fields["edition"] = SIXTH.number
        return Sheet(**fields)


def _hardened(power: ForceField) -> ForceField:
    """Returns a short-form Force Field with its sheet's Hardened, which adds nothing to its END."""
    return replace(power, modifiers=Modifiers(hardened=True), values={"hardened": 0.0})


def read_sheet(written: Mapping[str, Any]) -> Sheet:
    return read(written, SheetInput, "The sheet", LABELS).as_sheet()


def without_short_forms(written: Mapping[str, Any]) -> dict[str, Any]:
    """Returns a written sheet with all its powers in `powers`. What it leaves out stays out."""
    given = normalise_keys(written)
    if given.keys().isdisjoint((*SHORT_LISTS, "powers")):
        return given
    powers = msgspec.json.decode(msgspec.json.encode(read_sheet(given).powers))
    return {key: value for key, value in given.items() if key not in SHORT_LISTS} | {
        "powers": powers
    }
