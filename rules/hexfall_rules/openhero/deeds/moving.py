"""A move, on foot or through the air, out of the Turn's BASE MOVE."""

import math
from dataclasses import replace as amended
from typing import NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.hexes import nearest_facing
from hexfall_rules.board.paths import Mover, Path
from hexfall_rules.board.things import called
from hexfall_rules.openhero import ticks
from hexfall_rules.openhero.attacks import impacts
from hexfall_rules.openhero.commands import Mode, Move, Moving
from hexfall_rules.openhero.deeds import fleeing, grappling
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.openhero.state import Character
from hexfall_rules.play.events import Refusal, Secret, Walked


class Trip(NamedTuple):
    mode: Mode
    mover: Mover
    path: Path
    altitude: float
    metres: int

    @property
    def drops(self) -> list[float]:
        """A walker who starts in the air comes down first."""
        start = self.mover.body.altitude
        first = [start] if self.mode == "running" and start >= 1 else []
        return [*first, *self.mover.drops(self.path)]

    def taken_by(self, character: Character) -> Character:
        return replace(character.without("prone"), at=self.path.hexes[-1], altitude=self.altitude)


def modes_of(character: Character) -> tuple[Mode, ...]:
    """The usual one first."""
    if character.flying:
        return ("flight",)
    return ("running", "flight") if character.sheet.flight else ("running",)


def metres_left(scene: OpenScene, character: Character, mode: Mode) -> int:
    return max(0, fleeing.speed(character, mode, scene.fight.options) - character.now.moved)


def mover_for(scene: OpenScene, character: Character, mode: Mode, height: float) -> Mover:
    """On the map as the seat knows it."""
    known = scene.as_known()
    return Mover(known.board, known.crowd(), character.figure, height if mode == "flight" else None)


def plan(scene: OpenScene, character: Character, move: Moving) -> Trip:
    """The cheapest way that the seat knows of. A flyer climbs first, and comes down last."""
    board = scene.knowledge.board(scene.board)
    mode = move.mode or ("flight" if move.altitude else modes_of(character)[0])
    if mode == "flight" and not character.sheet.flight:
        raise Refusal(character.named, " cannot fly.")
    if mode == "running" and (move.altitude or character.flying):
        raise Refusal("Only flight moves through the air.")
    stops = [scene.on_map(cell) for cell in (*move.via, move.to)]
    feet, ground = character.figure.feet(board), board.elevation(move.to)
    goal = max(ground, feet if move.altitude is None else ground + move.altitude)
    mover = mover_for(scene, character, mode, max(feet, goal))
    if thing := board.object_at(move.to, goal if mode == "flight" else -math.inf):
        raise Refusal(f"The {called(thing)} is in that hex.")
    if not mover.can_stop_at(move.to):
        raise Refusal("A move cannot end in another character's hex.")
    if not (path := mover.path(stops)):
        raise Refusal("There is no way to get there.")
    trip = _trip(mode, mover, path, goal)
    if not trip.metres:
        raise Refusal(character.named, " is already there.")
    return trip


def _trip(mode: Mode, mover: Mover, path: Path, goal: float) -> Trip:
    if mode != "flight":
        return Trip(mode, mover, path, 0.0, path.cost)
    climb = math.ceil(round(abs(goal - mover.body.feet(mover.board)), 6))
    altitude = max(0.0, round(goal - mover.board.elevation(path.hexes[-1]), 6))
    return Trip(mode, mover, path, altitude, path.cost + climb)


def require_footing(scene: OpenScene, character: Character) -> None:
    ticks.require_limbs(scene, character)
    if character.has("grappled"):
        scene.forbid(character.named, " is GRAPPLED, and cannot leave the hex.")


def require_range(scene: OpenScene, character: Character, trip: Trip) -> None:
    require_footing(scene, character)
    if not scene.fight.clock:
        return
    if trip.metres > (left := metres_left(scene, character, trip.mode)):
        rule = f" has {left} m of movement left this Turn, and that is {trip.metres} m."
        scene.forbid(character.named, Secret((character.named,), rule, "'s limits."))
    fleeing.require_escape(scene, character, trip.taken_by(character), trip.mode)


def move(scene: OpenScene, command: Move) -> None:
    before = scene.tokens[command.by]
    require_footing(scene, before)
    planned = plan(scene, before, command)
    require_range(scene, before, planned)
    trip = _as_it_goes(scene, before, planned)
    hexes, character = trip.path.hexes, _arrive(scene, before, trip)
    scene.result["hexes"] = trip.metres
    scene.events.append(Walked(character.named, hexes))
    _tell(scene, before, character, trip, is_blocked=hexes != planned.path.hexes)
    grappling.drag_along(scene, character, hexes[max(0, len(hexes) - 2)])
    falls = [impacts.drop(scene, character.id, metres) for metres in trip.drops]
    scene.do_next(*filter(None, falls))
    scene.may_take_back = hexes == planned.path.hexes and not falls


def _as_it_goes(scene: OpenScene, character: Character, planned: Trip) -> Trip:
    """Something that the seat cannot see may be in the way."""
    known = planned.mover.board
    if not scene.may_surprise(character, planned.path.hexes):
        return planned
    mover = amended(planned.mover, board=scene.board, crowd=scene.fight.crowd())
    path = mover.as_far_as_possible(planned.path)
    goal = mover.flying_at or character.figure.feet(scene.board)
    if path.hexes == planned.path.hexes:
        goal = known.elevation(path.hexes[-1]) + planned.altitude
    return _trip(planned.mode, mover, path, goal)


def _arrive(scene: OpenScene, before: Character, trip: Trip) -> Character:
    character, hexes, now = trip.taken_by(before), trip.path.hexes, before.now
    for other in fleeing.left_behind(scene, before, character):
        if other.now.melee == before.id:
            scene.put(other.with_now(melee=None))
        if now.melee == other.id:
            character = character.with_now(melee=None)
    if scene.fight.clock:
        travel = now.travel.plus(character.at.minus(before.at))
        character = character.with_now(moved=now.moved + trip.metres, travel=travel)
    if scene.fight.options.auto_facing and len(hexes) > 1:
        character = replace(character, facing=nearest_facing(hexes[-1].minus(hexes[-2])))
    return scene.put(ticks.made_busy(scene, character))


def _tell(
    scene: OpenScene, before: Character, after: Character, trip: Trip, is_blocked: bool
) -> None:
    name, verb = after.named, "flies" if trip.mode == "flight" else "moves"
    left = f", with {metres_left(scene, after, trip.mode)} m left" if scene.fight.clock else ""
    scene.tell(
        name,
        " gets up and" if before.prone else "",
        f" {verb} {trip.metres} m",
        f" to altitude {after.altitude:g}" if after.altitude != before.altitude else "",
        Secret((name,), left),
        ". Something is in the way." if is_blocked else ".",
    )
