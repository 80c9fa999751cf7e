"""Hides the GM's secrets on the map: a secret door looks like its wall, and no lock shows."""

from itertools import count
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import MATERIALS, Thing, Wall, display_name
from hexfall_rules.board.geometry import are_joined
from hexfall_rules.board.hexes import Point

# The tolerance for walls that were drawn by hand.
COLLINEAR_TOLERANCE = 0.02


class PublicBoard(NamedTuple):
    board: Board
    shown_as: dict[str, str]
    """Maps each wall or door that is shown as part of another to that one's id."""


def public_board(board: Board) -> PublicBoard:
    return board.derived(_hide_secrets)


def public_name(board: Board, thing: Thing) -> str:
    """Returns a thing's name for the log. A secret door has the name of its wall."""
    shown, shown_as = public_board(board)
    return display_name(shown.walls[shown_as[thing.id]] if thing.id in shown_as else thing)


def _hide_secrets(board: Board) -> PublicBoard:
    shown = board
    shown_as: dict[str, str] = {}
    if doors := [wall for wall in board.walls.values() if wall.is_concealed]:
        made = {}
        for door in doors:
            if door.id not in shown_as:
                pieces, like = _wall_run(board, door, shown_as)
                made[like.id] = _as_one(like, pieces)
                shown_as |= {piece.id: like.id for piece in pieces}
        keys = (shown_as.get(key, key) for key in board.walls)
        shown = board.with_new_walls({key: made.get(key) or board.walls[key] for key in keys})
    if locked := [wall for wall in shown.walls.values() if wall.state == "locked"]:
        shown = shown.with_walls(*(replace(wall, state="closed") for wall in locked))
    if any(drawing.hidden for drawing in board.drawings.values()):
        drawings = {key: drawing for key, drawing in board.drawings.items() if not drawing.hidden}
        shown = shown.with_decor(drawings=drawings)
    return PublicBoard(shown, shown_as)


def _wall_run(board: Board, door: Wall, taken: dict[str, str]) -> tuple[list[Wall], Wall]:
    """Returns a secret door with the walls in line with it, and the plain wall they imitate."""
    pieces, like, beside = [door], None, None
    for piece in pieces:
        for key in board.wall_index.near(piece.start, piece.end, COLLINEAR_TOLERANCE):
            wall = board.walls[key]
            if wall in pieces or (wall.kind == "door" and not wall.is_concealed):
                continue
            if (wall.see_through, wall.passable, wall.base) != (
                door.see_through,
                door.passable,
                door.base,
            ):
                continue
            if wall.kind != "door":
                beside = beside or wall
            in_line = all(
                abs(door.project(end)[1]) < COLLINEAR_TOLERANCE for end in (wall.start, wall.end)
            )
            if in_line and key not in taken and are_joined(wall, piece):
                like = like or (wall if wall.kind != "door" else None)
                if wall.is_concealed or (like and _material(wall) == _material(like)):
                    pieces.append(wall)
    if like:
        return pieces, like
    plain = _plain(door)
    names = (f"wall-{n % 10**6:06}" for n in count(crc32(repr(door.start + door.end).encode())))
    unused = next(name for name in names if name not in board.walls and name not in taken.values())
    return pieces, replace(
        beside or plain, id=unused, name=plain.name, start=door.start, end=door.end
    )


def _plain(door: Wall) -> Wall:
    """Returns a wall, a curtain or a window: whichever stops what the door stops."""
    name, material = ("curtain", "cloth") if door.passable else ("wall", "brick")
    if door.see_through:
        name, material = "window", "glass"
    return Wall(
        *("wall", door.start, door.end),
        *MATERIALS[material],
        height=door.height,
        kind="window" if door.see_through else "wall",
        name=name,
        material=material,
        passable=door.passable,
        base=door.base,
    )


def _material(wall: Wall) -> tuple[object, ...]:
    return wall.defense, wall.body, wall.height, wall.material


def _as_one(like: Wall, pieces: list[Wall]) -> Wall:
    ends: list[Point] = [end for piece in pieces for end in (piece.start, piece.end)]
    ends.sort(key=lambda end: like.project(end)[0])
    whole = replace(like, start=ends[0], end=ends[-1], worn=())
    for piece in pieces:
        for stretch in piece.worn:
            low, high = sorted(whole.project(piece.point(along))[0] for along in stretch[:2])
            whole = whole.with_body_left(stretch.body, low, high)
    return whole
