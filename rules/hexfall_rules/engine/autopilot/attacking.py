"""Chooses whom to attack or to help, with what, and from where.

Every combination first gets the score that it would have with no cover. Cover is then measured for
the most promising, until none of the rest could be better. Only the winner is put to the rules.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Place
from hexfall_rules.engine.autopilot.knockback_aim import best_knockback
from hexfall_rules.engine.autopilot.plans import Choice, Step
from hexfall_rules.engine.autopilot.routes import Stop
from hexfall_rules.engine.autopilot.sides import is_foe
from hexfall_rules.engine.autopilot.situation import Situation
from hexfall_rules.engine.autopilot.tactics import Shot
from hexfall_rules.engine.estimates import Estimate
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.view_helpers import percent

MAX_TARGETS = 6
MAX_MEASURED = 12
MAX_TRIED = 3
NEARBY = 3
SHELTERS = 2
FLYING_HEIGHT = 2
COST_OF_MOVING = 0.015
COST_OF_A_HEX = 0.001
THROUGH_A_BARRIER = 0.6
CHOSEN_TARGET = 10
# An attack that is less likely than this is worth less than getting closer.
LEAST_CHANCE = 0.1


class Post(NamedTuple):
    """A place to attack from."""

    stop: Stop
    cost: float
    where: str = ""


class Option(NamedTuple):
    target: Token
    shot: Shot
    post: Post | None
    """None for a blow, until a route to the target has been found."""
    is_measured: bool = False


def best_attack(situation: Situation, to_beat: float) -> Choice | None:
    return _Search(situation).best(to_beat)


def attack_step(target: Token, shot: Shot, estimate: Estimate, by: str) -> Step:
    words = f"{shot.label} {'on self' if target.id == by else f'at {target.name}'}"
    words += f": {percent(estimate.hit)}" if estimate.hit < 1 else ""
    command = replace(shot.command, target=target.id)
    return Step(command, words, target=target.id, hit=estimate.hit)


class _Search:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.actor = situation, situation.actor
        self._queue: list[tuple[float, int, Option]] = []
        self._order = count()
        self._blows: dict[tuple[str, int], Post | None] = {}
        self._base_risk = situation.risk(situation.here.place)
        self._staying = Post(situation.here, 0)

    def best(self, to_beat: float) -> Choice | None:
        self._add_options()
        best, measured, tried = None, 0, Counter[str]()
        while self._queue and -self._queue[0][0] > to_beat:
            score, _, option = heapq.heappop(self._queue)
            if tried[option.shot.label] >= MAX_TRIED:
                continue
            if option.is_measured:
                tried[option.shot.label] += 1
                if (choice := self._try(option, -score)) and choice.score > to_beat:
                    best, to_beat = choice, choice.score
            elif measured < MAX_MEASURED or option.post is self._staying:
                measured += 1
                self._measure(option)
        return best

    def _add_options(self) -> None:
        situation, posts = self.situation, None
        for target in (*situation.foes[:MAX_TARGETS], *situation.friends[:MAX_TARGETS]):
            steps = self.actor.steps_to(target)
            for shot in situation.tactics.shots(situation.context, self.actor, target):
                move = situation.allowance.before_attack if shot.allows_move else 0
                if not shot.least_range <= steps <= shot.reach + move:
                    continue
                if shot.least_range and situation.orders.temperament != "bold":  # a charge
                    continue
                if shot.area and not (shot := self._for_all_near(shot, target)).worth:
                    continue
                if not move or target is self.actor:
                    self._add(Option(target, shot, self._staying), steps)
                elif shot.reach <= NEARBY:
                    self._add(Option(target, shot, None), 1)
                else:
                    posts = posts or list(self._posts())
                    for post in posts:
                        hexes = post.stop.place.cell.steps_to(target.at)
                        self._add(Option(target, shot, post), hexes)
                    if situation.tactics.game.about.arcs and steps <= move:  # from behind
                        self._add(Option(target, shot._replace(reach=1), None), 1)

    def _for_all_near(self, shot: Shot, target: Token) -> Shot:
        """Returns an area's shot with the most that it could be worth, given who is near."""
        tokens = self.situation.context.tokens.values()
        near = [each for each in tokens if each.at.steps_to(target.at) < shot.area]
        alike = [each for each in near if is_foe(self.actor, each) == is_foe(self.actor, target)]
        others = [each for each in near if each is not self.actor and each not in alike]
        is_unsafe = shot.is_round and any(e.at.steps_to(target.at) <= NEARBY for e in others)
        return shot._replace(worth=0 if is_unsafe else shot.worth * len(alike), caught=len(alike))

    def _add(self, option: Option, hexes: int, cover: int = 0, share: float = 1) -> None:
        target, shot, post, _ = option
        cell = post.stop.place.cell if post else self._best_side(target, shot)
        if (hits := shot.hits(cell, hexes, cover)) < LEAST_CHANCE and hexes > NEARBY:
            return
        score = (
            hits * shot.worth * share * self._priority(target)
            - shot.cost
            - (post.cost if post else 0)
        )
        heapq.heappush(self._queue, (-score, next(self._order), option))

    def _priority(self, target: Token) -> float:
        is_chosen = target.id == self.situation.orders.target and is_foe(self.actor, target)
        return CHOSEN_TARGET if is_chosen else 1

    def _best_side(self, target: Token, shot: Shot) -> Hex:
        """Returns the hex beside a target from which a blow is likeliest to hit."""
        if not self.situation.tactics.game.about.arcs:
            return target.at
        sides = target.figure.beside(self.actor.size)
        return max(sides, key=lambda cell: (shot.hits(cell, 1, 0), -cell.steps_to(self.actor.at)))

    def _measure(self, option: Option) -> None:
        target, shot, post, _ = option
        if not (post := post or self._post_for_a_blow(target, shot)):
            return
        option = Option(target, shot, post, is_measured=True)
        if target is self.actor:
            self._add(option, 0)
            return
        line = self.situation.line(post.stop.place, target)
        if line.range <= shot.reach and (line.cover < 100 or not shot.needs_sight):
            is_slowed = line.has_barrier and not shot.passes_barriers
            self._add(option, line.range, line.cover, THROUGH_A_BARRIER if is_slowed else 1)

    def _post_for_a_blow(self, target: Token, shot: Shot) -> Post | None:
        if (key := (target.id, shot.reach)) not in self._blows:
            self._blows[key] = self._approach(target, shot)
        return self._blows[key]

    def _approach(self, target: Token, shot: Shot) -> Post | None:
        situation, budget = self.situation, self.situation.allowance.before_attack
        stop, arrives = situation.beside(target, shot.reach, budget)
        if not arrives:
            return None
        side, routes = self._best_side(target, shot), situation.routes(stop.place.height)
        if shot.hits(side, 1, 0) > shot.hits(stop.place.cell, 1, 0):

            def is_level(place: Place) -> bool:
                return abs(place.height - stop.place.height) < 1 and routes.can_stop_at(place)

            round_them = routes.to(side, 0, is_level, min(budget, stop.cost + 2 * NEARBY))
            if round_them and round_them.cost and not routes.door_on(round_them):
                return self._post(round_them, f"round {target.name}")
        return self._post(stop, f"to {target.name}") if stop.cost else self._staying

    def _post(self, stop: Stop, where: str, shelter: bool = False) -> Post:
        risk = self.situation.risk(stop.place, shelter) - self._base_risk
        return Post(stop, risk + COST_OF_MOVING + COST_OF_A_HEX * stop.cost, where)

    def _posts(self) -> Iterator[Post]:
        """Yields a few places to shoot from: here, behind cover, further, nearer and higher."""
        situation, here = self.situation, self.situation.here
        if not situation.foes:
            yield self._staying
            return
        routes, foe, budget = (
            situation.routes(),
            situation.foes[0],
            situation.allowance.before_attack,
        )
        is_sheltered = routes.is_beside_obstacle(routes.start.place, foe.at)
        gain = self._base_risk - situation.risk(here.place, is_sheltered)
        self._staying = Post(here, -gain)
        yield self._staying
        nearby = routes.around(min(budget, NEARBY))[1:]
        if not gain:
            shelters = (each for each in nearby if routes.is_beside_obstacle(each.place, foe.at))
            for stop, _ in zip(shelters, range(SHELTERS), strict=False):
                if name := situation.shelter_name(stop.place):
                    yield self._post(stop, f"behind the {name}", shelter=True)
        steps = self.actor.steps_to(foe)
        if steps <= situation.tactics.usual_move + 1 and nearby:
            away = max(nearby, key=lambda stop: stop.place.cell.steps_to(foe.at))
            yield self._post(away, f"away from {foe.name}")
            yield from self._higher()
        if steps > NEARBY + 1 or situation.line(here.place, foe).cover >= 25:
            yield from self._nearer(foe, nearby)

    def _higher(self) -> Iterator[Post]:
        situation = self.situation
        if situation.flies and self.actor.altitude < FLYING_HEIGHT:
            height = situation.board.elevation(self.actor.at) + FLYING_HEIGHT
            cost = situation.routes(height).start.cost
            if cost <= situation.allowance.before_attack:
                yield self._post(Stop(Place(self.actor.at, height), cost), "up out of reach")

    def _nearer(self, foe: Token, nearby: Sequence[Stop]) -> Iterator[Post]:
        """Yields places on the way to a foe, and to each side if something is in the way."""
        situation, routes = self.situation, self.situation.routes()
        is_hidden = situation.line(situation.here.place, foe).cover >= 25
        end, _ = routes.toward(foe.at, 1 if is_hidden else NEARBY + 1, lambda _: True)
        end = door[0] if (door := routes.door_on(end)) else end
        way = [
            stop
            for stop in end.way()[1:]
            if stop.cost <= situation.allowance.before_attack and routes.can_stop_at(stop.place)
        ]
        for stop in way[:: -(1 + len(way) // 3)] if is_hidden else way[-1:]:
            yield self._post(stop, f"toward {foe.name}")
        if is_hidden and nearby:
            (x, y), (to_x, to_y) = self.actor.at.centre, foe.at.centre

            def aside(stop: Stop) -> float:
                at = stop.place.cell.centre
                return (at.x - x) * (to_y - y) - (at.y - y) * (to_x - x)

            for stop in (min(nearby, key=aside), max(nearby, key=aside)):
                yield self._post(stop, "for a clear shot")

    def _try(self, option: Option, score: float) -> Choice | None:
        """Puts an option to the rules, and returns it with its exact odds if they allow it."""
        situation, (target, shot, post, _) = self.situation, option
        assert post
        context, steps = situation.context.scratch(), []
        if post.stop.cost:
            if not (move := situation.try_move(context, post.stop, post.where)):
                return None
            steps.append(move)
        try:
            estimate = situation.tactics.estimate(context, replace(shot.command, target=target.id))
        except Refusal:
            return None
        attack = attack_step(target, shot, estimate, self.actor.id)
        if shot.area:
            if (caught := self._worth_of_area(option, estimate)) is None:
                return None
            score = estimate.hit * caught - shot.cost - post.cost
            if (more := len(estimate.caught) - 1) > 0:
                attack = attack._replace(words=f"{attack.words}, catching {more} more")
        elif shot.knockback and not shot.least_range:  # a charge's line is not known yet
            attack = best_knockback(context, attack, shot.knockback)
        return Choice(score, (*steps, attack))

    def _worth_of_area(self, option: Option, estimate: Estimate) -> float | None:
        """Returns the worth of everyone in an area, or None if it catches the wrong people."""
        is_attack, worth = is_foe(self.actor, option.target), 0.0
        each = option.shot.worth / option.shot.caught
        for key, share in estimate.caught.items():
            token = self.situation.context.tokens[key]
            if is_foe(self.actor, token) != is_attack:
                return None
            # Defenses take most of what is left of an explosion at its edge.
            worth += each * share**3 * self._priority(token) * token.conscious
        return worth
