"""One character's turn as their side sees it: who is where, and where the character can go."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from hexfall_rules.board.features import display_name
from hexfall_rules.board.movement.paths import Place
from hexfall_rules.board.movement.storey_paths import StoreyMover
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.autopilot.plans import Orders, Step, Temperament
from hexfall_rules.engine.autopilot.routes import Routes, Stop
from hexfall_rules.engine.autopilot.sides import is_foe
from hexfall_rules.engine.autopilot.survey import Line, Survey
from hexfall_rules.engine.autopilot.tactics import AnyTactics
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.relocation import as_if_at

# The score that is lost by standing in the open, next to a foe.
CAUTION: dict[Temperament, float] = {"bold": 0.06, "careful": 0.2, "guarding": 0.06, "fleeing": 0.3}
FOES_FEARED = 2

V = TypeVar("V")


class Situation:
    def __init__(
        self, tactics: AnyTactics, context: AnyContext, survey: Survey, by: str, orders: Orders
    ) -> None:
        self.tactics, self.context, self.survey, self.orders = tactics, context, survey, orders
        self.actor: Token = context.tokens[by]
        self.board = context.board
        self.feet = self.actor.figure.feet(self.board)
        self.here = Stop(Place(self.actor.at, self.feet), 0)
        self.allowance = tactics.allowance(context, self.actor)
        others: list[Token] = sorted(context.tokens.values(), key=self.actor.steps_to)
        self.foes = [
            each for each in others if is_foe(self.actor, each) and tactics.is_fighting(each)
        ]
        self.foes.sort(key=lambda foe: foe.id != orders.target)
        self.friends = [each for each in others if each.side == self.actor.side]
        self._routes: dict[float, Routes] = {}

    @property
    def flies(self) -> bool:
        return self.allowance.climbing_cost > 0

    def routes(self, height: float | None = None) -> Routes:
        """Returns the character's routes. A flyer's end at a height, which is usually their own."""
        height = self.feet if height is None or not self.flies else height
        if height not in self._routes:
            mode, rise = self.allowance.mode, height - self.feet
            mover = self.tactics.mover(self.context, self.actor, mode, max(height, self.feet))
            if self.flies and isinstance(mover, StoreyMover):
                mover = replace(mover, ends_at=height)
            climb = math.ceil(self.allowance.climbing_cost * rise if rise > 0 else -rise)
            self._routes[height] = Routes(self.context, self.survey, self.actor, mover, climb)
        return self._routes[height]

    def searched(self, goal: Hashable, search: Callable[[], tuple[V, bool]]) -> tuple[V, bool]:
        """Runs a search for a way, unless it has failed with everybody where they are now."""
        actor, places = self.actor, tuple(each.figure for each in self.context.tokens.values())
        return self.survey.searched((actor.id, actor.owner, self.allowance, places, goal), search)

    def altitude_at(self, place: Place) -> float:
        return max(0.0, place.height - self.board.elevation(place.cell))

    def at(self, place: Place) -> Token:
        """Returns the character as they would stand in a place."""
        if place == self.here.place:
            return self.actor
        return as_if_at(self.actor, place.cell, self.altitude_at(place))

    def line(self, place: Place, target: Token) -> Line:
        return self.survey.line(self.at(place), target)

    def _ending(self, place: Place, height: float) -> Place:
        """A flyer descends last, so on a flat map their route is higher than where they end."""
        is_lower = self.flies and not self.board.has_storeys
        return (
            Place(place.cell, max(height, self.board.elevation(place.cell))) if is_lower else place
        )

    def beside(self, target: Token, reach: int, budget: int | None) -> tuple[Stop, bool]:
        """Returns the nearest place from which a blow reaches, and whether there is one.

        With no budget, it settles for the nearest place to the target.
        """
        height = target.figure.feet(self.board)
        routes, within = self.routes(height), reach + target.size // 2 + self.actor.size // 2

        def arrives(place: Place) -> bool:
            place = self._ending(place, height)
            is_level = -reach - self.actor.size < place.height - height < reach + target.size
            if not (is_level and routes.can_stop_at(place)):
                return False
            line = self.line(place, target)
            return line.range <= reach and not line.walled_off and line.cover < 100

        if budget is None:
            search = partial(routes.toward, target.at, within, arrives)
            stop, has_arrived = self.searched((target.id, reach), search)
        elif found := routes.to(target.at, within, arrives, budget):
            stop, has_arrived = found, found.cost <= budget and not routes.door_on(found)
        else:
            return self.here, False
        return stop._replace(place=self._ending(stop.place, height)), has_arrived

    def risk(self, place: Place, shelter: bool = False) -> float:
        """Returns the score lost by ending in a place. Cover is measured only in `shelter`."""
        total, usual_move = 0.0, self.tactics.usual_move
        for foe in self.foes[:FOES_FEARED]:
            steps = place.cell.steps_to(foe.at)
            cover = self.survey.line(foe, self.at(place)).cover if shelter else 0
            total += 0.5 * (1 - cover / 100) / (1 + steps / 12)
            if steps <= usual_move + 1 and abs(place.height - foe.figure.feet(self.board)) < 2:
                total += 0.5
        return CAUTION[self.orders.temperament] * total

    def shelter_name(self, place: Place) -> str | None:
        """Returns what hides a place from the nearest foe, if anything does."""
        line = self.survey.line(self.foes[0], self.at(place)) if self.foes else None
        thing = self.board.thing(line.things[0]) if line and line.cover >= 25 else None
        return display_name(thing) if thing else None

    def try_move(self, context: AnyContext, stop: Stop, where: str) -> Step | None:
        """Makes a move in a context, if the rules allow it."""
        altitude = self.altitude_at(stop.place)
        step = self.tactics.move(self.actor, self.allowance, stop.place.cell, altitude, stop.cost)
        if not self.tactics.attempt(context, step.command):
            return None
        path = tuple(each.place.cell for each in stop.way())
        return step._replace(words=f"{step.words} {where}".strip(), path=path)
