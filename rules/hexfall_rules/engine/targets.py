"""Finds a target's position and range, and what lies between it and the attacker."""

import math
from typing import Generic, NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.board import Board, Crossing
from hexfall_rules.board.cover import Sight, Silhouette, measure_cover, silhouette_of
from hexfall_rules.board.features import LOW_WALL, MapObject, Wall, display_name
from hexfall_rules.board.geometry import distance_to_wall
from hexfall_rules.board.hexes import Hex, Point, distance
from hexfall_rules.board.secret_doors import public_board, public_name
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import Command, TargetedCommand
from hexfall_rules.engine.events import Name, Part, Refusal
from hexfall_rules.engine.fight import T, Token


class LineOfFire(NamedTuple, Generic[T]):
    target: T | Crossing | MapObject | Hex
    """A `Crossing` is a spot on a wall."""
    point: Point
    range: int
    sight: Sight
    walled_off: bool
    """Whether a wall that is too high to reach over lies between the two."""
    named: Part


def name_of(board: Board, thing: Wall | MapObject) -> Name:
    """Returns a wall's or an object's name for the log, marked so that fog can hide it."""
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
    target, walls = command.named_targets[0], context.board.walls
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
    board: Board, viewer: Token, target: T | Wall | MapObject | Hex, spot: Point | None = None
) -> LineOfFire[T]:
    eye, feet = viewer.at.centre, viewer.figure.feet(board)
    mark: T | Crossing | MapObject | Hex
    itself = "" if isinstance(target, Hex) else target.id
    if isinstance(target, Hex):
        mark, cell, figure = target, target, Silhouette(target.centre, board.elevation(target), 1)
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
        figure = Silhouette(cell.centre, board.elevation(cell), max(target.height, 0.1))
    else:
        mark, figure = target, silhouette_of(board, target.figure)
        cell = target.figure.nearest_to(viewer.at)
    level = figure.feet
    if not isinstance(target, Hex):
        tallness = target.size - 1 if isinstance(target, Token) else figure.height
        level = min(max(feet, level), level + tallness)
    feet = min(max(level, feet), feet + viewer.size - 1)
    hand = viewer.figure.nearest_to(cell)
    hexes = distance(hand, cell, feet - level)
    between = board.wall_index.around(hand) if hexes <= 1 else []
    end = cell.centre if isinstance(target, Token) else figure.centre
    walled_off = any(
        met.wall.id != itself and met.top - max(feet, level) > LOW_WALL
        for met in board.crossings(hand.centre, end, between)
    )
    sight = measure_cover(board, viewer.figure, figure, ignoring=itself)
    name: Part = "the hex"
    if not isinstance(target, Hex):
        name = target.named if isinstance(target, Token) else name_of(board, target)
    return LineOfFire(mark, figure.centre, hexes, sight, walled_off, name)


def _spot_on(board: Board, wall: Wall, near: Point) -> Crossing:
    along, _ = wall.project(near)
    spots = [min(max(along, start), end) for start, end in wall.standing()]
    if not spots or wall.is_open:
        raise Refusal(f"The {public_name(board, wall)} is {'open' if spots else 'only rubble'}.")
    best = min(spots, key=lambda spot: abs(spot - along))
    point = wall.point(best)
    top = board.elevation_under(point) + wall.height
    return Crossing(0, wall, point, wall.body_at(best) or 0, top)
