"""Plays one fight to its end, with the computer playing everyone."""

import math
import random
from collections.abc import Collection, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.action_context import ActionContext, AnyContext
from hexfall_rules.engine.autopilot.plain_player import plain_plan
from hexfall_rules.engine.autopilot.planner import NO_ORDERS, plan, whose_decision
from hexfall_rules.engine.autopilot.plans import Orders, Plan, Step
from hexfall_rules.engine.autopilot.sides import FindCharacter, nobody
from hexfall_rules.engine.autopilot.survey import Survey
from hexfall_rules.engine.autopilot.tactics import AnyTactics
from hexfall_rules.engine.commands import Action, Command, RuleOnKnockback, SetToken, StartCombat
from hexfall_rules.engine.dice import Dice, RandomSource
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Fight, PendingKnockback

MAX_TURNS = 40
# A fight is a stalemate when, for this many Turns, nobody is worse off than ever before and the
# sides come no nearer.
STALE_TURNS = 6
# However a fight goes, it is a draw after this many decisions for each token.
MAX_DECISIONS = 1000


class Played(NamedTuple):
    command: Command
    dice: dict[str, list[int]]
    reason: str


class Fall(NamedTuple):
    token: str
    at: Hex
    altitude: float


class Run(NamedTuple):
    """One fight, as it was played."""

    winner: str | None
    turns: int
    falls: list[Fall]
    """Where each character first went down."""
    killed: list[str]
    played: list[Played]


class _RecordedDice(Dice[str]):
    def __init__(self, chance: RandomSource) -> None:
        super().__init__(chance)
        self.faces: dict[str, list[int]] = {}

    def roll(self, purpose: str, count: int, sides: int = 6) -> tuple[int, ...]:
        faces = super().roll(purpose, count, sides)
        self.faces.setdefault(purpose, []).extend(faces)
        return faces


def sides_of(fight: Fight[Any]) -> list[str]:
    return list(dict.fromkeys(token.side for token in fight.tokens.values() if token.side))


def play_fight(
    tactics: AnyTactics,
    fight: Fight[Any],
    seed: str,
    plain: Collection[str] = (),
    orders: Mapping[str, Orders] | None = None,
    find_character: FindCharacter = nobody,
) -> Run:
    """Plays a fight. The same fight and seed always give the same run."""
    return _Simulation(tactics, fight, seed, plain, orders or {}, find_character).run()


class _Simulation:
    def __init__(
        self,
        tactics: AnyTactics,
        fight: Fight[Any],
        seed: str,
        plain: Collection[str],
        orders: Mapping[str, Orders],
        find_character: FindCharacter,
    ) -> None:
        self.tactics, self.fight, self.plain, self.orders = tactics, fight, plain, orders
        self.find_character = find_character
        self.survey = fight.board.derived(Survey)
        self.chance = random.Random(seed).randrange
        self.played: list[Played] = []
        self.falls: dict[str, Fall] = {}
        self.lowest = {key: tactics.health(token) for key, token in fight.tokens.items()}
        self.nearest = math.inf
        self.last_progress = self.turn = tactics.turn(fight)

    def run(self) -> Run:
        if not self.tactics.is_in_combat(self.fight) and not self.fight.agenda:
            self._send(StartCombat())
        first_turn = max(1, self.turn)
        self.last_progress = self.turn = self.tactics.turn(self.fight)
        for _ in range(MAX_DECISIONS * len(self.fight.tokens)):
            if len(self._standing()) < 2 and not self.fight.agenda:
                break
            if (turn := self.tactics.turn(self.fight)) != self.turn:
                self.turn = turn
                self._note_distance()
            if self.turn - first_turn >= MAX_TURNS or self.turn - self.last_progress > STALE_TURNS:
                break
            if not self._decide(whose_decision(self.tactics, self.fight)):
                break
        standing = self._standing()
        killed = [key for key, token in self.fight.tokens.items() if self.tactics.is_dead(token)]
        winner = standing.pop() if len(standing) == 1 else None
        turns = min(MAX_TURNS, max(1, self.turn - first_turn + 1))
        return Run(winner, turns, list(self.falls.values()), killed, self.played)

    def _note_distance(self) -> None:
        fighting = [each for each in self.fight.tokens.values() if self.tactics.is_fighting(each)]
        gaps = (a.steps_to(b) for a, b in combinations(fighting, 2) if a.side != b.side)
        if (gap := min(gaps, default=0)) < self.nearest:
            self.nearest, self.last_progress = gap, self.turn

    def _standing(self) -> set[str]:
        return {each.side for each in self.fight.tokens.values() if self.tactics.is_fighting(each)}

    def _decide(self, by: str | None) -> bool:
        """Plays the next decision. Says whether the fight can go on."""
        tactics, agenda = self.tactics, self.fight.agenda
        if not by:
            is_ruling = bool(agenda) and isinstance(agenda[0], PendingKnockback)
            return is_ruling and self._send(RuleOnKnockback(all=True))
        if self.fight.tokens[by].hidden and not agenda:  # the GM springs the ambush
            self._send(SetToken(by, hidden=False))
        # A command is refused if it meets something that its side did not know of.
        if self._follow(self._plan(by, stay=False)) or self._follow(self._plan(by, stay=True)):
            return True
        give_up = tactics.decline(by) if self.fight.agenda else tactics.end_turn(by)
        return self._send(give_up.command)

    def _plan(self, by: str, stay: bool) -> Plan:
        if self.fight.tokens[by].side in self.plain:
            return plain_plan(self.tactics, self.fight, by, self.survey)
        orders = self.orders.get(by, NO_ORDERS)
        return plan(self.tactics, self.fight, by, orders, self.survey, stay, self.find_character)

    def _follow(self, chosen: Plan) -> bool:
        """Sends a plan's commands for as long as its character can act. Says if none is refused."""
        for index, step in enumerate(chosen.steps):
            if not self._send(step.command, "" if index else chosen.reason):
                return self._stop_short(step)
            actor = self.fight.tokens[chosen.by]
            if not actor.conscious or whose_decision(self.tactics, self.fight) != chosen.by:
                break
        return True

    def _stop_short(self, step: Step) -> bool:
        """Ends a refused move in the hex before, as a player's ends when it meets somebody."""
        if len(step.path) < 3 or not isinstance(step.command, Action):
            return False
        return self._send(replace(step.command, to=step.path[-2]))

    def _send(self, command: Command, reason: str = "") -> bool:
        dice = _RecordedDice(self.chance)
        context: AnyContext = ActionContext(
            self.fight, dice, prompts=True, find_character=self.find_character
        )
        try:
            self.tactics.game.decide(context, command)
        except Refusal:
            return False
        before, self.fight = self.fight.tokens, context.fight
        self.played.append(Played(command, dice.faces, reason))
        for key, token in self.fight.tokens.items():
            if token is before.get(key):
                continue
            if (health := self.tactics.health(token)) < self.lowest.get(key, 1):
                self.lowest[key], self.last_progress = health, self.turn
        for key, token in () if self.fight.agenda else self.fight.tokens.items():
            if key not in self.falls and not token.conscious:  # once any knockback has ended
                self.falls[key] = Fall(key, token.at, token.altitude)
        return True
