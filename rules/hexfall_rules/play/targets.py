"""Pointing at a character, a wall or an object: where it is, how far, and what is between."""

import math
from typing import Generic, NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.board import Board, Crossing
from hexfall_rules.board.cover import Figure, Sight, figure_of, look
from hexfall_rules.board.disguise import disguise, known_as
from hexfall_rules.board.geometry import gap_to
from hexfall_rules.board.hexes import Hex, Point, distance
from hexfall_rules.board.things import LOW_WALL, MapObject, Wall, called
from hexfall_rules.play.commands import Aimed, Command
from hexfall_rules.play.events import Name, Part, Refusal
from hexfall_rules.play.fight import T, Token
from hexfall_rules.play.scene import AnyScene


class Bearing(NamedTuple, Generic[T]):
    target: T | Crossing | MapObject | Hex
    """A `Crossing` is a spot on a wall."""
    point: Point
    range: int
    sight: Sight
    walled_off: bool
    """A wall that is too high to reach over lies between the two."""
    named: Part


def named(board: Board, thing: Wall | MapObject) -> Name:
    """A mention that fog can veil."""
    return Name(thing.id, f"the {known_as(board, thing)}", is_thing=True)


def as_meant(scene: AnyScene, command: Command) -> Command:
    """A player can strike only at what they know of, and hits whichever piece of a wall is there.

    That piece may be a secret door.
    """
    if scene.knowledge.is_gm or not isinstance(command, Aimed):
        return command
    for key in command.marks:
        if isinstance(key, str) and scene.thing(key) and not scene.known_thing(key):
            scene.token(key)  # refuses it as it would anything that is not there
    target, walls = command.marks[0], scene.board.walls
    pieces = [key for key, shown in disguise(scene.board).shown_as.items() if shown == target]
    if not (pieces and scene.known_thing(str(target))):
        return command
    spot = command.spot or scene.tokens[command.by].at.centre
    return replace(
        command,
        target=min(
            pieces, key=lambda key: (not any(walls[key].standing()), gap_to(walls[key], spot))
        ),
    )


def require_target(scene: AnyScene, target: str | Hex) -> None:
    if isinstance(target, Hex):
        scene.on_map(target)
    elif not scene.thing(target):
        scene.token(target)


def bearing(
    board: Board, viewer: Token, target: T | Wall | MapObject | Hex, spot: Point | None = None
) -> Bearing[T]:
    eye, feet = viewer.at.centre, viewer.figure.feet(board)
    mark: T | Crossing | MapObject | Hex
    itself = "" if isinstance(target, Hex) else target.id
    if isinstance(target, Hex):
        mark, cell, figure = target, target, Figure(target.centre, board.elevation(target), 1)
    elif isinstance(target, Wall):
        mark = _spot_on(board, target, spot or eye)
        # Just in front of the wall, so that the wall's own pieces are no cover.
        front = mark.point.toward(eye, 0.01 / max(math.dist(mark.point, eye), 0.01))
        cell = Hex.containing(front)
        figure = Figure(front, mark.top - target.height, max(target.height, 0.1))
    elif isinstance(target, MapObject):
        if target.broken:
            raise Refusal(f"The {called(target)} is only rubble.")
        mark, cell = target, min(target.hexes, key=viewer.at.steps_to)
        figure = Figure(cell.centre, board.elevation(cell), max(target.height, 0.1))
    else:
        mark, figure = target, figure_of(board, target.figure)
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
    sight = look(board, viewer.figure, figure, ignoring=itself)
    name: Part = "the hex"
    if not isinstance(target, Hex):
        name = target.named if isinstance(target, Token) else named(board, target)
    return Bearing(mark, figure.centre, hexes, sight, walled_off, name)


def _spot_on(board: Board, wall: Wall, near: Point) -> Crossing:
    along, _ = wall.project(near)
    spots = [min(max(along, start), end) for start, end in wall.standing()]
    if not spots or wall.is_open:
        raise Refusal(f"The {known_as(board, wall)} is {'open' if spots else 'only rubble'}.")
    best = min(spots, key=lambda spot: abs(spot - along))
    point = wall.point(best)
    top = board.elevation_under(point) + wall.height
    return Crossing(0, wall, point, wall.body_at(best) or 0, top)
