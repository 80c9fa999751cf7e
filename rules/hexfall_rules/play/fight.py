"""The state of a fight. Each game adds its own sheet and clock to these."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta

from hexfall_rules.board.board import Board, Body, Crowd
from hexfall_rules.board.hexes import Hex
from hexfall_rules.play.events import Name
from hexfall_rules.values import Colour, Facing, Id, Label, Length, Value

MOST_TOKENS = 2000

Toward = Hex | Literal["up", "down"]


class Piece(Value, frozen=True, kw_only=True):
    """What anyone who can see a token may know of it."""

    id: Id
    name: Label = ""
    at: Hex
    facing: Facing = 0
    altitude: Length = 0
    owner: Id | None = None
    side: Label = ""
    hidden: bool = False
    revealed: bool = False
    """The GM has shown its sheet to the players."""
    colour: Colour | None = None
    icon: Label = ""
    about: Label = ""
    portrait: Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?\Z")] = ""


class Token(Piece, frozen=True, kw_only=True):
    # Play can pass the limits on input, and whatever is stored must load again.
    altitude: float = 0
    copy_of: str | None = None
    """The roster's id for its character, if that is not its own id."""
    revision: int = 0
    """Which of the roster's revisions of the character it wears."""

    @property
    def prone(self) -> bool:
        raise NotImplementedError

    @property
    def flying(self) -> bool:
        raise NotImplementedError

    @property
    def conscious(self) -> bool:
        raise NotImplementedError

    @property
    def sturdiness(self) -> int | None:
        """The most that a collision with this character can be, if the game has a limit."""
        raise NotImplementedError

    @property
    def figure(self) -> Body:
        return Body(self.id, self.at, self.altitude, self.prone, self.side)

    @property
    def named(self) -> Name:
        return Name(self.id, self.name, (self.owner or "") if self.hidden else None)


class Task(Value, frozen=True, tag_field="task"):
    """Something that is still to do in an action. A task may wait for someone's answer."""

    def lets_act(self, token: Token) -> bool:
        """Whether this token may take actions while the task waits."""
        return False


class Throw(Task, frozen=True, tag="throw"):
    """A knockback whose distance is known, and whose flight is yet to be flown."""

    target: Id
    hexes: int
    toward: Toward
    skip: tuple[str, ...] = ()
    toughness: dict[str, int] = {}


T = TypeVar("T", bound=Token)


class Fight(Value, Generic[T], frozen=True, kw_only=True):
    board: Board
    tokens: dict[str, T]
    options: Value = Value()
    """The house rules."""
    agenda: tuple[Task, ...] = ()
    """The rest of an action that is waiting. Its first task is the one that waits."""
    desk_dice: dict[str, tuple[int, ...]] = {}
    """Faces that the GM typed in for the waiting action."""

    def crowd(self) -> Crowd:
        """Who is in a hex. Few hexes are ever asked about, so it works each out on demand."""
        tokens = list(self.tokens.values())
        taken = {token.at for token in tokens}
        return lambda cell: [t.figure for t in tokens if t.at == cell] if cell in taken else []
