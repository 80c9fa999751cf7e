"""Plans a turn's movement when there is nobody to attack: closing in, searching or fleeing."""

from contextlib import suppress
from functools import partial

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import display_name
from hexfall_rules.board.hexes import Hex, Point, within
from hexfall_rules.board.movement.paths import Place
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.autopilot.plans import Step
from hexfall_rules.engine.autopilot.routes import Routes, Stop
from hexfall_rules.engine.autopilot.sides import is_foe
from hexfall_rules.engine.autopilot.situation import Situation
from hexfall_rules.engine.commands import Door
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Token

MAX_FOES_TRIED = 2
MAX_FLIGHT = 15
NEAR_ENOUGH = 2
TURNS_AT_EACH_SPOT = 2
# Where a search goes in turn, as shares of the width and the height of what is built on the map.
SEARCH_SPOTS = ((0.5, 0.5), (0.8, 0.5), (0.2, 0.5), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8), (0.2, 0.2))


def follow(
    situation: Situation, context: AnyContext, routes: Routes, end: Stop, where: str
) -> list[Step]:
    """Goes as far along a route as one turn allows. It stops at a closed door, and opens it."""
    door, budget = routes.door_on(end), situation.allowance.at_most
    way = (door[0] if door else end).way()
    stops = [stop for stop in way if 0 < stop.cost <= budget and routes.can_stop_at(stop.place)]
    steps = []
    # A rule such as a Turn Mode may refuse the whole move, and allow part of it.
    for stop in (*stops[-1:], *stops[:-1][:: -(1 + len(stops) // 3)]):
        if move := situation.try_move(context, stop, where):
            steps.append(move)
            break
    if door and situation.tactics.attempt(
        context, opens := Door(door[1], "open", situation.actor.id)
    ):
        steps.append(Step(opens, f"open the {display_name(situation.board.walls[door[1]])}"))
    return steps


def close_in(situation: Situation, context: AnyContext, others: list[Token]) -> list[Step]:
    """Goes toward the first of the others that can be reached, or else toward the first."""
    ends = []
    for other in others[:MAX_FOES_TRIED]:
        end, arrives = situation.beside(other, 1, None)
        if arrives:
            return _approach(situation, context, other, end)
        ends.append(end)
    other = others[0]
    moves, _ = situation.searched(other.id, partial(_by_another_mode, situation, context, other))
    routes = situation.routes(other.figure.feet(situation.board))
    moves = moves or follow(situation, context, routes, ends[0], f"toward {other.name}")
    if moves or not is_foe(situation.actor, other):
        return moves
    return _break_through(situation, other)


def _approach(situation: Situation, context: AnyContext, other: Token, end: Stop) -> list[Step]:
    routes, allowance = situation.routes(other.figure.feet(situation.board)), situation.allowance
    now = allowance.before_attack
    near = (e.cost for e in end.way() if e.cost <= now and routes.can_stop_at(e.place))
    if end.cost - max(near, default=0) <= (now or allowance.at_most) and not routes.door_on(end):
        # The next turn can attack either way, so half of this one is kept for a defense.
        situation.allowance = allowance._replace(at_most=now)
    return follow(situation, context, routes, end, f"toward {other.name}")


def _by_another_mode(
    situation: Situation, context: AnyContext, other: Token
) -> tuple[list[Step], bool]:
    """Goes straight to a place beside somebody by a leap or the like, if one reaches."""
    actor, height = situation.actor, other.figure.feet(situation.board)
    if situation.line(situation.here.place, other).range <= 1:
        return [], False
    for cell in sorted(other.figure.beside(actor.size), key=actor.at.steps_to):
        place = Place(cell, height)
        line = situation.line(place, other)
        is_level = situation.board.elevation(cell) - height < 1
        moves = situation.tactics.other_moves(actor, cell, situation.altitude_at(place))
        for move in moves if is_level and not line.walled_off else ():
            if situation.tactics.attempt(context, move.command):
                return [
                    move._replace(words=f"{move.words} to {other.name}", path=(actor.at, cell))
                ], True
    return [], False


def _break_through(situation: Situation, foe: Token) -> list[Step]:
    """Attacks whatever stands between the character and a foe to whom there is no way."""
    tactics, context = situation.tactics, situation.context
    line = situation.line(situation.here.place, foe)
    if not (thing := situation.board.thing(line.things[0]) if line.things else None):
        return []
    shots = tactics.shots(context, situation.actor, foe)
    simple = (each for each in shots if not (each.area or each.least_range))
    for shot in sorted(simple, key=lambda each: each.cost - each.worth):
        attack = tactics.at_thing(shot.command, thing.id)
        with suppress(Refusal):
            tactics.estimate(context, attack)
            return [Step(attack, f"break through the {display_name(thing)}", target=thing.id)]
    return []


def search(situation: Situation, context: AnyContext) -> list[Step]:
    """Goes from one part of the map to the next as the Turns pass, the same for every side."""
    turn = max(0, situation.tactics.turn(context.fight) - 1) // TURNS_AT_EACH_SPOT
    spots = situation.board.derived(_search_spots)
    cell, height = spots[turn % len(spots)]
    routes, there = situation.routes(height), situation.at(Place(cell, height))

    def arrives(place: Place) -> bool:
        is_level = not situation.board.has_storeys or abs(place.height - height) < 1
        return is_level and routes.can_stop_at(place) and situation.line(place, there).cover < 100

    near = 0 if routes.can_stop_at(Place(cell, height)) else NEAR_ENOUGH
    end, _ = situation.searched(Place(cell, height), partial(routes.toward, cell, near, arrives))
    return follow(situation, context, routes, end, "to look for foes")


def flee(situation: Situation, context: AnyContext) -> list[Step]:
    routes = situation.routes()

    def safety(stop: Stop) -> int:
        return min(stop.place.cell.steps_to(foe.at) for foe in situation.foes)

    stops = routes.around(min(situation.allowance.at_most, MAX_FLIGHT))
    end = max(stops, key=safety, default=routes.start)
    return follow(situation, context, routes, end, f"away from {situation.foes[0].name}")


def _search_spots(board: Board) -> list[Place]:
    points = [end for wall in board.walls.values() for end in (wall.start, wall.end)]
    xs, ys = zip(*points or board.bounds, strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    cells = [Hex.containing(Point(left + x * width, top + y * height)) for x, y in SEARCH_SPOTS]
    free = (
        min(within(cell, NEAR_ENOUGH), key=lambda near: (bool(board.object_at(near)), near != cell))
        for cell in cells
    )
    spots = [Place(cell, board.elevation(cell)) for cell in free]
    largest = sorted(board.floors.values(), key=lambda floor: -len(floor.hexes))[: len(spots)]
    upstairs = [Place(floor.hexes[len(floor.hexes) // 2], floor.elevation) for floor in largest]
    return [spots[0], *upstairs, *spots[1:]]
