"""The results of OpenHero's commands, and the answers to its `measure` and `odds` queries."""

from typing import TypedDict

from hexfall_rules.engine.events import Secret
from hexfall_rules.engine.results import Losses, Result
from hexfall_rules.engine.views import LandingOdds


class OpenResult(Result, total=False):
    roll: int
    succeeds: bool
    escapes: bool
    bonus: int
    """A sniper's bonus so far."""

    # An attack
    range: int
    range_mod: int
    cover: int
    needs: Secret[int]
    hit: bool
    hits_ac: Secret[int]
    special: bool
    dice: str
    rolled: int
    taken: Secret[Losses]


class RangeAndCover(TypedDict):
    range: int
    range_mod: int
    cover: int


class OddsAnswer(TypedDict, total=False):
    """The odds of an attack. Against a secret sheet, `by_ac` takes the place of `hit`."""

    hit: float
    by_ac: dict[int, float]
    note: str
    knocks_back: float
    fan: LandingOdds
    hp: float
    """The mean HP that a hit takes."""
    knocks_out: float
