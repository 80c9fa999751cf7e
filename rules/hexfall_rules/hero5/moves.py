"""Moving on foot or by Flight: the path, the inches, the Phase and the END."""

import math
from dataclasses import replace
from typing import NamedTuple

from hexfall_rules.board.hexes import nearest_facing
from hexfall_rules.board.paths import Mover, Path
from hexfall_rules.board.things import called
from hexfall_rules.hero5 import health, impacts, telling
from hexfall_rules.hero5.commands import Mode, Move, Moving
from hexfall_rules.hero5.phase import act, half_move, halves_used, rate, require_turn
from hexfall_rules.hero5.state import Character, HeroScene, Spent
from hexfall_rules.play.events import Refusal, Walked

POINTS_AN_INCH = 2
CLIMBING_COST = 2


class Trip(NamedTuple):
    mode: Mode
    mover: Mover
    path: Path
    altitude: float
    """At its end."""
    inches: int


def usual_mode(character: Character) -> Mode:
    return "flight" if character.flying else "running"


def mover_for(scene: HeroScene, character: Character, flying_at: float | None) -> Mover:
    return Mover(scene.board, scene.as_known().crowd(), character.figure, flying_at)


def plan(scene: HeroScene, move: Moving) -> Trip:
    """The cheapest way that the seat knows of. A flyer climbs first, and comes down last."""
    character, board = scene.tokens[move.by], scene.board
    mode = move.mode or ("flight" if move.altitude else usual_mode(character))
    stops = [scene.on_map(cell) for cell in (*move.via, move.to)]
    if not rate(character.sheet, mode):
        raise Refusal(character.named, f" has no {mode.capitalize()}.")
    if mode == "running" and (character.flying or move.altitude):
        raise Refusal("Nobody can run through the air.")
    feet = goal = character.figure.feet(board)
    if move.altitude is not None:
        goal = board.elevation(move.to) + move.altitude
    goal = max(goal, board.elevation(move.to))
    mover = mover_for(scene, character, max(feet, goal) if mode == "flight" else None)
    if not mover.can_stop_at(move.to):
        raise Refusal("A move cannot end in another character's hex.")
    if thing := board.object_at(move.to, goal if mode == "flight" else -math.inf):
        raise Refusal(f"The {called(thing)} is in that hex.")
    if not (path := mover.path(stops)):
        raise Refusal("There is no way to get there.")
    trip = _trip(character, mode, mover, path, goal)
    if not trip.inches:
        raise Refusal(character.named, " is already there.")
    return trip


def _trip(character: Character, mode: Mode, mover: Mover, path: Path, goal: float) -> Trip:
    if mode == "running":
        return Trip(mode, mover, path, 0, path.cost)
    rise = goal - character.figure.feet(mover.board)
    vertical = math.ceil(round(CLIMBING_COST * rise if rise > 0 else -rise, 6))
    altitude = max(0, goal - mover.board.elevation(path.hexes[-1]))
    return Trip(mode, mover, path, altitude, path.cost + vertical)


def inches_left(character: Character, mode: Mode) -> tuple[int, int]:
    """How far a character can go and still have a half Phase, and how far at most."""
    sheet, spent = character.sheet, character.now.spent
    moved = spent.moved.get(mode, 0)
    others = halves_used(sheet, Spent(spent.halves, spent.moved | {mode: 0}))
    half = half_move(sheet, mode)
    near, far = {0: (half, rate(sheet, mode)), 1: (0, half)}.get(others, (0, 0))
    return max(0, near - moved), max(0, far - moved)


def require_footing(scene: HeroScene, character: Character) -> None:
    require_turn(scene, character)
    if scene.fight.clock and character.prone:
        raise Refusal(character.named, " is prone, and must stand up first.")


def require_range(scene: HeroScene, character: Character, trip: Trip) -> None:
    require_footing(scene, character)
    _, left = inches_left(character, trip.mode)
    if scene.fight.clock and trip.inches > left:
        raise Refusal(f'That is {trip.inches}", and ', character.named, f' has {left}" left.')


def price(character: Character, trip: Trip) -> tuple[Spent, str, int]:
    """In combat: the Phase after this trip, how much of it is used, and the END now due."""
    before = character.now.spent
    moved = before.moved | {trip.mode: before.moved.get(trip.mode, 0) + trip.inches}
    after = Spent(before.halves, moved)
    paid, due = (health.end_cost(POINTS_AN_INCH * sum(s.moved.values())) for s in (before, after))
    return after, "half" if halves_used(character.sheet, after) < 2 else "full", due - paid


def move(scene: HeroScene, command: Move) -> None:
    require_footing(scene, scene.tokens[command.by])
    planned = plan(scene, command)
    require_range(scene, scene.tokens[command.by], planned)
    character = act(scene, command.by, 0, "Moving").without("prone", "bracing")
    trip = _as_it_goes(scene, character, planned)
    hexes = trip.path.hexes
    facing = nearest_facing(hexes[-1].minus(hexes[-2])) if len(hexes) > 1 else character.facing
    scene.result["hexes"] = trip.inches
    end = 0
    if scene.fight.clock:
        spent, scene.result["uses"], end = price(character, trip)
        character = character.with_now(spent=spent)
    scene.put(character, at=hexes[-1], altitude=trip.altitude, facing=facing)
    scene.events.append(Walked(character.named, hexes))
    telling.moved(scene, character, trip.mode, trip.inches, end, blocked=trip is not planned)
    health.spend_end(scene, character.id, end)
    for height in trip.mover.drops(trip.path):
        impacts.drop(scene, character.id, height)
    scene.may_take_back = trip is planned and not scene.dice.rolled


def _as_it_goes(scene: HeroScene, character: Character, planned: Trip) -> Trip:
    """Someone whom the seat cannot see may cut the trip short."""
    if not scene.knowledge.unseen:
        return planned
    mover = replace(planned.mover, crowd=scene.fight.crowd())
    path = mover.as_far_as_possible(planned.path)
    if path.hexes == planned.path.hexes:
        return planned
    return _trip(character, planned.mode, mover, path, mover.flying_at or 0)
