"""Plans and makes a move, on foot or through the air, from the Turn's BASE MOVE."""

import math
from dataclasses import replace as amended
from typing import NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.features import display_name
from hexfall_rules.board.hexes import nearest_facing
from hexfall_rules.board.paths import Mover, Path
from hexfall_rules.engine.events import Refusal, Secret, WalkEvent
from hexfall_rules.openhero import ticks
from hexfall_rules.openhero.actions import fleeing, grappling
from hexfall_rules.openhero.attacks import collisions
from hexfall_rules.openhero.commands import Mode, Move, MoveFields
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.state import Character


class PlannedMove(NamedTuple):
    mode: Mode
    mover: Mover
    path: Path
    altitude: float
    metres: int

    @property
    def drops(self) -> list[float]:
        """The heights that this move falls. A walker who starts in the air falls first."""
        start = self.mover.body.altitude
        first = [start] if self.mode == "running" and start >= 1 else []
        return [*first, *self.mover.drops(self.path)]

    def taken_by(self, character: Character) -> Character:
        return replace(
            character.without_condition("prone"), at=self.path.hexes[-1], altitude=self.altitude
        )


def modes_of(character: Character) -> tuple[Mode, ...]:
    """Returns a character's modes of movement, with the default first."""
    if character.flying:
        return ("flight",)
    return ("running", "flight") if character.sheet.flight else ("running",)


def metres_left(context: OpenContext, character: Character, mode: Mode) -> int:
    return max(0, fleeing.speed(character, mode, context.fight.options) - character.now.moved)


def mover_for(context: OpenContext, character: Character, mode: Mode, height: float) -> Mover:
    """Returns a path finder for the map as the seat knows it."""
    known = context.known_fight()
    return Mover(known.board, known.crowd(), character.figure, height if mode == "flight" else None)


def plan(context: OpenContext, character: Character, move: MoveFields) -> PlannedMove:
    """Returns the cheapest move that the seat knows of. A flyer climbs first, and descends last."""
    board = context.knowledge.board(context.board)
    mode = move.mode or ("flight" if move.altitude else modes_of(character)[0])
    if mode == "flight" and not character.sheet.flight:
        raise Refusal(character.named, " cannot fly.")
    if mode == "running" and (move.altitude or character.flying):
        raise Refusal("Only flight moves through the air.")
    stops = [context.on_map(cell) for cell in (*move.via, move.to)]
    feet, ground = character.figure.feet(board), board.elevation(move.to)
    goal = max(ground, feet if move.altitude is None else ground + move.altitude)
    mover = mover_for(context, character, mode, max(feet, goal))
    if thing := board.object_at(move.to, goal if mode == "flight" else -math.inf):
        raise Refusal(f"The {display_name(thing)} is in that hex.")
    if not mover.can_stop_at(move.to):
        raise Refusal("A move cannot end in another character's hex.")
    if not (path := mover.path(stops)):
        raise Refusal("There is no way to get there.")
    trip = _trip(mode, mover, path, goal)
    if not trip.metres:
        raise Refusal(character.named, " is already there.")
    return trip


def _trip(mode: Mode, mover: Mover, path: Path, goal: float) -> PlannedMove:
    if mode != "flight":
        return PlannedMove(mode, mover, path, 0.0, path.cost)
    climb = math.ceil(round(abs(goal - mover.body.feet(mover.board)), 6))
    altitude = max(0.0, round(goal - mover.board.elevation(path.hexes[-1]), 6))
    return PlannedMove(mode, mover, path, altitude, path.cost + climb)


def require_footing(context: OpenContext, character: Character) -> None:
    ticks.require_limbs(context, character)
    if character.has("grappled"):
        context.forbid(character.named, " is GRAPPLED, and cannot leave the hex.")


def require_range(context: OpenContext, character: Character, trip: PlannedMove) -> None:
    require_footing(context, character)
    if not context.fight.clock:
        return
    if trip.metres > (left := metres_left(context, character, trip.mode)):
        rule = f" has {left} m of movement left this Turn, and that is {trip.metres} m."
        context.forbid(character.named, Secret((character.named,), rule, "'s limits."))
    fleeing.require_escape(context, character, trip.taken_by(character), trip.mode)


def move(context: OpenContext, command: Move) -> None:
    before = context.tokens[command.by]
    require_footing(context, before)
    planned = plan(context, before, command)
    require_range(context, before, planned)
    trip = _actual_move(context, before, planned)
    hexes, character = trip.path.hexes, _arrive(context, before, trip)
    context.result["hexes"] = trip.metres
    context.events.append(WalkEvent(character.named, hexes))
    _log_move(context, before, character, trip, is_blocked=hexes != planned.path.hexes)
    grappling.drag_along(context, character, hexes[max(0, len(hexes) - 2)])
    falls = [collisions.drop(context, character.id, metres) for metres in trip.drops]
    context.push_tasks(*filter(None, falls))
    context.may_take_back = hexes == planned.path.hexes and not falls


def _actual_move(context: OpenContext, character: Character, planned: PlannedMove) -> PlannedMove:
    """Returns the planned move, cut short if something that the seat cannot see is in the way."""
    known = planned.mover.board
    if not context.may_meet_unseen(character, planned.path.hexes):
        return planned
    mover = amended(planned.mover, board=context.board, crowd=context.fight.crowd())
    path = mover.as_far_as_possible(planned.path)
    goal = mover.flying_at or character.figure.feet(context.board)
    if path.hexes == planned.path.hexes:
        goal = known.elevation(path.hexes[-1]) + planned.altitude
    return _trip(planned.mode, mover, path, goal)


def _arrive(context: OpenContext, before: Character, trip: PlannedMove) -> Character:
    character, hexes, now = trip.taken_by(before), trip.path.hexes, before.now
    for other in fleeing.left_behind(context, before, character):
        if other.now.melee == before.id:
            context.put(other.with_now(melee=None))
        if now.melee == other.id:
            character = character.with_now(melee=None)
    if context.fight.clock:
        travel = now.travel.plus(character.at.minus(before.at))
        character = character.with_now(moved=now.moved + trip.metres, travel=travel)
    if context.fight.options.auto_facing and len(hexes) > 1:
        character = replace(character, facing=nearest_facing(hexes[-1].minus(hexes[-2])))
    return context.put(ticks.mark_busy(context, character))


def _log_move(
    context: OpenContext, before: Character, after: Character, trip: PlannedMove, is_blocked: bool
) -> None:
    name, verb = after.named, "flies" if trip.mode == "flight" else "moves"
    left = f", with {metres_left(context, after, trip.mode)} m left" if context.fight.clock else ""
    context.log(
        name,
        " gets up and" if before.prone else "",
        f" {verb} {trip.metres} m",
        f" to altitude {after.altitude:g}" if after.altitude != before.altitude else "",
        Secret((name,), left),
        ". Something is in the way." if is_blocked else ".",
    )
