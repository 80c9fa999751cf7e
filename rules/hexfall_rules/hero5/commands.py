"""HERO's own commands."""

from typing import Annotated, Literal

from msgspec import Meta, field

from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.play.commands import Action, Answer, ByCharacter, Command, Query
from hexfall_rules.play.fight import Toward
from hexfall_rules.values import Id, Label, Length

Mode = Literal["running", "flight"]
Defense = Literal["dodge"]


class Moving(ByCharacter, frozen=True):
    to: Hex
    via: Annotated[tuple[Hex, ...], Meta(max_length=20)] = ()
    mode: Mode | None = None
    altitude: Length | None = None


class Move(Moving, Action, frozen=True, tag="move"):
    pass


class PlanMove(Moving, Query, frozen=True, tag="route"):
    pass


class Defend(ByCharacter, Action, frozen=True, tag="defend"):
    defense: Defense = field(name="with")


class Abort(ByCharacter, Answer, frozen=True, tag="abort"):
    defense: Defense = field(name="with")


class StandFast(ByCharacter, Answer, frozen=True, tag="no_abort"):
    pass


class Aborting(ByCharacter, frozen=True):
    """An answer to the abort prompt, given ahead of it."""

    defense: Defense = field(name="with")


class Attacking(ByCharacter, frozen=True):
    target: Id
    power: Id | None = field(default=None, name="with")
    maneuver: Literal["strike"] = "strike"
    toward: Toward | None = None
    spot: Point | None = None
    """Where on a wall."""
    aborts: Annotated[tuple[Aborting, ...], Meta(max_length=100)] = ()


class Attack(Attacking, Action, frozen=True, tag="attack"):
    pass


class AskOdds(Attacking, Query, frozen=True, tag="odds"):
    pass


class TakeAim(Attacking, Query, frozen=True, tag="aim"):
    pass


class Pass(ByCharacter, Action, frozen=True, tag="pass"):
    pass


class Recover(ByCharacter, Action, frozen=True, tag="recover"):
    pass


class Stand(ByCharacter, Action, frozen=True, tag="stand"):
    pass


class Brace(ByCharacter, Action, frozen=True, tag="brace"):
    """Against knockback."""


class Roll(Command, frozen=True, tag="roll"):
    formula: Label
    kind: Literal["normal", "killing"] | None = field(default=None, name="as")
