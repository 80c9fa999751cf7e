"""OpenHero's own commands."""

from typing import Annotated, Literal

from msgspec import Meta, field

from hexfall_rules.board.hexes import Hex
from hexfall_rules.openhero.state import Habit
from hexfall_rules.play.commands import Action, Aimed, Answer, ByCharacter, Command, Edit, Query
from hexfall_rules.play.fight import Toward
from hexfall_rules.values import Count, Facing, Id, Label, Length

Modifier = Annotated[int, Meta(ge=-99, le=99)]
Mode = Literal["running", "flight"]
Special = Literal["cover", "armor", "head", "grapple", "weak_spot"]


class Moving(ByCharacter, frozen=True):
    to: Hex
    via: Annotated[tuple[Hex, ...], Meta(max_length=50)] = ()
    mode: Mode | None = None
    altitude: Length | None = None


class Move(Moving, Action, frozen=True, tag="move"):
    pass


class PlanMove(Moving, Query, frozen=True, tag="route"):
    pass


class Attacking(Aimed, frozen=True):
    target: Id | Hex
    """A hex is a guess at where an unseen foe is."""
    using: Id | None = field(default=None, name="with")
    special: Special | None = None
    called: Label = ""
    """The name of a weak spot."""
    fling: bool = False
    roll_with: bool | None = None
    """The target's answer, given beforehand."""
    advantage: Modifier = 0
    """Advantages that the table grants. Below 0, disadvantages."""
    modifier: Modifier = 0
    toward: Toward | None = None

    @property
    def marks(self) -> tuple[str | Hex, ...]:
        return (self.target,)


class Attack(Attacking, Action, frozen=True, tag="attack"):
    pass


class TakeAim(Attacking, Query, frozen=True, tag="aim"):
    pass


class AskOdds(Attacking, Query, frozen=True, tag="odds"):
    pass


class Face(ByCharacter, Action, frozen=True, tag="face"):
    facing: Facing


class Snipe(ByCharacter, Action, frozen=True, tag="snipe"):
    target: Id


class Stalk(ByCharacter, Action, frozen=True, tag="stalk"):
    """An invisible sniper names a target, and keeps the TICK."""

    target: Id


class Pass(ByCharacter, Action, frozen=True, tag="pass"):
    pass


class Rest(ByCharacter, Action, frozen=True, tag="recover"):
    pass


class Stand(ByCharacter, Action, frozen=True, tag="stand"):
    pass


class LieDown(ByCharacter, Action, frozen=True, tag="lie_down"):
    pass


class PickUp(ByCharacter, Action, frozen=True, tag="pick_up"):
    pass


class UsePower(ByCharacter, Action, frozen=True, tag="power"):
    id_stands_for = "with"

    power: Id = field(name="with")
    on: bool = True


class Detect(ByCharacter, Action, frozen=True, tag="detect"):
    pass


class Rouse(ByCharacter, Action, frozen=True, tag="rouse"):
    target: Id


class Escape(ByCharacter, Action, frozen=True, tag="escape"):
    pass


class Release(ByCharacter, Action, frozen=True, tag="release"):
    pass


class Shift(ByCharacter, Action, frozen=True, tag="shift"):
    """A grappler puts whom they hold in another hex."""

    target: Id
    to: Hex


class Part(ByCharacter, Action, frozen=True, tag="part"):
    """Agrees to let an opponent leave the melee."""


class Orders(ByCharacter, Action, frozen=True, tag="orders"):
    turns: Habit | None = None
    rolls_with: Habit | None = None


class GoOn(ByCharacter, Answer, frozen=True, tag="go_on"):
    """No, to either prompt."""


class TurnToFace(ByCharacter, Answer, frozen=True, tag="turn"):
    pass


class RollWith(ByCharacter, Answer, frozen=True, tag="roll_with"):
    points: Count | None = None
    """With none, as many as may be."""


class Save(ByCharacter, frozen=True, tag="check"):
    attribute: Literal["str", "end", "agl", "int"] = field(name="with")
    modifier: Modifier = 0


class Roll(Command, frozen=True, tag="roll"):
    formula: Label
    secret: bool = False


class Weakness(Edit, frozen=True, tag="weakness"):
    by: Id
    target: Id
    bonus: Modifier


class PassTime(Edit, frozen=True, tag="pass_time"):
    minutes: Annotated[int, Meta(ge=1, le=1_000_000)]
    care: bool = False
