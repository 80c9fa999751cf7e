"""Plans a move on the map as a seat knows it, and checks it against the map as it is."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import LEDGE, display_name
from hexfall_rules.board.heights import altitude_over, round_height, whole_hexes
from hexfall_rules.board.hexes import Hex, nearest_facing
from hexfall_rules.board.known.assumed_floor import with_assumed_floor
from hexfall_rules.board.movement.paths import Drop, Mover, Path, Place
from hexfall_rules.board.movement.storey_paths import StoreyMover
from hexfall_rules.board.surfaces import has_headroom, level_beside, named_level
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Token

M = TypeVar("M", bound=str)

TAKEN = "A move cannot end in another character's hex."


class Destination(Protocol):
    """The fields that every game's `move` command has."""

    @property
    def to(self) -> Hex: ...

    @property
    def via(self) -> Sequence[Hex]: ...

    @property
    def altitude(self) -> float | None: ...


@dataclass(frozen=True)
class Route(Generic[M]):
    """A move on foot or by flight. A game with other modes of movement extends it."""

    climbing_cost: ClassVar[int] = 1
    """What a flyer pays for each hex of height gained."""

    air_modes: ClassVar[tuple[str, ...]] = ("flight",)

    mode: M
    mover: Mover
    path: Path
    height: float
    """Where a flyer's feet end, or anyone's on a map with storeys, measured as elevation is."""

    @classmethod
    def plan(
        cls,
        context: AnyContext,
        token: Token,
        move: Destination,
        mode: M,
        mover_at: Callable[[float], Mover],
    ) -> Self:
        """Returns the cheapest route that the seat knows of.

        A flyer climbs first and descends last. `mover_at` gives the path finder for that height.
        """
        board = context.known_board
        stops = [context.on_map(cell) for cell in (*move.via, move.to)]
        feet, ground = token.figure.feet(board), board.elevation(move.to)
        height = max(ground, feet if move.altitude is None else ground + move.altitude)
        mover = mover_at(max(feet, height))
        if isinstance(mover, StoreyMover):
            if (
                (memory := context.knowledge.memory)
                and move.altitude is None
                and mode not in cls.air_modes
            ):
                known = with_assumed_floor(mover.board, memory.explored, token.figure, stops)
                mover = replace(mover, board=known)
            mover = _aimed(mover, move, height if mode in cls.air_modes else None)
        elif thing := board.object_at(move.to, height if mode in cls.air_modes else -inf):
            raise Refusal(f"The {display_name(thing)} is in that hex.")
        elif not mover.can_stop_at(move.to):
            raise Refusal(TAKEN)
        path = mover.path(stops)
        if path and path.places:
            height = path.places[-1].height
        if not path or not (route := cls(mode, mover, path, height)).is_possible:
            raise Refusal("There is no way to get there.")
        if not route.cost:
            raise Refusal(token.named, " is already there.")
        return route

    @property
    def is_possible(self) -> bool:
        """Whether the mode of movement can take the path that was found."""
        return True

    @property
    def flies(self) -> bool:
        return self.mode in self.air_modes

    @property
    def end(self) -> Hex:
        return self.path.hexes[-1]

    @property
    def altitude(self) -> float:
        """The altitude at the end of the move."""
        is_above_ground = self.flies or self.path.places
        return altitude_over(self.mover.board, self.end, self.height) if is_above_ground else 0.0

    @property
    def heights(self) -> tuple[float, ...]:
        """On a map with storeys, the height of the feet in each hex of the path."""
        return self.mover.heights_along(self.path) if isinstance(self.mover, StoreyMover) else ()

    @property
    def start_height(self) -> float:
        return self.mover.body.feet(self.mover.board)

    @property
    def last_step(self) -> Hex | None:
        """The direction of the last step, or None for a move straight up or down."""
        hexes = self.path.hexes
        return hexes[-1].minus(hexes[-2]) if len(hexes) > 1 else None

    def facing(self, before: int) -> int:
        """Returns the facing of a character who ends up facing the way that they went."""
        return nearest_facing(step) if (step := self.last_step) else before

    @property
    def cost(self) -> int:
        """The hexes of movement that it uses."""
        if not self.flies:
            return self.path.cost
        rise = self.height - self.start_height
        return self.path.cost + whole_hexes(self.climbing_cost * rise if rise > 0 else -rise)

    @property
    def drops(self) -> list[Drop]:
        """Each fall on the way. A walker who starts on an object comes down first."""
        if self.path.places:
            return self.mover.drops(self.path)
        start = self.mover.body.altitude
        first = [Drop(start)] if not self.flies and start >= LEDGE else []
        return [*first, *self.mover.drops(self.path)]

    def as_it_goes(self, context: AnyContext, stop_in: Collection[Hex] = ()) -> Self:
        """Returns the route as cut short by something unseen, or by the first of `stop_in`."""
        hexes = self.path.hexes
        if not (stop_in or context.may_meet_unseen(context.tokens[self.mover.body.id], hexes)):
            return self
        mover = replace(self.mover, board=context.board, crowd=context.fight.crowd())
        for step in range(1, len(hexes)):
            if hexes[step] in stop_in and self._can_stop(mover, step):
                hexes = hexes[: step + 1]
                break
        path = mover.as_far_as_possible(self.path._replace(hexes=hexes))
        is_cut_short = path.hexes != self.path.hexes
        height = mover.flying_at if is_cut_short and mover.flying_at is not None else self.height
        if path.places:
            height = path.places[-1].height
        return replace(self, mover=mover, path=path, height=height)

    def _can_stop(self, mover: Mover, step: int) -> bool:
        if isinstance(mover, StoreyMover):
            return mover.can_rest_at(Place(self.path.hexes[step], self.heights[step]))
        return mover.can_stop_at(self.path.hexes[step])


def names_a_floor(board: Board, move: Destination) -> bool:
    """Whether a move's altitude is that of a floor, so that a walker could end there."""
    return bool(move.altitude) and named_level(board, move.to, move.altitude or 0) is not None


def needs_flight(board: Board, token: Token, move: Destination, can_fly: bool) -> bool:
    """Whether a move that names no mode is a flight: to the air, or a flyer's to another level."""
    if not names_a_floor(board, move):
        return bool(move.altitude)
    rise = board.elevation(move.to) + (move.altitude or 0) - token.figure.feet(board)
    return can_fly and abs(rise) >= LEDGE


def _aimed(mover: StoreyMover, move: Destination, flying_to: float | None) -> StoreyMover:
    """Returns a path finder that knows at what height to end. Refuses a place with no room."""
    board, cell, ends_at = mover.board, move.to, flying_to
    if move.altitude is not None:
        ends_at = named_level(board, cell, move.altitude)
        ends_at = board.elevation(cell) + move.altitude if ends_at is None else ends_at
    elif flying_to is not None:  # a floor that is less than 1 higher lifts a flyer, as ground does
        ends_at = max(flying_to, level_beside(board, cell, flying_to))
    if ends_at is not None and ends_at != board.elevation(cell):
        ends_at = round_height(ends_at)
    if ends_at is not None:
        mover = replace(mover, ends_at=ends_at)
    places = [Place(cell, height) for height in mover.ends_in(cell)]
    if any(map(mover.can_rest_at, places)):
        return mover
    for place in places:
        if not has_headroom(board, *place):
            raise Refusal("There is no headroom there.")
        if thing := board.object_at(*place):
            raise Refusal(f"The {display_name(thing)} is in that hex.")
        if mover.is_taken(place, mover.body):
            raise Refusal(TAKEN)
    raise Refusal("There is nothing to stand on there.")
