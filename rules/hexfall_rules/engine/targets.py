"""Finds a target's position and range, and what lies between it and the attacker."""

import math
from typing import Generic, NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.board import Barrier, Board, Crossing, FloorSpot
from hexfall_rules.board.features import (
    LEDGE,
    LOW_WALL,
    Floor,
    MapObject,
    Thing,
    Wall,
    display_name,
)
from hexfall_rules.board.geometry import distance_to_wall
from hexfall_rules.board.hexes import Hex, Point, distance
from hexfall_rules.board.known.secret_doors import public_board, public_name
from hexfall_rules.board.sight.cover import Sight, Silhouette, measure_cover, silhouette_of
from hexfall_rules.board.surfaces import floors_across, level_under, levels_in, named_level
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import Command, TargetedCommand
from hexfall_rules.engine.events import Name, Part, Refusal
from hexfall_rules.engine.fight import T, Token


class LineOfFire(NamedTuple, Generic[T]):
    target: T | Barrier | MapObject | Hex
    """A `Barrier` is a spot on a wall or a floor."""
    point: Point
    range: int
    sight: Sight
    walled_off: bool
    """Whether a wall that is too high to reach over lies between the two."""
    named: Part
    height: float = 0
    """The height of the target's feet, or of the surface in front of a wall or a floor."""


def name_of(board: Board, thing: Thing) -> Name:
    """Returns a thing's name for the log, marked so that fog can hide it."""
    return Name(thing.id, f"the {public_name(board, thing)}", is_thing=True)


def resolve_targets(context: AnyContext, command: Command) -> Command:
    """Maps the targets that a player named to the real things on the map.

    A player can target only what they know of, and hits whichever piece of a wall is really there.
    That piece may be a secret door.
    """
    if context.knowledge.is_gm or not isinstance(command, TargetedCommand):
        return command
    for key in command.named_targets:
        if isinstance(key, str) and context.thing(key) and not context.known_thing(key):
            context.token(key)  # raises the same refusal as for any unknown id
        if isinstance(key, Hex) and command.surface is not None:
            # An unseen floor is refused in the same words as one that is not there.
            _named_surface(context.known_board, key, command.surface)
    target, walls = command.named_targets[0], context.board.walls
    if isinstance(known := context.known_thing(str(target)), Floor):
        # A hex that the seat has not seen is refused alike, whether the floor is there or not.
        board = context.known_board
        cell = _hex_of(board, known, context.tokens[command.by].at, command.spot).cell
        return replace(command, spot=Point(*cell))
    pieces = [key for key, shown in public_board(context.board).shown_as.items() if shown == target]
    if not (pieces and context.known_thing(str(target))):
        return command
    spot = command.spot or context.tokens[command.by].at.centre
    return replace(
        command,
        target=min(
            pieces,
            key=lambda key: (not any(walls[key].standing()), distance_to_wall(walls[key], spot)),
        ),
    )


def require_target(context: AnyContext, target: str | Hex) -> None:
    if isinstance(target, Hex):
        context.on_map(target)
    elif not context.thing(target):
        context.token(target)


def line_of_fire(
    board: Board,
    viewer: Token,
    target: T | Thing | Hex,
    spot: Point | None = None,
    surface: float | None = None,
) -> LineOfFire[T]:
    body = viewer.figure
    eye, feet = viewer.at.centre, body.feet(board)
    mark: T | Barrier | MapObject | Hex
    itself = "" if isinstance(target, Hex) else target.id
    if isinstance(target, Hex):
        mark, cell = target, target
        figure = Silhouette(target.centre, _level_aimed_at(board, viewer, target, surface), 1)
    elif isinstance(target, Floor):
        mark = _hex_of(board, target, viewer.at, spot)
        # On the viewer's side of the floor, so that a floor beside it is no cover.
        is_overhead = target.elevation > body.eye_height(board)
        cell = mark.cell
        figure = Silhouette(cell.centre, target.elevation - (0.1 if is_overhead else 0), 0.1)
    elif isinstance(target, Wall):
        mark = _spot_on(board, target, spot or eye)
        # Just in front of the wall, so that the wall's own pieces are no cover.
        front = mark.point.toward(eye, 0.01 / max(math.dist(mark.point, eye), 0.01))
        cell = Hex.containing(front)
        figure = Silhouette(front, mark.top - target.height, max(target.height, 0.1))
    elif isinstance(target, MapObject):
        if target.broken:
            raise Refusal(f"The {display_name(target)} is only rubble.")
        mark, cell = target, min(target.hexes, key=viewer.at.steps_to)
        figure = Silhouette(cell.centre, board.base_of(target, cell), max(target.height, 0.1))
    else:
        other = target.figure
        mark, figure, cell = target, silhouette_of(board, other), other.nearest_to(viewer.at)
    level = figure.feet
    if isinstance(target, Floor):
        level = target.elevation
    elif not isinstance(target, Hex):
        highest = level + figure.height
        if isinstance(target, Token):
            highest = level + other.stooped(board, target.size) - 1
        level = min(max(feet, level), highest)
    feet = min(max(level, feet), feet + body.stooped(board, viewer.size) - 1)
    hand = body.nearest_to(cell)
    hexes = distance(hand, cell, feet - level)
    between = board.wall_index.around(hand) if hexes <= 1 else []
    end = cell.centre if isinstance(target, Token) else figure.centre
    walled_off = any(
        met.wall.id != itself
        and met.top - max(feet, level) > LOW_WALL
        and met.base - max(feet, level) < LEDGE
        for met in board.crossings(hand.centre, end, between)
    )
    if board.floors and hexes <= 1 and not isinstance(target, Floor):
        walled_off |= bool(floors_across(board, hand.centre, feet + 0.8, end, level + 0.8))
    sight = measure_cover(board, body, figure, ignoring=itself)
    name: Part = "the hex"
    if not isinstance(target, Hex):
        name = target.named if isinstance(target, Token) else name_of(board, target)
    height = figure.feet
    if isinstance(target, Wall | MapObject | Floor):
        height = level_under(board, cell, figure.feet if isinstance(target, Floor) else level)
    return LineOfFire(mark, figure.centre, hexes, sight, walled_off, name, height)


def is_at_hand(board: Board, token: Token, target: Token | MapObject) -> bool:
    """Whether something is next to a token, with no wall or floor between them."""
    line = line_of_fire(board, token, target)
    return line.range <= 1 and not line.walled_off


def _named_surface(board: Board, cell: Hex, altitude: float) -> float:
    if (level := named_level(board, cell, altitude)) is None:
        raise Refusal("That hex has no floor at that altitude.")
    return level


def _level_aimed_at(board: Board, viewer: Token, cell: Hex, altitude: float | None) -> float:
    """Returns the surface named, or the nearest to the viewer's level to which there is a shot."""
    if altitude is not None:
        return _named_surface(board, cell, altitude)
    figure = viewer.figure
    levels = sorted(levels_in(board, cell), key=lambda level: abs(level - figure.feet(board)))
    for level in levels if len(levels) > 1 else ():
        if measure_cover(board, figure, Silhouette(cell.centre, level, 1)).cover < 100:
            return level
    return levels[0]


def _hex_of(board: Board, floor: Floor, near: Hex, spot: Point | None) -> FloorSpot:
    """Returns the hex of a floor that `spot` names, or else its nearest unbroken one."""
    cells = [Hex(round(spot.x), round(spot.y))] if spot else sorted(floor.hexes, key=near.steps_to)
    for cell in cells:
        found = board.floor_at(cell, floor.level)
        if found and found.floor.id == floor.id:
            return found
    raise Refusal(
        f"The {display_name(floor)} {'is not in that hex' if spot else 'is only rubble'}."
    )


def _spot_on(board: Board, wall: Wall, near: Point) -> Crossing:
    along, _ = wall.project(near)
    spots = [min(max(along, start), end) for start, end in wall.standing()]
    if not spots or wall.is_open:
        raise Refusal(f"The {public_name(board, wall)} is {'open' if spots else 'only rubble'}.")
    best = min(spots, key=lambda spot: abs(spot - along))
    point = wall.point(best)
    return Crossing(0, wall, point, wall.body_at(best) or 0, board.wall_top(wall, point))
