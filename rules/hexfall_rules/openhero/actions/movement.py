"""Plans and makes a move, on foot or through the air, from the Turn's BASE MOVE."""

from functools import partial

from msgspec.structs import replace

from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.board.movement.storey_paths import path_finder
from hexfall_rules.engine.events import Refusal, Secret, WalkEvent
from hexfall_rules.engine.movement import Route, names_a_floor, needs_flight
from hexfall_rules.engine.relocation import as_if_at, follow_route
from hexfall_rules.engine.visibility.touch import feel_around
from hexfall_rules.openhero import ticks
from hexfall_rules.openhero.actions import fleeing
from hexfall_rules.openhero.commands import Mode, Move, MoveFields
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.state import Character

PlannedMove = Route[Mode]


def at_end_of(route: PlannedMove, character: Character) -> Character:
    """Returns the character as they would stand after a move."""
    return as_if_at(character.without_condition("prone"), route.end, route.altitude)


def modes_of(character: Character) -> tuple[Mode, ...]:
    """Returns a character's modes of movement, with the default first."""
    if character.flying:
        return ("flight",)
    return ("running", "flight") if character.sheet.flight else ("running",)


def metres_left(context: OpenContext, character: Character, mode: Mode) -> int:
    return max(0, fleeing.speed(character, mode, context.fight.options) - character.now.moved)


def mover_for(context: OpenContext, character: Character, mode: Mode, height: float) -> Mover:
    """Returns a path finder for the map as the seat knows it."""
    board, crowd = context.known_board, context.known_crowd()
    flying_at, has_storeys = height if mode == "flight" else None, context.board.has_storeys
    return path_finder(board, crowd, character.figure, flying_at, has_storeys)


def plan(context: OpenContext, character: Character, move: MoveFields) -> PlannedMove:
    board = context.known_board
    wants_flight = needs_flight(board, character, move, can_fly=bool(character.sheet.flight))
    mode = move.mode or ("flight" if wants_flight else modes_of(character)[0])
    if mode == "flight" and not character.sheet.flight:
        raise Refusal(character.named, " cannot fly.")
    if mode == "running" and (
        character.flying or (move.altitude and not names_a_floor(board, move))
    ):
        raise Refusal("Only flight moves through the air.")
    return Route.plan(context, character, move, mode, partial(mover_for, context, character, mode))


def require_footing(context: OpenContext, character: Character) -> None:
    ticks.require_limbs(context, character)
    if character.has("grappled"):
        context.forbid(character.named, " is GRAPPLED, and cannot leave the hex.")


def require_range(context: OpenContext, character: Character, route: PlannedMove) -> None:
    require_footing(context, character)
    if not context.fight.clock:
        return
    if route.cost > (left := metres_left(context, character, route.mode)):
        rule = f" has {left} m of movement left this Turn, and that is {route.cost} m."
        context.forbid(character.named, Secret((character.named,), rule, "'s limits."))
    fleeing.require_escape(context, character, at_end_of(route, character), route.mode)


def move(context: OpenContext, command: Move) -> None:
    before = context.tokens[command.by]
    require_footing(context, before)
    planned = plan(context, before, command)
    require_range(context, before, planned)
    actual = planned.as_it_goes(context)
    arrives = actual.path.hexes == planned.path.hexes
    character = _spend_move(context, before, actual)
    context.result["hexes"] = actual.cost
    context.events.append(WalkEvent(character.named, actual.path.hexes, actual.heights))
    _log_move(context, before, at_end_of(actual, character), actual, is_blocked=not arrives)
    follow_route(context, character, actual, "move")
    if not arrives:
        feel_around(context, character.id)
    context.may_take_back = arrives and not actual.drops


def _spend_move(context: OpenContext, before: Character, route: PlannedMove) -> Character:
    """Counts a move against the Turn, and ends each melee that it leaves."""
    character, now = before.without_condition("prone"), before.now
    for other in fleeing.left_behind(context, before, at_end_of(route, before)):
        if other.now.melee == before.id:
            context.put(other.with_now(melee=None))
        if now.melee == other.id:
            character = character.with_now(melee=None)
    if context.fight.clock:
        travel = now.displacement.plus(route.end.minus(before.at))
        character = character.with_now(moved=now.moved + route.cost, displacement=travel)
    if context.fight.options.auto_facing:
        character = replace(character, facing=route.facing(character.facing))
    return context.put(ticks.mark_busy(context, character))


def _log_move(
    context: OpenContext, before: Character, after: Character, route: PlannedMove, is_blocked: bool
) -> None:
    name, verb = after.named, "flies" if route.mode == "flight" else "moves"
    left = f", with {metres_left(context, after, route.mode)} m left" if context.fight.clock else ""
    context.log(
        name,
        " gets up and" if before.prone else "",
        f" {verb} {route.cost} m",
        f" to altitude {after.altitude:g}" if after.altitude != before.altitude else "",
        Secret((name,), left),
        ". Something is in the way." if is_blocked else ".",
    )
