"""Plays out a knockback or a fall on the map. Each game adds the damage."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.features import MapObject, display_name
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
    """Returns the target's fall onto the ground, or onto whatever object is below."""
    return dataclasses.replace(knockback.launch(context, task), flying=False).fly(0)


def land(context: AnyContext, token_id: str, flight: Trajectory, cause: Cause) -> None:
    """Puts a character where a trajectory ends."""
    token, support = context.tokens[token_id], support_after(flight)
    relocate(context, token, flight.landing, flight.altitude, cause, support=support)


def fall_through(context: AnyContext, target: str, object_id: str) -> None:
    """Breaks the object on which a fall ended. A character goes on down to the ground."""
    broken = context.board.objects[object_id].with_body_left(0)
    context.update(board=context.board.with_object(broken))
    if token := context.tokens.get(target):
        relocate(context, token, token.at, 0.0, "fall", support="ground")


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
        if self.thing:
            context.update(board=flight.board.with_object(self.thing.moved_to(flight.landing)))
        else:
            context.update(board=flight.board)
            land(context, self.task.target, flight, cause)
        self.resolve_impacts()
        # The animation comes before the log lines that describe it.
        animation = KnockbackEvent(self.who, flight.path, tuple(self.impacts))
        context.events.insert(first_event, animation)

    def obstacles_in(self, hit: Collision) -> Sequence[Crossing | MapObject]:
        """Returns the walls or the object that a collision can damage."""
        return [self.context.board.objects[hit.id]] if hit.kind == "object" else hit.walls

    def describe(self, hit: Collision) -> tuple[Part, ...]:
        """Returns the words for a collision, to follow the subject."""
        verb = " smashes through " if hit.through else " slams into "
        return verb, knockback.obstacle_name(self.context, hit)

    def show_collision(self, hit: Collision, broke: bool, caption: tuple[Part, ...] = ()) -> None:
        marked = (hit.id,) if hit.kind == "object" else tuple(met.wall.id for met in hit.walls)
        word = "Crash!" if broke else "Wham!"
        self.impacts.append(Impact(hit.point, hit.after, word, caption, marked, broke))

    def show_landing(self, caption: tuple[Part, ...] = ()) -> None:
        self.impacts.append(Impact(self.flight.landing.centre, self.distance, "Thud!", caption))
