"""The `Tactics` base class, through which the planner asks a game what its actions are worth."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.engine.action_context import ActionContext, AnyContext, F
from hexfall_rules.engine.autopilot.plans import Choice, Orders, Step
from hexfall_rules.engine.commands import Command
from hexfall_rules.engine.estimates import Estimate
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import T, Token
from hexfall_rules.engine.view_helpers import BADLY_HURT, public_fields

if TYPE_CHECKING:  # a game holds its tactics, so it imports this module
    from hexfall_rules.engine.game import Game

ThreatenedArea = Callable[[], Sequence[Hex]]
"""Gives the hexes at which the waiting attack is aimed, as every seat is shown them."""

_HEALTH_LEFT = {"unhurt": 1, "hurt": (1 + BADLY_HURT) / 2, "badly hurt": BADLY_HURT / 2, "down": 0}


def apparent_health(token: Token, health_left: float) -> float:
    """Returns the share of health that the word on a token suggests to an onlooker."""
    return _HEALTH_LEFT[public_fields(token, health_left)["health"]]


class Shot(NamedTuple):
    """One way to use a power or a maneuver on one character, wherever the two may stand."""

    label: str
    command: Any
    """An attack command, whose `target` the planner fills in."""
    reach: int
    hits: Callable[[Hex, int, int], float]
    """Gives the mean number of hits, from the attacker's hex, the range and the cover."""
    worth: float
    """The score of one hit."""
    cost: float
    """The score that using it costs, whether it hits or misses."""
    allows_move: bool = True
    """Whether the attacker can move first."""
    least_range: int = 0
    area: int = 0
    """How many hexes its area extends, if it has one."""
    knockback: int = 0
    """The usual hexes of knockback from a hit."""
    needs_sight: bool = True
    is_round: bool = False
    """Whether its area extends the same way in every direction."""
    passes_barriers: bool = False
    caught: int = 1
    """The number of characters whose harm is counted in `worth`."""


class Allowance(NamedTuple):
    """How far a character can move now."""

    mode: str
    before_attack: int
    at_most: int
    climbing_cost: int = 0
    """What each hex of height costs a flyer. It is 0 for anyone else."""
    means: Hashable = ()
    """Whatever else decides where the character can go, such as the rates of other modes."""


class Sway(NamedTuple):
    """Another's power over a character's mind, for which the character spares that one's side."""

    by: str
    label: str
    turns: bool
    """Whether the character also fights for that side."""


class Tactics(ABC, Generic[F, T]):
    usual_move: ClassVar[int]
    """The hexes that a foe is assumed to cover and still attack."""

    def __init__(self, game: "Game[F, T]") -> None:
        self.game = game
        self._handlers = game.handlers()

    def attempt(self, context: AnyContext, command: Command) -> bool:
        """Applies a command that is not an attack, if the rules allow it. Says whether they did."""
        before = context.fight
        try:
            self._handlers[type(command)](context, command)
        except Refusal:
            context.fight = before
            return False
        return True

    @abstractmethod
    def is_in_combat(self, fight: F) -> bool: ...

    @abstractmethod
    def turn(self, fight: F) -> int:
        """Returns the number of the Turn, or 0 outside combat."""

    @abstractmethod
    def acting(self, fight: F) -> str | None: ...

    @abstractmethod
    def asked(self, fight: F) -> str | None:
        """Returns the character whose answer the fight waits for."""

    def may_decide(self, fight: F, token: T) -> bool:
        """Whether a character can answer the waiting prompt, or else can act now."""
        return token.id == (self.asked(fight) if fight.agenda else self.acting(fight))

    @abstractmethod
    def health(self, token: T) -> float:
        """Returns the share that is left of what keeps a character conscious."""

    def is_fighting(self, token: T) -> bool:
        return bool(token.side) and token.conscious

    @abstractmethod
    def is_dead(self, token: T) -> bool: ...

    @abstractmethod
    def stand_ins(self, side: Sequence[T], others: Iterable[T]) -> Iterator[T]:
        """Yields each of the others as a side pictures them: as they look, and as its own equal."""

    def sway(self, token: T) -> Sway | None:
        return None

    @abstractmethod
    def prepare(self, context: ActionContext[F, T, Any], by: str) -> Iterator[Step]:
        """Applies and yields what comes before moving or attacking, such as getting up."""

    def switches(self, fight: F, actor: T) -> Iterator[Step]:
        """Yields the switching on of each power that the character can keep on."""
        return iter(())

    @abstractmethod
    def shots(self, context: ActionContext[F, T, Any], actor: T, target: T) -> Sequence[Shot]:
        """Returns the best few ways to harm a foe or to help a friend."""

    @abstractmethod
    def first_attack(self, context: ActionContext[F, T, Any], actor: T, target: T) -> Shot | None:
        """Returns the first attack on the character's menu that can be used."""

    @abstractmethod
    def estimate(self, context: ActionContext[F, T, Any], attack: Any) -> Estimate:
        """Returns the odds of an attack, or raises a `Refusal` if it cannot be made now."""

    def at_thing(self, attack: Any, thing: str) -> Any:
        """Returns a shot's command as an attack on a wall, a floor or an object."""
        return replace(attack, target=thing)

    @abstractmethod
    def other_choices(
        self, context: ActionContext[F, T, Any], actor: T, foes: Sequence[T]
    ) -> Iterator[Choice]:
        """Yields the ways to spend a turn without moving or taking a shot, such as resting."""

    @abstractmethod
    def allowance(self, context: ActionContext[F, T, Any], actor: T) -> Allowance: ...

    @abstractmethod
    def mover(self, context: ActionContext[F, T, Any], actor: T, mode: Any, height: float) -> Mover:
        """Returns the path finder for a mode of movement."""

    @abstractmethod
    def move(
        self, actor: T, allowance: Allowance, to: Hex, altitude: float, hexes: int
    ) -> Step: ...

    def other_moves(self, actor: T, to: Hex, altitude: float) -> Iterator[Step]:
        """Yields a move by each further mode, for where the usual one finds no way."""
        return iter(())

    @abstractmethod
    def get_up(self, context: ActionContext[F, T, Any], by: str) -> Iterator[Step]:
        """Applies and yields the commands with which a fallen character gets up."""

    @abstractmethod
    def break_free(self, context: ActionContext[F, T, Any], actor: T) -> Step | None:
        """Returns a held character's attempt to get free."""

    @abstractmethod
    def finish(
        self, context: ActionContext[F, T, Any], actor: T, foes: Sequence[T], orders: Orders
    ) -> Sequence[Step]:
        """Returns the best way to end a turn that has no attack."""

    @abstractmethod
    def end_turn(self, by: str) -> Step: ...

    @abstractmethod
    def answer(
        self, context: ActionContext[F, T, Any], actor: T, orders: Orders, area: ThreatenedArea
    ) -> Step | None:
        """Returns the answer to the waiting prompt, or None if the character should act instead."""

    @abstractmethod
    def decline(self, by: str) -> Step:
        """Returns the default answer to any prompt."""

    @abstractmethod
    def can_hurt(self, fight: F, actor: T, target: T) -> dict[str, bool]:
        """Returns, for each damaging attack by name, whether it gets past the real defenses."""

    @abstractmethod
    def powers(self, token: T) -> dict[str, str]:
        """Returns the name of each power that takes a command to use, by id."""


AnyTactics = Tactics[Any, Any]
