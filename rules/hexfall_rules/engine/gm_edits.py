"""The GM's edits to tokens and ground, and opening doors. These are the same in every game."""

from collections.abc import Callable, Iterable
from itertools import count

from msgspec import UNSET
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import LEDGE, Floor, Wall, display_name
from hexfall_rules.board.geometry import distance_to_wall
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.secret_doors import public_name
from hexfall_rules.board.surfaces import floor_underfoot, level_beside
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import (
    Door,
    PlaceToken,
    RemoveToken,
    Repair,
    SetGround,
    SetToken,
    provided_fields,
)
from hexfall_rules.engine.events import GM_ONLY, Name, Refusal, Secret
from hexfall_rules.engine.fight import MAX_TOKENS, Token
from hexfall_rules.engine.relocation import relocate
from hexfall_rules.engine.support import as_placed, on_its_floor
from hexfall_rules.engine.targets import name_of

# The names that the log and results use for things that have no id.
RESERVED_IDS = frozenset({"ground", "cliff", "fall", "unseen"})


def require_nothing_waiting(context: AnyContext) -> None:
    if context.fight.agenda:
        raise Refusal("An action is waiting for an answer; that comes first.")


def place(context: AnyContext, command: PlaceToken) -> None:
    to = context.on_map(command.to)
    if thing := context.board.objects.get(command.target):
        ground = context.board.elevation(to)
        if command.altitude is not None:
            thing = replace(thing, base=ground + command.altitude if command.altitude else None)
        elif floor_underfoot(context.board, thing.at, context.board.base_of(thing, thing.at)):
            level = level_beside(context.board, to, context.board.base_of(thing, thing.at))
            thing = replace(thing, base=None if level == ground else level)
        context.update(board=context.board.with_object(thing.moved_to(to)))
        context.log("The GM moves ", name_of(context.board, thing), ".", tone="gm")
        return
    token = context.token(command.target)
    board, altitude = context.board, token.altitude
    if command.altitude is not None:
        altitude = command.altitude
    elif token.support in ("object", "floor") or not altitude:
        # Somebody who is lifted off an object or a floor is put down, not dropped.
        altitude = altitude_over(board, to, level_beside(board, to, token.figure.feet(board)))
    token = relocate(context, token, to, altitude, "placed")
    if command.altitude is not None:
        context.put(as_placed(token))
    context.log("The GM moves ", token.named, ".", tone="gm")


def set_token(context: AnyContext, command: SetToken) -> None:
    before = context.token(command.target)
    changes = provided_fields(command, "target", "now")
    token = context.put(before, **provided_fields(command, "target", "now", "altitude"))
    if command.altitude is not UNSET and command.altitude != before.altitude:
        token = relocate(context, token, token.at, command.altitude, "placed")
        token = context.put(as_placed(token))
    for key, value in changes.items():
        if value == getattr(before, key):
            continue
        match key:
            case "hidden":
                words = ("hides " if value else "shows ", ".")
            case "revealed":
                words = ("reveals " if value else "puts away ", "'s sheet.")
            case "side" if not value:
                words = ("makes ", " a bystander.")
            case "acts":
                words = ("lets ", " act." if value else " stand by.")
            case "altitude":
                words = ("sets ", f"'s altitude to {value:g}.")
            case _:
                words = ("changes ", f"'s {key}.")
        context.log(f"The GM {words[0]}", token.named, words[1], tone="gm")


def random_id(context: AnyContext, stem: str, is_taken: Callable[[str], bool]) -> str:
    """Returns a free id. It is random, so that visible ids do not reveal how many are hidden."""
    names = (f"{stem}-{number:06}" for number in count(context.dice.chance(10**6)))
    return next(name for name in names if not is_taken(name))


def unused_id(context: AnyContext, stem: str = "token") -> str:
    """Returns an id that no token and nothing on the map has."""
    return random_id(context, stem, lambda key: key in context.tokens or bool(context.thing(key)))


def add(context: AnyContext, token: Token) -> None:
    if len(context.tokens) >= MAX_TOKENS:
        raise Refusal(f"A map holds at most {MAX_TOKENS} tokens.")
    if token.id in context.tokens or context.thing(token.id) or token.id in RESERVED_IDS:
        raise Refusal(f'The id "{token.id}" is already taken.')
    context.on_map(token.at)
    context.put(on_its_floor(context.board, token))
    context.log("The GM adds ", token.named, " to the map.", tone="gm")


def remove(context: AnyContext, command: RemoveToken) -> None:
    require_nothing_waiting(context)
    token = context.token(command.target)
    context.update(tokens={key: other for key, other in context.tokens.items() if key != token.id})
    context.log("The GM removes ", token.named, ".", tone="gm")


def set_ground(context: AnyContext, command: SetGround) -> None:
    changes = provided_fields(command, "hexes")
    board = context.board
    ground = {
        context.on_map(cell): replace(board.ground_at(cell), **changes) for cell in command.hexes
    }
    context.update(board=board.with_ground(ground))
    where = "one hex" if len(ground) == 1 else f"{len(ground)} hexes"
    context.log(Secret(GM_ONLY, f"The GM changes the ground in {where}."), tone="gm")


def repair(context: AnyContext, command: Repair) -> None:
    thing = context.thing(command.target)
    if not thing:
        raise Refusal(f'There is no wall, object or floor "{command.target}".')
    if isinstance(thing, Wall):
        context.update(board=context.board.with_walls(replace(thing, worn=())))
    elif isinstance(thing, Floor):
        context.update(board=context.board.with_floor(replace(thing, worn={})))
    else:
        context.update(
            board=context.board.with_object(
                replace(thing.with_body_left(thing.full_body), broken=False)
            )
        )
    context.log("The GM repairs ", name_of(context.board, thing), ".", tone="gm")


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
    if door.base is None:
        return token.altitude < door.height
    return -(LEDGE + token.size - 1) < token.figure.feet(board) - door.base < door.height
