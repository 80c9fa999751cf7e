"""The working state of one command: the fight so far, the dice and the logged events."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, Literal, ParamSpec, Self, Unpack

from msgspec.structs import replace
from typing_extensions import TypeVar

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import Thing
from hexfall_rules.board.figures import Crowd
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.dice import Dice, P
from hexfall_rules.engine.events import Event, LogLine, Name, Part, Reason, Refusal, Secret, Tone
from hexfall_rules.engine.fight import Fight, FightChanges, T, Task, TokenChanges
from hexfall_rules.engine.results import Result
from hexfall_rules.engine.visibility.knowledge import EVERYTHING, OVERRULES, Knowledge

F = TypeVar("F", bound=Fight[Any])
R_co = TypeVar("R_co", bound=Result, covariant=True, default=Result)
Arguments = ParamSpec("Arguments")

Rulings = Literal["collisions", "always", "never"]
"""Which knockbacks wait for the GM: those that hit something or fall, all, or none."""


def _empty_result() -> Any:
    """Returns `{}`, which is a result in any game since every key is optional."""
    return {}


@dataclass
class ActionContext(Generic[F, T, R_co, P]):
    """The mutable state of one command. A refused command discards it, and so changes nothing.

    Its type parameters are the game's fight, token, result and purposes of dice.
    """

    fight: F
    dice: Dice[P]
    knowledge: Knowledge = EVERYTHING
    prompts: bool = False
    rulings: Rulings = "collisions"
    forced: bool = False
    """Whether the GM overrules whatever the rules forbid."""
    events: list[Event] = field(default_factory=list)
    result: R_co = field(default_factory=_empty_result)
    may_take_back: bool = False
    actor: Name | None = None
    """The character whose command it is."""
    find_character: Callable[[str, str | None], T | None] = lambda _name, _owner: None
    """Returns a new token for the roster's character of this name, if it has this owner."""

    @property
    def board(self) -> Board:
        return self.fight.board

    @property
    def tokens(self) -> dict[str, T]:
        return self.fight.tokens

    def token(self, token_id: str) -> T:
        """Returns a token that the seat named. A hidden one is refused as if it did not exist."""
        if token_id not in self.tokens or not self.knowledge.sees(token_id):
            raise Refusal(f'There is no token "{token_id}".')
        return self.tokens[token_id]

    def controlled(self, token_id: str) -> T:
        token = self.token(token_id)
        if not self.knowledge.controls(token):
            raise Refusal(token.named, " is not yours to command.")
        return token

    def thing(self, thing_id: str) -> Thing | None:
        return self.board.thing(thing_id)

    def known_thing(self, thing_id: str) -> Thing | None:
        """Returns a thing that the seat named, as the seat believes it to be."""
        return self.known_board.thing(thing_id)

    def on_map(self, cell: Hex) -> Hex:
        if cell not in self.board:
            raise Refusal(f"The hex [{cell.q}, {cell.r}] is off the map.")
        return cell

    @property
    def known_board(self) -> Board:
        """The map as the seat believes it to be."""
        return self.knowledge.board(self.fight.board)

    def known_crowd(self) -> Crowd:
        """Returns a lookup of those in each hex whom the seat can see."""
        return self.fight.crowd(without=self.knowledge.unseen)

    def known_fight(self) -> F:
        """Returns the fight without what the seat cannot see."""
        board = self.known_board
        if board is self.board and not self.knowledge.unseen:
            return self.fight
        unseen = self.knowledge.unseen
        tokens = {key: token for key, token in self.tokens.items() if key not in unseen}
        return replace(self.fight, board=board, tokens=tokens)

    def may_meet_unseen(self, mover: T, path: Sequence[Hex]) -> bool:
        """Whether a path that was planned on what the seat knows could meet something unseen."""
        unseen = (self.tokens[key] for key in self.knowledge.unseen if key in self.tokens)
        return self.knowledge.memory is not None or any(
            other.at.steps_to(path[0]) < len(path) + other.size + mover.size for other in unseen
        )

    def forbid(self, *rule: Part) -> None:
        """Refuses what a rule forbids. If the GM forced the command, logs the override instead."""
        if not self.forced:
            raise Refusal(*rule, can_force=True)
        # The empty secret adds no words. It records who acted, for seats that cannot see them.
        actor = [Secret((self.actor,), "")] if self.actor else []
        line = LogLine((OVERRULES, *rule, *actor), "gm")
        if line not in self.events:
            self.events.append(line)

    def scratch(self) -> Self:
        """Returns a copy on which a rule can be tried."""
        return dataclasses.replace(self, events=[], result=_empty_result())

    def trial(self) -> Self:
        """Returns a scratch copy that does not use up the real dice either."""
        trial = self.scratch()
        trial.dice = Dice(lambda _: 0)
        return trial

    def allows(
        self,
        rule: Callable[Concatenate[Self, Arguments], object],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> bool:
        return self.refusal_reason(rule, *args, **kwargs) is None

    def refusal_reason(
        self,
        rule: Callable[Concatenate[Self, Arguments], object],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> str | None:
        """Tries a rule on a copy, and returns why it was refused, or None if it is allowed."""
        trial = self.trial()
        trial.forced = False
        try:
            rule(trial, *args, **kwargs)
        except Refusal as refusal:
            return self.knowledge.text(refusal.parts)
        return None

    def update(self, **changes: Unpack[FightChanges[T]]) -> None:
        self.fight = replace(self.fight, **changes)

    def put(self, token: T, **changes: Unpack[TokenChanges]) -> T:
        if changes:
            token = replace(token, **changes)
        self.fight = replace(self.fight, tokens=self.fight.tokens | {token.id: token})
        return token

    def push_tasks(self, *tasks: Task) -> None:
        self.update(agenda=(*tasks, *self.fight.agenda))

    def log(self, *parts: Part, tone: Tone = "plain", why: Iterable[Reason] = ()) -> None:
        self.events.append(LogLine(parts, tone, tuple(why)))


AnyContext = ActionContext[Any, Any]
"""The context of any game, with only the shared keys of a result."""
