"""The GM's edits to tokens and ground. These are the same in every game."""

from collections.abc import Callable
from itertools import count

from msgspec import UNSET
from msgspec.structs import replace

from hexfall_rules.board.features import Floor, Wall
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.surfaces import floor_underfoot, level_beside
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import (
    PlaceToken,
    RemoveToken,
    Repair,
    SetGround,
    SetToken,
    provided_fields,
)
from hexfall_rules.engine.events import GM_ONLY, Refusal, Secret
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
