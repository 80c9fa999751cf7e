"""The commands that the map editor and the table's tools send."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from hexfall_rules.board.board import Radius
from hexfall_rules.board.features import MAX_FLOOR_HEXES, DoorState, FloorHexes, Kilograms, Scenery
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.engine.commands import Action, DrawingCommand, Edit, Query
from hexfall_rules.values import Colour, Count, Facing, Id, Label, Length, Position, Value

MAX_AT_ONCE = 250
MAX_TREADS = 30

Kind = Literal["wall", "door", "window"]
Width = Annotated[float, Meta(gt=0, le=20)]
Targets = Annotated[tuple[Id, ...], Meta(max_length=20_000)]
Patches = Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(max_length=20_000)]
"""Indexes into the map's list of scenery, which has no ids."""


class MaterialSpec(Value, frozen=True, kw_only=True):
    """The material of a wall or an object. Any number given overrides the material's own."""

    material: Label | UnsetType = UNSET
    defense: Count | UnsetType = field(name="def", default=UNSET)
    body: Count | UnsetType = UNSET
    height: Length | UnsetType = UNSET
    name: Label | UnsetType = UNSET
    base: Position | UnsetType | None = UNSET


class WallPlan(MaterialSpec, frozen=True, kw_only=True):
    start: Point = field(name="from")
    end: Point = field(name="to")
    kind: Kind = "wall"
    state: DoorState = "closed"
    secret: bool = False
    transparent: bool = False
    passable: bool = False


class ObjectPlan(MaterialSpec, frozen=True, kw_only=True):
    look: Label
    at: Hex
    facing: Facing = 0


class FloorFields(Value, frozen=True, kw_only=True):
    """A floor's material and names. Any number given overrides the material's own."""

    material: Label | UnsetType = UNSET
    defense: Count | UnsetType = field(name="def", default=UNSET)
    body: Count | UnsetType = UNSET
    name: Label | UnsetType = UNSET
    room_below: Label | UnsetType = UNSET
    look: Label | UnsetType = UNSET
    colour: Colour | UnsetType | None = UNSET


class FloorPlan(FloorFields, frozen=True, kw_only=True):
    hexes: FloorHexes
    elevation: Position


class LightPlan(Value, frozen=True):
    at: Hex
    radius: Count
    base: Position | None = None
    colour: Colour | None = None


class Build(Edit, frozen=True, tag="build"):
    walls: Annotated[tuple[WallPlan, ...], Meta(max_length=MAX_AT_ONCE)] = ()
    objects: Annotated[tuple[ObjectPlan, ...], Meta(max_length=MAX_AT_ONCE)] = ()
    scenery: Annotated[tuple[Scenery, ...], Meta(max_length=MAX_AT_ONCE)] = ()
    floors: Annotated[tuple[FloorPlan, ...], Meta(max_length=MAX_AT_ONCE)] = ()
    lights: Annotated[tuple[LightPlan, ...], Meta(max_length=MAX_AT_ONCE)] = ()


class ReshapeFloor(Edit, frozen=True, tag="reshape_floor"):
    """Adds hexes to a floor and takes others away. A floor with none left is deleted."""

    target: Id
    add: Annotated[tuple[Hex, ...], Meta(max_length=MAX_FLOOR_HEXES)] = ()
    remove: Annotated[tuple[Hex, ...], Meta(max_length=MAX_FLOOR_HEXES)] = ()


class LayFloor(Edit, frozen=True, kw_only=True, tag="lay_floor"):
    """Lays hexes of floor. They join a floor that they touch, if it is of the same kind."""

    hexes: FloorHexes
    elevation: Position
    material: Label | UnsetType = UNSET
    name: Label | UnsetType = UNSET
    look: Label | UnsetType = UNSET


class EraseFloor(Edit, frozen=True, tag="erase_floor"):
    """Takes hexes from the floors at an elevation, or at any from there to `up_to`."""

    hexes: FloorHexes
    elevation: Position
    up_to: Position | None = None


class LayStairs(Edit, frozen=True, tag="stairs"):
    """Lays a flight up to the next storey, and cuts its stairwell."""

    hexes: Annotated[tuple[Hex, ...], Meta(min_length=1, max_length=MAX_TREADS)]
    """One for each tread, from the lowest."""
    base: Position | None = None
    material: Label | UnsetType = UNSET


class LayLadder(Edit, frozen=True, tag="ladder"):
    """Stands a ladder that reaches the next storey, and cuts its hatch."""

    at: Hex
    base: Position | None = None


class AddStorey(Edit, frozen=True, tag="add_storey"):
    """Copies the storey at the height `below`, over some hexes, to `elevation`."""

    hexes: FloorHexes
    below: Position
    elevation: Position
    furnished: bool = True


class SelectionCommand(Edit, frozen=True, kw_only=True):
    targets: Targets = ()
    scenery: Patches = ()


class Alter(SelectionCommand, frozen=True, kw_only=True, tag="alter"):
    """Sets each given field on those of the selected things that have it."""

    material: Label | UnsetType = UNSET
    defense: Count | UnsetType = field(name="def", default=UNSET)
    body: Count | UnsetType = UNSET
    height: Length | UnsetType = UNSET
    name: Label | UnsetType = UNSET
    kind: Kind | UnsetType = UNSET
    state: DoorState | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    transparent: bool | UnsetType = UNSET
    passable: bool | UnsetType = UNSET
    width: Width | UnsetType = UNSET
    mass: Kilograms | UnsetType = UNSET
    sharp: bool | UnsetType = UNSET
    colour: Colour | UnsetType | None = UNSET
    turn: Annotated[int, Meta(ge=-5, le=5)] = 0
    """Sixths of a circle, clockwise, for objects."""
    look: Label | UnsetType = UNSET
    """For scenery and floors."""
    base: Position | UnsetType | None = UNSET
    ladder: bool | UnsetType = UNSET
    light: Count | UnsetType = UNSET
    """The radius of a lamp, or of an object's light."""
    elevation: Position | UnsetType = UNSET
    room_below: Label | UnsetType = UNSET


class MoveSelection(SelectionCommand, frozen=True, kw_only=True, tag="slide"):
    by: Point
    """The offset. For tokens and objects it is rounded to whole hexes."""
    copy: bool = False
    rise: Position = 0
    """How much higher the walls, objects and floors are put. A copy so raised is a new storey."""


class DeleteSelection(SelectionCommand, frozen=True, tag="demolish"):
    pass


class MoveEnd(Edit, frozen=True, tag="move_end"):
    """Drags a corner: moves every wall end at one point, or only the ends of `targets`."""

    start: Point = field(name="from")
    end: Point = field(name="to")
    targets: Targets = ()


class Resize(Edit, frozen=True, tag="resize"):
    corners: tuple[Point, Point] | None = None
    radius: Radius | None = None


class SetGroundLook(Edit, frozen=True, tag="pave"):
    """Sets or clears the look of the whole map's ground."""

    look: Label = ""


class GroupMove(Action, frozen=True, tag="march"):
    """Moves several characters by the same offset, each under the movement rules."""

    targets: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=20)]
    by: Hex


class Draw(DrawingCommand, frozen=True, tag="draw"):
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=500)]
    colour: Colour = "#ffd166"
    text: Label = ""
    hidden: bool = False
    height: Position = 0
    """The elevation of the storey on which it is drawn."""


class Erase(DrawingCommand, frozen=True, tag="erase"):
    targets: Targets = ()
    all: bool = False
    """Erases every drawing that the seat may erase."""


class Ruler(Query, frozen=True, tag="ruler"):
    points: Annotated[tuple[Hex, ...], Meta(min_length=2, max_length=50)]
    height: Position | None = None
    """The storey on which it is drawn. With none, it is on the ground or whoever is there."""
