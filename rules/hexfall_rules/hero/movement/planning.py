"""Plans a move in any of HERO's modes of movement."""

from dataclasses import replace
from functools import partial

from hexfall_rules.board.board import Board
from hexfall_rules.board.heights import altitude_over, round_height, whole_hexes
from hexfall_rules.board.hexes import distance
from hexfall_rules.board.movement.paths import Drop
from hexfall_rules.board.surfaces import has_face_beside, level_under
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.movement import Route, names_a_floor, needs_flight
from hexfall_rules.hero.clock.phase import (
    full_move,
)
from hexfall_rules.hero.commands import Mode, MoveFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.movement.modes import AIR_MODES, IntangibleMover, default_mode, mover_for
from hexfall_rules.hero.state import Character


class PlannedMove(Route[Mode]):
    climbing_cost = 2
    air_modes = AIR_MODES

    @property
    def is_possible(self) -> bool:
        """A leap cannot go round anything."""
        return self.mode != "leaping" or self.path.cost <= self.mover.body.at.steps_to(self.end)

    @property
    def cost(self) -> int:
        if self.mode == "teleportation":
            descent = self.start_height - self.mover.board.elevation(self.end) - self.altitude
            return distance(self.mover.body.at, self.end, descent)
        return super().cost

    @property
    def terrain_cost(self) -> int:
        """What this move costs beyond the hexes that it travels."""
        if self.mode == "teleportation":
            return 0
        travelled = len(self.path.hexes) - 1
        if self.flies:
            rise = self.mover.board.elevation(self.end) + self.altitude - self.start_height
            travelled += whole_hexes(abs(rise))
        return self.cost - travelled

    @property
    def drops(self) -> list[Drop]:
        if self.path.places:
            return super().drops
        if self.mode in ("leaping", "swinging"):
            # A leaper lands safely from as high as they can leap.
            safe = (self.mover.flying_at or 0) - self.start_height
            beyond = round_height(self.start_height - self.mover.board.elevation(self.end) - safe)
            return [Drop(beyond)] if beyond >= 1 else []
        if self.mode == "tunneling":  # it stays level, so only a start above the ground drops
            return [Drop(up)] if (up := self.mover.body.altitude) >= 1 else []
        return [] if isinstance(self.mover, IntangibleMover) else super().drops


class Climb(PlannedMove):
    """A move by Clinging, which can start and end part of the way up a wall or a cliff."""

    @property
    def altitude(self) -> float:
        board = self.mover.board
        is_held = has_face_beside(board, self.end, self.height)
        return altitude_over(board, self.end, self.height) if is_held else 0.0

    @property
    def cost(self) -> int:
        """It goes along the face if that is unbroken, and otherwise down, across and up."""
        board, start, end = self.mover.board, self.mover.body.altitude, self.altitude
        low = min(start, end)
        is_unbroken = all(
            has_face_beside(board, cell, board.elevation(cell) + low) for cell in self.path.hexes
        )
        return self.path.cost + whole_hexes(abs(end - start) if is_unbroken else start + end)

    @property
    def drops(self) -> list[Drop]:
        return []


def _climb(context: HeroContext, character: Character, move: MoveFields) -> PlannedMove:
    board = context.known_board
    wanted = character.altitude if move.altitude is None else move.altitude
    if wanted and not has_face_beside(board, move.to, board.elevation(move.to) + wanted):
        if move.altitude:
            raise Refusal("No wall or cliff beside that hex is so high.")
        wanted = 0
    mover_at = partial(mover_for, context, character, "clinging")
    move = MoveFields(move.by, move.to, move.via, altitude=wanted)
    return Climb.plan(context, character, move, "clinging", mover_at)


def _descending(context: HeroContext, character: Character, move: MoveFields) -> MoveFields:
    """Returns a glide with its altitude. The first of a Phase ends at least 1" lower."""
    board = context.known_board
    above = character.figure.feet(board) - board.elevation(context.on_map(move.to))
    if above <= 0 or (move.altitude or 0) > above:
        raise Refusal("Gliding cannot gain height, so it must start above where it ends.")
    has_dropped = context.fight.clock and character.now.spent.moved.get("gliding")
    highest = max(0.0, round_height(above if has_dropped else above - 1))
    roof = level_under(board, move.to, character.figure.feet(board) - 0.01)
    if roof > board.elevation(move.to):
        highest = max(highest, altitude_over(board, move.to, roof))
    wanted = highest if move.altitude is None else min(move.altitude, highest)
    return MoveFields(move.by, move.to, move.via, altitude=wanted)


def _mode_of(board: Board, character: Character, move: MoveFields) -> Mode:
    mode = move.mode or default_mode(character)
    if (
        not move.mode
        and mode == "running"
        and needs_flight(board, character, move, bool(character.stats.flight))
    ):
        mode = "clinging" if character.clings and not character.stats.flight else "flight"
    if not full_move(character, mode):
        raise Refusal(character.named, f" has no {mode.capitalize()}.")
    ends_aloft = move.altitude and mode != "clinging" and not names_a_floor(board, move)
    is_flying = character.flying and not (mode == "clinging" and character.support == "object")
    if mode not in AIR_MODES and (ends_aloft or (is_flying and mode != "teleportation")):
        raise Refusal(f"{mode.capitalize()} is no way to move through the air.")
    if move.via and mode in ("leaping", "teleportation"):
        raise Refusal(f"{mode.capitalize()} goes straight to a hex, with no waypoints.")
    return mode


def plan(context: HeroContext, character: Character, move: MoveFields) -> PlannedMove:
    mode = _mode_of(context.known_board, character, move)
    if mode == "clinging" and not context.board.has_storeys:
        return _climb(context, character, move)
    if mode == "gliding":
        move = _descending(context, character, move)
    mover_at = partial(mover_for, context, character, mode)
    return PlannedMove.plan(context, character, move, mode, mover_at)


def is_path_clear(context: HeroContext, move: PlannedMove) -> bool:
    """Whether a move that was planned on what the seat knows can be made on the map as it is."""
    mover = replace(move.mover, board=context.board)
    return mover.as_far_as_possible(move.path).hexes == move.path.hexes
