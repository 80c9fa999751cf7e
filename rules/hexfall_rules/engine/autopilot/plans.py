"""What steers the autopilot, and the plan that it gives back."""

from typing import Literal, NamedTuple

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.commands import Command
from hexfall_rules.values import Value

Temperament = Literal["bold", "careful", "guarding", "fleeing"]


class Orders(Value, frozen=True):
    temperament: Temperament = "bold"
    target: str | None = None
    """A foe to attack before any other, or a friend to stay near."""


class Step(NamedTuple):
    """One command of a plan, with its words and what the map shows of it."""

    command: Command
    words: str = ""
    path: tuple[Hex, ...] = ()
    target: str | None = None
    hit: float | None = None
    knockback: tuple[Hex, ...] = ()


class Plan(NamedTuple):
    by: str
    steps: tuple[Step, ...]

    @property
    def reason(self) -> str:
        return ", ".join(step.words for step in self.steps if step.words)


class Choice(NamedTuple):
    """Some steps and their score. A score of 1 is worth as much as taking one foe out."""

    score: float
    steps: tuple[Step, ...]
