"""The commands that every game has. A command's base class says who may send it, and when."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType

from hexfall_rules.board.features import DoorState
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.lights import Daylight
from hexfall_rules.engine.fight import Size, Toward
from hexfall_rules.values import Colour, Count, Facing, Id, Label, Length, Position, Value


class Command(Value, frozen=True, tag_field="do"):
    """The base command.

    By default anyone may send it, even while paused, and it changes no fight.
    """


class CharacterCommand(Command, frozen=True):
    """A command that only the GM, or the seat that owns the character, may send."""

    by: Id


class TargetedCommand(CharacterCommand, frozen=True, kw_only=True):
    """An attack, or a query about one."""

    spot: Point | None = None
    """The point that is aimed at, if the target is a wall. For a floor it is the hex, as [q, r]."""
    surface: Length | None = None
    """The altitude of the floor that is aimed at, if the target is a hex. The ground is 0."""

    @property
    def named_targets(self) -> tuple[str | Hex, ...]:
        """Returns every target that the command names, with `target` first."""
        raise NotImplementedError


class Action(Command, frozen=True):
    """A character's action. It is refused while another action is waiting."""


class Answer(Command, frozen=True):
    """The reply that a waiting action needs."""


class Edit(Command, frozen=True):
    """A GM's edit. It is allowed even while an action is waiting."""


class DrawingCommand(Command, frozen=True):
    """A change to the drawings. Undo ignores it, since it is not part of the fight."""


class Query(Command, frozen=True):
    """A question, answered from what the seat knows. It is not recorded."""


class StartCombat(Edit, frozen=True, tag="start_combat"):
    pass


class EndCombat(Edit, frozen=True, tag="end_combat"):
    pass


class PlaceToken(Edit, frozen=True, tag="place"):
    target: Id
    to: Hex
    altitude: Length | None = None
    """With none, whatever stands on a floor is put on the surface there that is level or below."""


class SetToken(Edit, frozen=True, tag="set"):
    target: Id
    now: dict[str, Any] | None = None
    name: Id | UnsetType = UNSET
    facing: Facing | UnsetType = UNSET
    altitude: Length | UnsetType = UNSET
    size: Size | UnsetType = UNSET
    owner: Id | UnsetType | None = UNSET
    side: Label | UnsetType = UNSET
    acts: bool | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    revealed: bool | UnsetType = UNSET
    colour: Colour | UnsetType = UNSET
    icon: Label | UnsetType = UNSET
    light: Count | UnsetType = UNSET


class AddToken(Edit, frozen=True, tag="add"):
    token: dict[str, Any]
    """As in a scenario file. Its `id` may be left out."""


class RemoveToken(Edit, frozen=True, tag="remove"):
    target: Id


class SetGround(Edit, frozen=True, tag="ground"):
    hexes: Annotated[tuple[Hex, ...], Meta(min_length=1, max_length=2000)]
    elevation: Position | UnsetType = UNSET
    cost: Annotated[int, Meta(ge=1, le=9999)] | UnsetType = UNSET
    water: bool | UnsetType = UNSET


class Repair(Edit, frozen=True, tag="repair"):
    target: Id


class SetOptions(Edit, frozen=True, tag="options"):
    """Sets house rules. Those that it does not name are unchanged."""

    options: dict[str, Any]


class SetLight(Edit, frozen=True, tag="light"):
    light: Daylight


class SwitchLight(CharacterCommand, Action, frozen=True, tag="switch_light"):
    """Switches the light that a token carries."""

    on: bool


class Door(Action, frozen=True, tag="door"):
    target: Id
    state: DoorState
    by: Id | None = None


class KnockbackFields(Command, frozen=True):
    target: Id
    hexes: Count
    toward: Toward
    skip: Annotated[tuple[Id, ...], Meta(max_length=200)] = ()
    toughness: Annotated[dict[Id, Count], Meta(max_length=200)] = {}


class Knockback(KnockbackFields, Edit, frozen=True, tag="knockback"):
    pass


class TraceKnockback(KnockbackFields, Edit, Query, frozen=True, tag="trace"):
    """Asks where a knockback would go, and what it would hit."""


class RuleOnKnockback(Answer, frozen=True, tag="rule"):
    """The GM's ruling on a waiting knockback. With no fields, it accepts the computed result."""

    hexes: Count | UnsetType = UNSET
    toward: Toward | UnsetType = UNSET
    skip: Annotated[tuple[Id, ...], Meta(max_length=200)] | UnsetType = UNSET
    toughness: Annotated[dict[Id, Count], Meta(max_length=200)] | UnsetType = UNSET
    cancel: bool = False
    all: bool = False
    """Also accepts the action's other knockbacks as computed."""


class Measure(Query, frozen=True, tag="measure"):
    by: Id
    target: Id


class ListActions(CharacterCommand, Query, frozen=True, tag="offers"):
    """Asks what a character can do now, and why the other actions are unavailable."""

    moving: dict[str, Any] = {}
    """The current settings of the move's fields, which change the hexes in reach."""


def provided_fields(command: Command, *but: str) -> dict[str, Any]:
    """Returns the optional fields that a command has set."""
    fields = ((name, getattr(command, name)) for name in command.__struct_fields__)
    return {name: value for name, value in fields if value is not UNSET and name not in but}
