"""The GM's hand on the map, and doors. None of it depends on the game."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.disguise import known_as
from hexfall_rules.board.geometry import gap_to
from hexfall_rules.board.things import Wall, called
from hexfall_rules.play.commands import Door, Place, Remove, Repair, Set, SetGround, given
from hexfall_rules.play.events import GM_ONLY, Name, Refusal, Secret
from hexfall_rules.play.fight import MOST_TOKENS, Token
from hexfall_rules.play.scene import AnyScene
from hexfall_rules.play.support import as_placed
from hexfall_rules.play.targets import named

# What the log and results call things that have no id of their own.
RESERVED = frozenset({"ground", "cliff", "fall", "unseen"})


def require_nothing_waiting(scene: AnyScene) -> None:
    if scene.fight.agenda:
        raise Refusal("An action is waiting for an answer; that comes first.")


def place(scene: AnyScene, command: Place) -> None:
    to = scene.on_map(command.to)
    if thing := scene.board.objects.get(command.target):
        scene.update(board=scene.board.with_object(thing.moved_to(to)))
        scene.tell("The GM moves ", named(scene.board, thing), ".", tone="gm")
        return
    token = scene.token(command.target)
    # Somebody who is lifted off an object is put down, not dropped.
    scene.put(token, at=to, altitude=0.0 if token.support == "object" else token.altitude)
    scene.tell("The GM moves ", token.named, ".", tone="gm")


def set_token(scene: AnyScene, command: Set) -> None:
    before = scene.token(command.target)
    changes = given(command, "target", "now")
    token = scene.put(before, **changes)
    if token.altitude != before.altitude:
        token = scene.put(as_placed(token))
    for key, value in changes.items():
        if value == getattr(before, key):
            continue
        match key:
            case "hidden":
                words = ("hides " if value else "shows ", ".")
            case "revealed":
                words = ("reveals " if value else "puts away ", "'s sheet.")
            case "altitude":
                words = ("sets ", f"'s altitude to {value:g}.")
            case _:
                words = ("changes ", f"'s {key}.")
        scene.tell(f"The GM {words[0]}", token.named, words[1], tone="gm")


def unused_id(scene: AnyScene, stem: str = "token") -> str:
    """By chance, so that the ids that players see do not count the hidden ones."""
    names = (f"{stem}-{number:06}" for number in count(scene.dice.chance(10**6)))
    return next(name for name in names if name not in scene.tokens and not scene.thing(name))


def add(scene: AnyScene, token: Token) -> None:
    if len(scene.tokens) >= MOST_TOKENS:
        raise Refusal(f"A map holds at most {MOST_TOKENS} tokens.")
    if token.id in scene.tokens or scene.thing(token.id) or token.id in RESERVED:
        raise Refusal(f'The id "{token.id}" is already taken.')
    scene.on_map(token.at)
    scene.put(token)
    scene.tell("The GM adds ", token.named, ".", tone="gm")


def remove(scene: AnyScene, command: Remove) -> None:
    require_nothing_waiting(scene)
    token = scene.token(command.target)
    scene.update(tokens={key: other for key, other in scene.tokens.items() if key != token.id})
    scene.tell("The GM removes ", token.named, ".", tone="gm")


def set_ground(scene: AnyScene, command: SetGround) -> None:
    changes = given(command, "hexes")
    board = scene.board
    ground = {
        scene.on_map(cell): replace(board.ground_at(cell), **changes) for cell in command.hexes
    }
    scene.update(board=board.with_ground(ground))
    where = "one hex" if len(ground) == 1 else f"{len(ground)} hexes"
    scene.tell(Secret(GM_ONLY, f"The GM changes the ground in {where}."), tone="gm")


def repair(scene: AnyScene, command: Repair) -> None:
    thing = scene.thing(command.target)
    if not thing:
        raise Refusal(f'There is no wall or object "{command.target}".')
    if isinstance(thing, Wall):
        scene.update(board=scene.board.with_walls(replace(thing, worn=())))
    else:
        scene.update(
            board=scene.board.with_object(replace(thing.worn_to(thing.full_body), broken=False))
        )
    scene.tell("The GM repairs ", named(scene.board, thing), ".", tone="gm")


def door(scene: AnyScene, command: Door) -> None:
    wall, known = scene.board.walls.get(command.target), scene.known_thing(command.target)
    if not wall or not isinstance(known, Wall) or not wall.kind == known.kind == "door":
        raise Refusal(f'There is no door "{command.target}".')
    if wall.secret and scene.knowledge.is_gm and _is_named_as_a_wall(scene.board, wall):
        wall = replace(wall, name="secret door")
    # First, or a player could try a door from afar to learn its state.
    opener = _beside(scene, wall, command.by) if command.by or not scene.knowledge.is_gm else None
    if not any(wall.standing()):
        raise Refusal(f"The {called(wall)} has been smashed.")
    if wall.state == command.state:
        raise Refusal(f"The {called(wall)} is already {wall.state}.")
    if opener and wall.state == "locked":
        raise Refusal(f"The {called(wall)} is locked.")
    if opener and command.state == "locked":
        raise Refusal("Only the GM can lock a door.")
    changed = replace(wall, state=command.state, secret=wall.secret and command.state != "open")
    in_secret = Name(wall.id, f"the {called(wall)}", "", is_thing=True)
    name = in_secret if changed.secret else replace(in_secret, hidden_from_all_but=None)
    if "open" in (wall.state, command.state):
        verb = " opens " if command.state == "open" else " closes "
        scene.tell(
            opener.named if opener else "The GM", verb, name, ".", tone="plain" if opener else "gm"
        )
    # Players learn of a lock by trying the door.
    if command.state == "locked":
        scene.tell("The GM locks ", in_secret, ".", tone="gm")
    elif (wall.state, command.state) == ("locked", "closed"):
        scene.tell("The GM unlocks ", in_secret, ".", tone="gm")
    if changed.secret:
        changed = replace(changed, name=scene.board.walls[wall.id].name)
    scene.update(board=scene.board.with_walls(changed))


def _is_named_as_a_wall(board: Board, door: Wall) -> bool:
    """The editor gives a secret door the name of the wall that hides it."""
    return called(door).endswith("wall") or called(door) == known_as(board, door)


def _beside(scene: AnyScene, wall: Wall, by: str | None) -> Token:
    tokens: Iterable[Token] = [scene.controlled(by)] if by else scene.tokens.values()
    for token in tokens:
        near = gap_to(wall, token.at.centre) <= 1 + token.size // 2 and token.altitude < wall.height
        if near and token.conscious and scene.knowledge.controls(token):
            return token
    raise Refusal(f"You have nobody next to the {called(wall)}.")
