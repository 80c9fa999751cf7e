"""HERO's own commands."""

from typing import Annotated, Literal

from msgspec import Meta, field

from hexfall_rules.board.hexes import Hex, Point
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
from hexfall_rules.hero.active_effects import Markable
from hexfall_rules.hero.clock.time_chart import Span
from hexfall_rules.values import MAX_NUMBER, Count, Id, Label, Length, Number, Value

Mode = Literal[
    "running",
    "flight",
    "leaping",
    "swimming",
    "teleportation",
    "gliding",
    "swinging",
    "tunneling",
    "clinging",
]
Location = Literal[
    "head", "hand", "arm", "shoulder", "chest", "stomach", "vitals", "thigh", "leg", "foot"
]
StandingOrder = Literal["ask", "never", "dodge", "block"]
RollModifier = Annotated[int, Meta(ge=-99, le=99)]
Waypoints = Annotated[tuple[Hex, ...], Meta(max_length=20)]


class Pace(Value, frozen=True):
    """The noncombat and push settings for a player's next move."""

    noncombat: bool = False
    push: Count = 0


class MoveFields(CharacterCommand, frozen=True):
    to: Hex
    via: Waypoints = ()
    mode: Mode | None = None
    altitude: Length | None = None
    noncombat: bool = False
    push: Count = 0


class Move(MoveFields, Action, frozen=True, tag="move"):
    pass


class PlanMove(MoveFields, Query, frozen=True, tag="route"):
    pass


class DefenseFields(CharacterCommand, frozen=True):
    defense: Id = field(name="with")
    """A maneuver or a force field."""
    to: Hex | None = None
    modifier: RollModifier = 0
    bare: bool = False
    """A Block is made with no shield or the like, and so stops no ranged attack."""


class Improvise(CharacterCommand, Answer, frozen=True, tag="improvise"):
    """An abort to whatever the GM allows."""


class Defend(DefenseFields, Action, frozen=True, tag="defend"):
    pass


class Abort(DefenseFields, Answer, frozen=True, tag="abort"):
    pass


class DeclinePrompt(CharacterCommand, Answer, frozen=True, tag="go_on"):
    """Declines any prompt: an abort, an interruption or a Grab's follow-up."""

    for_all: bool = field(default=False, name="all")
    """Under an area attack, it also declines for every other token with the same player."""


class ListAnswers(CharacterCommand, Query, frozen=True, tag="answers"):
    """Asks how a character can answer the offer to abort that waits for them."""


class Interrupt(CharacterCommand, Answer, frozen=True, tag="interrupt"):
    pass


class FollowUp(CharacterCommand, Answer, frozen=True, tag="follow_up"):
    """The follow-up to a Grab, made straight after it."""

    deed: Literal["squeeze", "throw", "slam"] = field(name="with")
    to: Hex | None = None


class AttackFields(TargetedCommand, frozen=True):
    target: Id | Hex
    power: Id | None = field(default=None, name="with")
    maneuver: Id = "strike"
    location: Location | None = None
    push: Count = 0
    modifier: RollModifier = 0
    toward: Toward | None = None
    shots: Annotated[int, Meta(ge=1, le=100)] | None = None
    also: Annotated[tuple[Id, ...], Meta(max_length=20)] = ()
    """The further targets of a Sweep, a Rapid Fire or a Multiple Attack."""
    hexes: Annotated[tuple[Hex, ...], Meta(max_length=20)] = ()
    """The further hexes of Suppression Fire."""
    to: Hex | None = None
    """Where a Move By ends, a Snap Shot steps, or a held foe is thrown."""
    mode: Mode | None = None
    thing: Id | None = None
    """The object that is thrown at the target."""
    target_power: Id | None = field(default=None, name="power")
    """The id or the `kind` of the target's power that is adjusted or dispelled."""
    spread: Annotated[int, Meta(ge=0, le=100)] = 0
    """Damage Classes of a ranged attack that are given up, for +1 OCV each."""
    spare: Annotated[tuple[Id, ...], Meta(max_length=200)] = ()
    """Those who are left out of a Selective area."""
    use: Label | None = None
    """The dice to use, if they are fewer than the power has."""
    unmet: Annotated[tuple[Id, ...], Meta(max_length=200)] = ()
    """The powers, on either side, whose condition the GM says does not hold."""
    behind: bool = False
    """The attack comes from behind its target."""
    no_side_effect: bool = False
    """The GM says that the power's Side Effects do not come this time."""
    coordinate: bool = False
    """The attacker makes a Teamwork roll, to add their STUN to that of others who do."""
    level: Literal[0, 10, 20, 30] = 0
    """What a mental power must reach above the target's EGO."""
    text: Annotated[str, Meta(max_length=500)] = ""
    """A mental power's order, illusion or question."""
    mind: Label | None = None
    """The name of a mind that is out of sight, or "" for the nearest. `target` is then `by`."""
    together: Annotated[tuple[Id, ...], Meta(max_length=20)] = ()
    """More attack powers that are used on the same target, on the same attack roll."""
    aborts: Annotated[tuple[DefenseFields, ...], Meta(max_length=200)] = ()

    @property
    def named_targets(self) -> tuple[str | Hex, ...]:
        return (self.target, *self.also, *self.hexes, *self.spare)


class Attack(AttackFields, Action, frozen=True, tag="attack"):
    pass


class AskOdds(AttackFields, Query, frozen=True, tag="odds"):
    pass


class TakeAim(AttackFields, Query, frozen=True, tag="aim"):
    pass


class Pass(CharacterCommand, Action, frozen=True, tag="pass"):
    pass


class Hold(CharacterCommand, Action, frozen=True, tag="hold"):
    pass


class Recover(CharacterCommand, Action, frozen=True, tag="recover"):
    pass


class Stand(CharacterCommand, Action, frozen=True, tag="stand"):
    pass


class Brace(CharacterCommand, Action, frozen=True, tag="brace"):
    """Braces against knockback. The Brace maneuver is declared with `ready` instead."""


class Ready(CharacterCommand, Action, frozen=True, tag="ready"):
    """Declares Brace, Hurry or Hipshot."""

    maneuver: Id = field(name="with")


class Escape(CharacterCommand, Action, frozen=True, tag="escape"):
    maneuver: Id = field(default="escape", name="with")
    casual: bool = False
    push: Count = 0


class Release(CharacterCommand, Action, frozen=True, tag="release"):
    power: Id | None = field(default=None, name="with")
    """The Telekinesis or the mental power that holds. With none, it is a Grab."""


class MoveHeld(CharacterCommand, Action, frozen=True, tag="move_held"):
    """Moves whoever is held by Telekinesis."""

    power: Id = field(name="with")
    to: Hex | None = None
    altitude: Length | None = None


class Fire(CharacterCommand, Action, frozen=True, tag="fire"):
    """Applies the hit that the Cover maneuver kept."""


class PickUp(CharacterCommand, Action, frozen=True, tag="pick_up"):
    pass


class UsePower(CharacterCommand, Action, frozen=True, tag="power"):
    power: Id = field(name="with")
    on: bool = True
    start: Point | None = field(default=None, name="from")
    end: Point | None = field(default=None, name="to")
    at: Hex | None = None
    """Where Darkness and the like are aimed."""
    modifier: RollModifier = 0
    text: Annotated[str, Meta(max_length=500)] = ""
    """What an image shows."""
    target: Id | None = None
    """The character to whom the power is lent."""

    use: Count = 0
    """The most Active Points to use of a flexible slot. With 0, it uses them all."""


class Revert(CharacterCommand, Action, frozen=True, tag="revert"):
    """Ends Multiform."""


class Dismiss(CharacterCommand, Action, frozen=True, tag="dismiss"):
    """Takes those whom a Duplication or a Summon called off the map."""

    power: Id = field(name="with")


class Perceive(CharacterCommand, Action, frozen=True, tag="perceive"):
    target: Id | None = None
    """With none, the roll is for everyone whom the character does not perceive."""
    modifier: RollModifier = 0


class UseTalent(CharacterCommand, Action, frozen=True, tag="talent"):
    """Rolls Luck, Enraged and the like, or makes a Defense Maneuver."""

    power: Id = field(name="with")
    modifier: RollModifier = 0
    at: Hex | None = None
    """Where a Detect is aimed."""


class Stabilise(CharacterCommand, Action, frozen=True, tag="stabilise"):
    target: Id
    modifier: RollModifier = 0


class Reload(CharacterCommand, Action, frozen=True, tag="reload"):
    stock: Id = field(name="with")
    """A power or a framework."""


class Allocate(CharacterCommand, Action, frozen=True, tag="allocate"):
    """Gives the points of a Multipower or a pool to one of its slots."""

    slot: Id = field(name="with")
    drop: Id | None = None
    """The slot that gives up its points first."""


class Restore(Edit, frozen=True, tag="restore"):
    """Mends a burned-out or jammed power, or refills one."""

    target: Id
    power: Id = field(name="with")


class JudgeCondition(Edit, frozen=True, tag="condition"):
    """Says whether a power's condition holds, until the GM says otherwise."""

    target: Id
    power: Id = field(name="with")
    met: bool


class SetOffTrigger(Edit, frozen=True, tag="trigger"):
    """Makes a Trigger that a character has set go off now."""

    target: Id
    power: Id = field(name="with")


class AssignLevels(CharacterCommand, Action, frozen=True, tag="levels"):
    ocv: Count = 0
    dcv: Count = 0
    ecv: Count = 0
    dc: Count = 0


class Presence(CharacterCommand, Action, frozen=True, tag="presence"):
    targets: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=200)]
    modifier: RollModifier = 0
    """In dice."""


class SetStandingOrder(CharacterCommand, frozen=True, tag="orders"):
    """Sets how a character reacts to attacks without being asked."""

    order: StandingOrder = field(name="with")


class SkillRoll(CharacterCommand, frozen=True, tag="check"):
    skill: Id = field(name="with")
    modifier: RollModifier = 0
    extraordinary: bool = False
    against: Id | None = None
    against_with: Id | None = None
    secret: bool = False


class Roll(Command, frozen=True, tag="roll"):
    formula: Label
    kind: Literal["normal", "killing"] | None = field(default=None, name="as")
    secret: bool = False


class PassTime(Edit, frozen=True, tag="pass_time"):
    span: Span


class Mark(Edit, frozen=True, tag="mark"):
    target: Id
    name: Id
    changes: dict[Markable, Number] = {}
    lasts: Literal["phase"] | Annotated[int, Meta(ge=1, le=MAX_NUMBER)] | None = None
    """Until the token's next Phase, a number of Segments, or with none until it is removed."""
    remove: bool = False
    for_roll: bool = False
    """The marker settles the roll that is waiting on the token."""


class ApplyRoll(Edit, frozen=True, tag="apply"):
    target: Id
    use: Literal["pd", "ed", "killing_pd", "killing_ed", "no_defense", "healing", "nothing"] = (
        field(name="as")
    )
    formula: Label = ""
    """Free dice. With none, the roll that is waiting on the token is applied."""
