"""OpenHero's own commands."""

from typing import Annotated, Literal

from msgspec import Meta, field

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.commands import (
    Action,
    Answer,
    CharacterCommand,
    Command,
    Edit,
    Query,
    TargetedCommand,
)
from hexfall_rules.engine.fight import Toward
from hexfall_rules.openhero.state import StandingOrder
from hexfall_rules.values import Count, Facing, Id, Label, Length

RollModifier = Annotated[int, Meta(ge=-99, le=99)]
Mode = Literal["running", "flight"]
Special = Literal["cover", "armor", "head", "grapple", "weak_spot"]


class MoveFields(CharacterCommand, frozen=True):
    to: Hex
    via: Annotated[tuple[Hex, ...], Meta(max_length=50)] = ()
    mode: Mode | None = None
    altitude: Length | None = None


class Move(MoveFields, Action, frozen=True, tag="move"):
    pass


class PlanMove(MoveFields, Query, frozen=True, tag="route"):
    pass


class AttackFields(TargetedCommand, frozen=True):
    target: Id | Hex
    """A hex is a guess at where an unseen foe is."""
    using: Id | None = field(default=None, name="with")
    special: Special | None = None
    called: Label = ""
    """The name of a weak spot."""
    fling: bool = False
    roll_with: bool | None = None
    """The target's answer, given beforehand."""
    advantage: RollModifier = 0
    """Advantages that the table grants. Below 0, disadvantages."""
    modifier: RollModifier = 0
    toward: Toward | None = None

    @property
    def named_targets(self) -> tuple[str | Hex, ...]:
        return (self.target,)


class Attack(AttackFields, Action, frozen=True, tag="attack"):
    pass


class TakeAim(AttackFields, Query, frozen=True, tag="aim"):
    pass


class AskOdds(AttackFields, Query, frozen=True, tag="odds"):
    pass


class Face(CharacterCommand, Action, frozen=True, tag="face"):
    facing: Facing


class Snipe(CharacterCommand, Action, frozen=True, tag="snipe"):
    target: Id


class Stalk(CharacterCommand, Action, frozen=True, tag="stalk"):
    """Names an invisible sniper's target, without using the TICK."""

    target: Id


class Pass(CharacterCommand, Action, frozen=True, tag="pass"):
    pass


class Rest(CharacterCommand, Action, frozen=True, tag="recover"):
    pass


class Stand(CharacterCommand, Action, frozen=True, tag="stand"):
    pass


class LieDown(CharacterCommand, Action, frozen=True, tag="lie_down"):
    pass


class PickUp(CharacterCommand, Action, frozen=True, tag="pick_up"):
    pass


class UsePower(CharacterCommand, Action, frozen=True, tag="power"):
    power: Id = field(name="with")
    on: bool = True


class Detect(CharacterCommand, Action, frozen=True, tag="detect"):
    pass


class Rouse(CharacterCommand, Action, frozen=True, tag="rouse"):
    target: Id


class Escape(CharacterCommand, Action, frozen=True, tag="escape"):
    pass


class Release(CharacterCommand, Action, frozen=True, tag="release"):
    pass


class Shift(CharacterCommand, Action, frozen=True, tag="shift"):
    """Moves a grappler's victim to another hex."""

    target: Id
    to: Hex


class AllowEscape(CharacterCommand, Action, frozen=True, tag="part"):
    """Agrees to let an opponent leave the melee."""


class SetStandingOrders(CharacterCommand, Action, frozen=True, tag="orders"):
    turns: StandingOrder | None = None
    rolls_with: StandingOrder | None = None


class DeclinePrompt(CharacterCommand, Answer, frozen=True, tag="go_on"):
    """Declines either prompt."""


class TurnToFace(CharacterCommand, Answer, frozen=True, tag="turn"):
    pass


class RollWith(CharacterCommand, Answer, frozen=True, tag="roll_with"):
    points: Count | None = None
    """None means the maximum."""


class Save(CharacterCommand, frozen=True, tag="check"):
    attribute: Literal["str", "end", "agl", "int"] = field(name="with")
    modifier: RollModifier = 0


class Roll(Command, frozen=True, tag="roll"):
    formula: Label
    secret: bool = False


class Weakness(Edit, frozen=True, tag="weakness"):
    by: Id
    target: Id
    bonus: RollModifier


class PassTime(Edit, frozen=True, tag="pass_time"):
    minutes: Annotated[int, Meta(ge=1, le=1_000_000)]
    care: bool = False
