"""The results of HERO's commands, and the answers to its `measure` and `odds` queries."""

from typing import Literal, TypedDict

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Name, Secret
from hexfall_rules.engine.results import KnockbackResult, Losses, Result
from hexfall_rules.engine.views import LandingOdds
from hexfall_rules.hero.senses.groups import Perceived


class VictimResult(TypedDict):
    id: Name
    taken: Secret[Losses]
    knockback: KnockbackResult | None


class HeroResult(Result, total=False):
    uses: Literal["half", "full"]
    """How much of the Phase a move has taken."""

    # A 3d6 roll
    needs: int | Secret[int]
    roll: int
    margin: int
    succeeds: bool
    wins: bool
    first: bool
    """Whether an interruption goes first."""

    # An attack
    range: Secret[int]
    range_mod: Secret[int]
    cover: Secret[int]
    cover_mod: Secret[int | None]
    hit: bool
    hits: int
    hits_dcv: Secret[int]
    blocked: bool
    deflected: bool
    centre: Hex

    # An attack's effect
    dice: str
    rolled: int | Losses
    taken: Losses | Secret[Losses]
    effect: Secret[int]
    victims: list[VictimResult]
    broke: bool
    free: bool
    disarmed: bool


class RangeAndCover(TypedDict):
    range: int
    range_mod: int
    cover: int
    cover_mod: int | None
    """None if the target cannot be hit at all."""


class Measured(RangeAndCover, total=False):
    perceived: Perceived
    """Only for a character."""


class OddsAnswer(TypedDict, total=False):
    """The odds of an attack. Against a secret sheet, `by_dcv` takes the place of `hit`."""

    hit: float
    by_dcv: dict[int, float]
    note: str
    knocks_back: float
    fan: LandingOdds
    stun: float
    """The mean STUN of a hit."""
    stuns: float
    levels: dict[int, float]
    """The chance that a hit by a mental power reaches each level."""
    levels_by_ego: dict[int, dict[int, float]]
    """Takes the place of `levels` against a secret sheet, and for an area."""
