"""Plans and makes a move: its path, its inches, and its cost in time and END."""

import math
from dataclasses import replace
from typing import NamedTuple

from hexfall_rules.board.features import LEDGE, display_name
from hexfall_rules.board.hexes import Hex, distance, nearest_facing
from hexfall_rules.board.paths import Mover, Path
from hexfall_rules.engine.events import Refusal, Secret, WalkEvent
from hexfall_rules.hero import endurance, log, reserves
from hexfall_rules.hero.attacks import collisions
from hexfall_rules.hero.clock.phase import (
    full_move,
    half_move,
    halves_left,
    require_turn,
    spend_time,
)
from hexfall_rules.hero.commands import Attack, Mode, Move, MoveFields
from hexfall_rules.hero.fight import AttackTask, HeroContext
from hexfall_rules.hero.movement import turn_mode
from hexfall_rules.hero.movement.modes import VERBS, IntangibleMover, default_mode, mover_for
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.state import Character, Haymaker

POINTS_PER_INCH = 2
CLIMBING_COST = 2
VELOCITY_PER_HEX = 5
"""How fast velocity builds."""


class PlannedMove(NamedTuple):
    mode: Mode
    mover: Mover
    path: Path
    altitude: float
    """The altitude at the end of the move."""
    inches: int

    @property
    def toll(self) -> int:
        """The inches that this move costs beyond the hexes that it travels."""
        if self.mode == "teleportation":
            return 0
        board, hexes = self.mover.board, self.path.hexes
        rise = board.elevation(hexes[-1]) + self.altitude - self.mover.body.feet(board)
        vertical = math.ceil(round(abs(rise), 6)) if self.mode == "flight" else 0
        return self.inches - (len(hexes) - 1 + vertical)

    @property
    def drops(self) -> list[float]:
        board, hexes = self.mover.board, self.path.hexes
        if self.mode == "leaping":
            # A leaper lands safely from as high as they can leap.
            feet = self.mover.body.feet(board)
            beyond = 2 * feet - (self.mover.flying_at or 0) - board.elevation(hexes[-1])
            return [beyond] if beyond >= 1 else []
        if isinstance(self.mover, IntangibleMover):
            return []
        start = self.mover.body.altitude  # a walker who starts on top of something comes down first
        first = [start] if self.mode != "flight" and start >= LEDGE else []
        return [*first, *self.mover.drops(self.path)]


def at_pace(character: Character, noncombat: bool, push: int) -> Character:
    """Returns the character with pushing or noncombat speed applied. Both last for the Phase."""
    pushed = max(character.now.spent.pushed, push // POINTS_PER_INCH)
    if pushed != character.now.spent.pushed:
        character = character.with_spent(pushed=pushed)
    return character.with_condition("noncombat") if noncombat else character


def _mode_of(character: Character, move: MoveFields) -> Mode:
    mode = move.mode or ("flight" if move.altitude else default_mode(character))
    if not full_move(character, mode):
        raise Refusal(character.named, f" has no {mode.capitalize()}.")
    if mode != "flight" and (move.altitude or (character.flying and mode != "teleportation")):
        raise Refusal(f"{mode.capitalize()} is no way to move through the air.")
    if move.via and mode in ("leaping", "teleportation"):
        raise Refusal(f"{mode.capitalize()} goes straight to a hex, with no waypoints.")
    return mode


def plan(context: HeroContext, character: Character, move: MoveFields) -> PlannedMove:
    """Returns the cheapest move that the seat knows of. A flyer climbs first, and descends last."""
    board, mode = context.knowledge.board(context.board), _mode_of(character, move)
    stops = [context.on_map(cell) for cell in (*move.via, move.to)]
    feet = goal = character.figure.feet(board)
    if move.altitude is not None:
        goal = board.elevation(move.to) + move.altitude
    goal = max(goal, board.elevation(move.to))
    mover = mover_for(context, character, mode, max(feet, goal))
    if thing := board.object_at(move.to, goal if mode == "flight" else -math.inf):
        raise Refusal(f"The {display_name(thing)} is in that hex.")
    if not mover.can_stop_at(move.to):
        raise Refusal("A move cannot end in another character's hex.")
    path = mover.path(stops)
    if not path or (mode == "leaping" and path.cost > character.at.steps_to(move.to)):
        raise Refusal("There is no way to get there.")
    trip = _trip(character, mode, mover, path, goal)
    if not trip.inches:
        raise Refusal(character.named, " is already there.")
    return trip


def _trip(character: Character, mode: Mode, mover: Mover, path: Path, goal: float) -> PlannedMove:
    feet, end = character.figure.feet(mover.board), path.hexes[-1]
    if mode == "teleportation":
        inches = distance(character.at, end, feet - mover.board.elevation(end))
        return PlannedMove(mode, mover, path, 0.0, inches)
    if mode != "flight":
        return PlannedMove(mode, mover, path, 0.0, path.cost)
    vertical = math.ceil(round(CLIMBING_COST * (goal - feet) if goal > feet else feet - goal, 6))
    return PlannedMove(
        mode, mover, path, max(0.0, goal - mover.board.elevation(end)), path.cost + vertical
    )


def inches_left(character: Character, mode: Mode, options: Options) -> tuple[int, int]:
    """Returns how far a character can go and still have a half Phase, and how far at most."""
    moved = character.now.spent.moved
    free = halves_left(character.with_spent(moved=moved | {mode: 0}), options)
    half = half_move(character, mode, options)
    near, far = {2: (half, full_move(character, mode)), 1: (0, half)}.get(free, (0, 0))
    return max(0, near - moved.get(mode, 0)), max(0, far - moved.get(mode, 0))


def velocity(character: Character) -> int:
    """Returns the movement power's full rate, but at most 5" for each hex travelled this Phase."""
    moved = character.now.spent.moved
    rates = (full_move(character, mode) for mode in moved if mode != "teleportation")
    hexes = sum(inches for mode, inches in moved.items() if mode != "teleportation")
    return min(max(rates, default=0), VELOCITY_PER_HEX * (hexes - character.now.spent.toll))


def require_footing(context: HeroContext, character: Character) -> None:
    require_turn(context, character)
    if character.is_restrained:
        held = "Entangled" if character.now.entangle else "held in a Grab"
        context.forbid(character.named, f" is {held}, and cannot move.")
    if context.fight.clock and character.prone:
        context.forbid(character.named, " is prone, and must stand up first.")


def require_range(
    context: HeroContext, character: Character, move: MoveFields, trip: PlannedMove
) -> None:
    require_footing(context, character)
    endurance.require_push(context, character, move.push)
    reserves.require_room(context, character, trip.mode)
    if not context.fight.clock:
        return
    _, left = inches_left(character, trip.mode, context.fight.options)
    if trip.inches > left:
        log.forbid(context, character, f' has {left}" left, and that is {trip.inches}".')
    if trip.mode == "flight" and context.fight.edition.has_turn_mode:
        spent = after_move(character, move, trip).now.spent
        straight = turn_mode.turn_mode(spent.moved["flight"])
        if not turn_mode.obeys_turn_mode(spent.corners, straight):
            rule = f"'s Turn Mode needs {straight}\" straight between 60° turns."
            context.forbid(character.named, rule)


def after_move(character: Character, move: MoveFields, trip: PlannedMove) -> Character:
    """Returns the character with the move counted against the Phase."""
    spent = character.now.spent
    moved = spent.moved | {trip.mode: spent.moved.get(trip.mode, 0) + trip.inches}
    flown = turn_mode.corners(trip.path.hexes, move.via) if trip.mode == "flight" else ()
    corners = (*spent.corners, *flown)
    if trip.mode == "flight":
        character = character.with_spent(owes_hover=False)
    return character.with_spent(moved=moved, toll=spent.toll + trip.toll, corners=corners)


def end_due(before: Character, moved: Character, options: Options) -> int:
    """Returns a move's END: what it adds to the cost of the whole Phase's movement."""
    pushed = POINTS_PER_INCH * (moved.now.spent.pushed - before.now.spent.pushed)
    added = _end_so_far(moved, options) - _end_so_far(before, options)
    return added + endurance.push_cost(pushed, options)


def _end_so_far(character: Character, options: Options) -> int:
    moved = character.now.spent.moved
    full = {mode: character.stats.value(mode) for mode in moved}
    if not character.has("noncombat"):  # inches beyond the full rate are paid for as a push
        inches = sum(min(moved[mode], full[mode]) for mode in moved)
        return endurance.end_cost(POINTS_PER_INCH * inches, options)
    cost = endurance.end_cost(POINTS_PER_INCH * sum(full.values()), options)
    is_sprint = any(moved[mode] > 2 * full[mode] for mode in moved)
    return 2 * cost if is_sprint and options.sprint_end == "double" else cost


def move(context: HeroContext, command: Move) -> None:
    if make_move(context, command) and not context.dice.rolled:
        context.may_take_back = True


def make_move(context: HeroContext, command: MoveFields) -> bool:
    """Makes a move, and returns whether it went as planned."""
    require_footing(context, context.tokens[command.by])
    before = spend_time(context, command.by, 0)
    character = at_pace(before, command.noncombat, command.push)
    planned = plan(context, character, command)
    require_range(context, character, command, planned)
    pushes_harder = character.now.spent.pushed > before.now.spent.pushed
    if pushes_harder and not endurance.try_push(context, command.by, command.push):
        return False

    trip, shooter = _actual_move(context, character, planned)
    arrives = trip.path.hexes == planned.path.hexes
    character = _arrive(context, after_move(character, command, trip), trip)
    end = 0
    if context.fight.clock:
        end = end_due(before, character, context.fight.options)
        context.result["uses"] = "half" if halves_left(character, context.fight.options) else "full"
    _log_move(context, character, trip, end, is_blocked=not (arrives or shooter))
    endurance.spend(context, character.id, end)
    for height in trip.drops:
        collisions.drop(context, character.id, height)
    if shooter:
        _draw_fire(context, character, shooter)
    return arrives and not shooter


def _arrive(context: HeroContext, character: Character, trip: PlannedMove) -> Character:
    hexes = trip.path.hexes
    facing = nearest_facing(hexes[-1].minus(hexes[-2])) if len(hexes) > 1 else character.facing
    character = character.after_forced_move().without_condition("prone")
    character = context.put(character, at=hexes[-1], altitude=trip.altitude, facing=facing)
    context.result["hexes"] = trip.inches
    _carry(context, character, trip)
    if trip.inches:
        _evade_haymakers(context, character)
    return character


def _evade_haymakers(context: HeroContext, mover: Character) -> None:
    """Makes Haymakers at the mover miss. Any move counts, even one that ends where it began."""
    for other in context.tokens.values():
        haymaker = other.now.haymaker
        if haymaker and haymaker.attack.target == mover.id:
            context.put(other.with_now(haymaker=Haymaker(haymaker.attack, haymaker.lands, None)))


def _draw_fire(context: HeroContext, character: Character, shooter: Character) -> None:
    fire = shooter.now.suppressing
    assert fire
    shot = Attack(shooter.id, character.id, fire.power, fire.maneuver, shots=fire.shots)
    context.push_tasks(AttackTask(shot, is_due=True))


def suppression_zone(character: Character) -> tuple[Hex, ...]:
    """Returns the hexes under this character's Suppression Fire."""
    fire = character.now.suppressing
    return (fire.target, *fire.hexes) if fire and isinstance(fire.target, Hex) else ()


def is_path_clear(context: HeroContext, trip: PlannedMove) -> bool:
    """Whether a trip that was planned on what the seat knows can be made on the map as it is."""
    mover = replace(trip.mover, board=context.board)
    return mover.as_far_as_possible(trip.path).hexes == trip.path.hexes


def _actual_move(
    context: HeroContext, character: Character, planned: PlannedMove
) -> tuple[PlannedMove, Character | None]:
    """Returns the move as cut short by an unseen obstacle or by Suppression Fire, and who fires."""
    path = planned.path
    fire = {
        cell: other
        for other in context.tokens.values()
        if other.now.suppressing and other.id != character.id
        for cell in suppression_zone(other)
    }
    if not (fire or context.may_meet_unseen(character, path.hexes)):
        return planned, None
    mover = replace(planned.mover, board=context.board, crowd=context.fight.crowd())
    steps = range(1, len(path.hexes)) if planned.mode != "teleportation" else [len(path.hexes) - 1]
    for step in steps:
        if path.hexes[step] in fire and mover.can_stop_at(path.hexes[step]):
            path = path._replace(hexes=path.hexes[: step + 1])
            break
    path = mover.as_far_as_possible(path)
    shooter = fire.get(path.hexes[-1]) if len(path.hexes) > 1 else None
    if path.hexes == planned.path.hexes and planned.mover.board.ground == context.board.ground:
        return planned, shooter
    goal = mover.flying_at or 0
    if path.hexes == planned.path.hexes:
        goal = planned.mover.board.elevation(path.hexes[-1]) + planned.altitude
    return _trip(character, planned.mode, mover, path, goal), shooter


def _carry(context: HeroContext, character: Character, trip: PlannedMove) -> None:
    """Moves the held character along at the carrier's height, behind them if there is room."""
    held = context.fight.held_by(character.id) if character.has("grabbing") else None
    if not held or trip.mode == "teleportation":
        return
    board, hexes = context.board, trip.path.hexes
    feet, flies = character.figure.feet(board), trip.mode == "flight"
    mover = Mover(board, context.fight.crowd(), held.figure, feet if flies else None)

    def has_room(cell: Hex) -> bool:
        step = mover.step_cost(character.figure.nearest_to(cell), cell)
        return step is not None and mover.can_stop_at(cell)

    behind = held.at
    if len(hexes) > 1:
        steps, last = character.size // 2 + held.size // 2 + 1, hexes[-2].minus(character.at)
        behind = character.at.plus(Hex(last.q * steps, last.r * steps))
    beside = sorted(character.figure.beside(held.size), key=behind.steps_to)
    if to := next(filter(has_room, beside), None):
        altitude = max(0.0, round(feet - board.elevation(to), 6)) if flies else 0.0
        context.put(held, at=to, altitude=altitude, support="carrier")


def _log_move(
    context: HeroContext, character: Character, trip: PlannedMove, end: int, is_blocked: bool
) -> None:
    name = character.named
    if trip.mode != "teleportation":
        context.events.append(WalkEvent(name, trip.path.hexes))
    context.log(
        name,
        f' {VERBS[trip.mode]} {trip.inches}"',
        " flat out" if character.has("noncombat") else "",
        Secret((name,), f" for {end} END" if end else ""),
        ", until something unseen is in the way." if is_blocked else ".",
    )
