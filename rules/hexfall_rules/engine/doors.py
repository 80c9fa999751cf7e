"""Opens, closes and locks doors."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import EPSILON, Wall, display_name
from hexfall_rules.board.geometry import distance_to_wall
from hexfall_rules.board.known.secret_doors import public_name
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import Door
from hexfall_rules.engine.events import Name, Refusal
from hexfall_rules.engine.fight import Token


def door(context: AnyContext, command: Door) -> None:
    wall, known = context.board.walls.get(command.target), context.known_thing(command.target)
    if not wall or not isinstance(known, Wall) or not wall.kind == known.kind == "door":
        raise Refusal(f'There is no door "{command.target}".')
    if wall.secret and context.knowledge.is_gm and _is_named_as_a_wall(context.board, wall):
        wall = replace(wall, name="secret door")
    # Check reach first, or a player could try a door from afar to learn its state.
    opener = (
        _character_beside(context, wall, command.by)
        if command.by or not context.knowledge.is_gm
        else None
    )
    if not any(wall.standing()):
        raise Refusal(f"The {display_name(wall)} has been smashed.")
    if wall.state == command.state:
        raise Refusal(f"The {display_name(wall)} is already {wall.state}.")
    if opener and wall.state == "locked":
        raise Refusal(f"The {display_name(wall)} is locked.")
    if opener and command.state == "locked":
        raise Refusal("Only the GM can lock a door.")
    changed = replace(wall, state=command.state, secret=wall.secret and command.state != "open")
    in_secret = Name(wall.id, f"the {display_name(wall)}", "", is_thing=True)
    name = in_secret if changed.secret else replace(in_secret, visible_only_to=None)
    if "open" in (wall.state, command.state):
        verb = " opens " if command.state == "open" else " closes "
        context.log(
            opener.named if opener else "The GM", verb, name, ".", tone="plain" if opener else "gm"
        )
    # Players learn of a lock by trying the door.
    if command.state == "locked":
        context.log("The GM locks ", in_secret, ".", tone="gm")
    elif (wall.state, command.state) == ("locked", "closed"):
        context.log("The GM unlocks ", in_secret, ".", tone="gm")
    if changed.secret:
        changed = replace(changed, name=context.board.walls[wall.id].name)
    context.update(board=context.board.with_walls(changed))


def _is_named_as_a_wall(board: Board, door: Wall) -> bool:
    """The editor gives a secret door the name of the wall that hides it."""
    return display_name(door).endswith("wall") or display_name(door) == public_name(board, door)


def _character_beside(context: AnyContext, wall: Wall, by: str | None) -> Token:
    tokens: Iterable[Token] = [context.controlled(by)] if by else context.tokens.values()
    for token in tokens:
        near = distance_to_wall(wall, token.at.centre) <= 1 + token.size // 2 and _is_level_with(
            context.board, token, wall
        )
        if near and token.conscious and context.knowledge.controls(token):
            return token
    raise Refusal(f"You have nobody next to the {display_name(wall)}.")


def _is_level_with(board: Board, token: Token, door: Wall) -> bool:
    figure, top = token.figure, board.wall_top(door, door.point(door.length / 2))
    return figure.feet(board) < top - EPSILON and figure.top(board) > top - door.height + EPSILON
