"""Plays out a knockback or a fall on the map. Each game adds the damage."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from hexfall_rules.board.board import Barrier
from hexfall_rules.board.features import MapObject, display_name
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.movement.paths import Drop
from hexfall_rules.board.surfaces import floor_underfoot
from hexfall_rules.board.trajectory import Collision, Trajectory
from hexfall_rules.engine import knockback
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import Impact, KnockbackEvent, Name, Part
from hexfall_rules.engine.fight import PendingKnockback
from hexfall_rules.engine.relocation import Cause, relocate
from hexfall_rules.engine.support import support_after

C = TypeVar("C", bound=AnyContext)
K = TypeVar("K", bound=PendingKnockback)


def straight_down(context: AnyContext, task: PendingKnockback) -> Trajectory:
    """Returns the target's fall onto the ground, or onto whatever floor or object is below."""
    return dataclasses.replace(knockback.launch(context, task), flying=False).fly(0)


def land(context: AnyContext, token_id: str, flight: Trajectory, cause: Cause) -> None:
    """Puts a character where a trajectory ends."""
    token, support = context.tokens[token_id], support_after(flight)
    relocate(context, token, flight.landing, flight.altitude, cause, support=support)


def walkers_fall(context: AnyContext, drop: Drop) -> Trajectory | None:
    """Returns a drop in a move as a fall, if it ends on a floor that could break."""
    board, spot = context.board, drop.onto
    if not (spot and floor_underfoot(board, spot.cell, spot.floor.elevation)):
        return None
    altitude = altitude_over(board, spot.cell, spot.floor.elevation)
    return Trajectory((spot.cell,), (), altitude, drop.height, board, spot.floor.id)


def come_to_rest(
    context: AnyContext, thing: MapObject | None, target: str, flight: Trajectory, cause: Cause
) -> None:
    """Stores the map as a trajectory leaves it, with the object or the character at its end."""
    if thing:
        base = flight.feet if flight.onto in flight.board.floors else None
        moved = replace(thing.moved_to(flight.landing), base=base)
        context.update(board=flight.board.with_object(moved))
    else:
        context.update(board=flight.board)
        land(context, target, flight, cause)


def fall_through(context: AnyContext, task: PendingKnockback, flight: Trajectory) -> Trajectory:
    """Breaks the floor or the object on which a flight ended, and returns the fall to the next."""
    target = task.target
    start = knockback.launch(context, PendingKnockback(target, 0, "down", skip=task.skip))
    further = start.fall_through(flight, start.board)
    come_to_rest(context, context.board.objects.get(target), target, further, "fall")
    return further


def has_given_way(context: AnyContext, flight: Trajectory) -> bool:
    """Whether the floor or the object on which a flight ended has since lost its last BODY."""
    if thing := context.board.objects.get(flight.onto or ""):
        return thing.broken
    return bool(flight.onto) and not floor_underfoot(context.board, flight.landing, flight.feet)


class BaseKnockbackResolver(ABC, Generic[C, K]):
    """Moves a character or an object along a trajectory, and records the animation."""

    def __init__(self, context: C, task: K, flight: Trajectory) -> None:
        self.context, self.task, self.flight = context, task, flight
        self.thing: MapObject | None = context.board.objects.get(task.target)
        self.who: Name | str = self.thing.id if self.thing else context.tokens[task.target].named
        self.name: Part = f"the {display_name(self.thing)}" if self.thing else self.who
        self.subject: Part = f"The {display_name(self.thing)}" if self.thing else self.who
        """The name, to begin a sentence."""
        self.impacts: list[Impact] = []

    @abstractmethod
    def resolve_impacts(self) -> None:
        """Rolls and logs the damage of the collisions and the landing."""

    @property
    def distance(self) -> int:
        return len(self.flight.path) - 1

    def fly(self, cause: Cause = "knockback") -> None:
        context, flight = self.context, self.flight
        first_event = len(context.events)
        start = self._feet()
        come_to_rest(context, self.thing, self.task.target, flight, cause)
        self.resolve_impacts()
        self.animate(first_event, start)

    def _feet(self) -> float:
        board = self.context.board
        if thing := board.objects.get(self.task.target):
            return board.base_of(thing, thing.at)
        feet: float = self.context.tokens[self.task.target].figure.feet(board)
        return feet

    def animate(self, first_event: int, start: float) -> None:
        """Inserts the animation before the log lines that describe it."""
        flight, heights = self.flight, tuple[float, ...]()
        if self.context.board.has_storeys:
            heights = start, max(start, flight.feet + flight.fall), self._feet()
        animation = KnockbackEvent(self.who, flight.path, tuple(self.impacts), heights)
        self.context.events.insert(first_event, animation)

    def obstacles_in(self, hit: Collision) -> Sequence[Barrier | MapObject]:
        """Returns the walls, the floor or the object that a collision can damage."""
        return [self.context.board.objects[hit.id]] if hit.kind == "object" else hit.barriers

    def describe(self, hit: Collision) -> tuple[Part, ...]:
        """Returns the words for a collision, to follow the subject."""
        verb = " smashes through " if hit.through else " slams into "
        return verb, knockback.obstacle_name(self.context, hit)

    def show_collision(self, hit: Collision, broke: bool, caption: tuple[Part, ...] = ()) -> None:
        marked = (hit.id,) if hit.kind == "object" else tuple(met.thing.id for met in hit.barriers)
        word = "Crash!" if broke else "Wham!"
        after = (
            self.distance
            if hit.kind == "floor" and self.flight.fall and hit not in self.flight.collisions
            else hit.after
        )
        height = hit.height if self.context.board.has_storeys else None
        self.impacts.append(Impact(hit.point, after, word, caption, marked, broke, height))

    def show_landing(self, caption: tuple[Part, ...] = ()) -> None:
        point = self.flight.landing.centre
        height = self._feet() if self.context.board.has_storeys else None
        self.impacts.append(Impact(point, self.distance, "Thud!", caption, height=height))
