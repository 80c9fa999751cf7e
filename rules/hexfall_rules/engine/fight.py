"""The state of a fight. Each game adds its own sheet and clock to these."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Generic, Literal, Self, TypedDict, TypeVar

from msgspec import Meta

from hexfall_rules.board.board import Board
from hexfall_rules.board.figures import Crowd, Figure
from hexfall_rules.board.hexes import ORIGIN, Hex, distance
from hexfall_rules.board.known import known_map
from hexfall_rules.board.light.light_sources import Source
from hexfall_rules.board.sight.cell_mask import CellMask
from hexfall_rules.board.sight.field_of_view import Screen
from hexfall_rules.engine.events import Name
from hexfall_rules.engine.visibility import lighting
from hexfall_rules.values import Colour, Count, Facing, Id, Label, Length, Value

MAX_TOKENS = 2000
EVERYONE = ""
"""The key for any seat that has no value of its own, in a mapping by seat."""

Size = Literal[1, 3, 5, 7]

Toward = Hex | Literal["up", "down"]
Support = Literal["ground", "floor", "object", "carrier", "flight"]


class PublicToken(Value, frozen=True, kw_only=True):
    """The fields of a token that anyone who can see it may know."""

    id: Id
    name: Label = ""
    at: Hex
    facing: Facing = 0
    altitude: Length = 0.0
    size: Size = 1
    """Hexes across."""
    owner: Id | None = None
    side: Label = ""
    """A bystander has none."""
    acts: bool = False
    """Whether it takes Phases even as a bystander."""
    hidden: bool = False
    revealed: bool = False
    """Whether the GM has shown its sheet to the players."""
    colour: Colour | None = None
    icon: Label = ""
    about: Label = ""
    portrait: Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?\Z")] = ""
    light: Count = 0
    """The radius of the light that it carries. With 0, it carries none."""
    light_on: bool = True


class Token(PublicToken, frozen=True, kw_only=True):
    # Unbounded, because play can exceed the input limits and stored state must load again.
    altitude: float = 0.0
    support: Support = "ground"
    """What last held it at its altitude. An altitude that the GM set counts as ground."""
    copy_of: str | None = None
    """The roster's id for its character, if that is not its own id."""
    revision: int = 0
    """The revision of its roster entry that this token was last updated to."""

    @property
    def prone(self) -> bool:
        raise NotImplementedError

    @property
    def is_aloft(self) -> bool:
        """Whether its feet are on neither the ground nor a floor."""
        return self.altitude > 0 and self.support != "floor"

    @property
    def flying(self) -> bool:
        raise NotImplementedError

    @property
    def stays_airborne(self) -> bool:
        """Whether its own flight holds it up. The helpless cannot start to fly when dropped."""
        return self.flying and (not self.helpless or self.support in ("ground", "flight"))

    @property
    def clings(self) -> bool:
        """Whether a wall or a cliff beside it holds it up."""
        return False

    @property
    def helpless(self) -> bool:
        return not self.conscious

    @property
    def conscious(self) -> bool:
        raise NotImplementedError

    @property
    def stands_by(self) -> bool:
        """Whether it is a bystander who takes no Phases."""
        return not (self.side or self.acts)

    def is_foe_of(self, other: "Token") -> bool:
        """A bystander is nobody's foe."""
        return bool(self.side and other.side) and self.side != other.side

    @property
    def sighted(self) -> bool:
        raise NotImplementedError

    @property
    def invisible(self) -> bool:
        raise NotImplementedError

    @property
    def shines(self) -> int:
        """The radius that it lights now, or 0."""
        return self.light if self.light_on else 0

    @property
    def sees_in_dark(self) -> bool:
        """Whether it has a sense that shows it the ground without light."""
        raise NotImplementedError

    @property
    def tracked_by(self) -> Sequence[str]:
        """The tokens that know where this one is, whatever lies between."""
        return ()

    def steps_to(self, other: "Token") -> int:
        """Returns the number of steps between the two tokens' nearest hexes."""
        return max(0, self.at.steps_to(other.at) - self.size // 2 - other.size // 2)

    def distance_to(self, other: "Token", board: Board) -> int:
        """Returns the distance between the two tokens' nearest parts, height included."""
        below, above = sorted((self.figure, other.figure), key=lambda each: each.feet(board))
        gap = max(0, above.feet(board) - below.top(board) + 1)
        return distance(ORIGIN, Hex(self.steps_to(other), 0), gap)

    @property
    def sturdiness(self) -> int | None:
        """The maximum strength of a collision with this character, if the game sets one."""
        raise NotImplementedError

    @property
    def natural_size(self) -> Size:
        """Its size without any power that changes that."""
        return self.size

    @property
    def figure(self) -> Figure:
        return Figure(self.id, self.at, self.altitude, self.prone, self.side, self.size)

    @property
    def named(self) -> Name:
        return Name(self.id, self.name, (self.owner or "") if self.hidden else None)


class TokenChanges(TypedDict, total=False):
    """The fields of `Token`, as the keywords of `ActionContext.put`.

    The id never changes, and only `relocate` changes the hex and the altitude.
    """

    name: str
    facing: int
    size: Size
    owner: str | None
    side: str
    acts: bool
    hidden: bool
    revealed: bool
    colour: str | None
    icon: str
    about: str
    portrait: str
    light: int
    light_on: bool
    support: Support
    copy_of: str | None
    revision: int


class Task(Value, frozen=True, tag_field="task"):
    """A remaining step of an action. A task may wait for someone's answer."""

    separates_actions: ClassVar[bool] = False
    """Whether the tasks after it belong to another action than those before it."""

    def lets_act(self, token: Token) -> bool:
        """Whether this token may take actions while the task waits."""
        return False


class PendingKnockback(Task, frozen=True, tag="throw"):
    """A knockback whose distance is known, but which has not been resolved yet."""

    target: Id
    hexes: int
    toward: Toward
    skip: tuple[str, ...] = ()
    toughness: dict[str, int] = {}


class FogMemory(Value, frozen=True):
    """What one seat knows of a fogged map."""

    board: Board
    """The map, with each thing as it was when last seen."""
    explored: CellMask = {}
    tokens: tuple[str, ...] = ()
    """The tokens that are in sight now."""
    eyes: tuple[str, ...] = ()
    """The tokens through which the seat sees."""
    outdated: tuple[str, ...] = ()
    """The walls and floors that the seat remembers, but that are no longer there."""


T = TypeVar("T", bound=Token)


class Fight(Value, Generic[T], frozen=True, kw_only=True, dict=True):
    exported_fields: ClassVar[tuple[str, ...]] = ()
    """The game's own fields that a scenario file keeps, under `exactly`."""

    board: Board
    tokens: dict[str, T]
    options: Value = Value()
    """The house rules."""
    agenda: tuple[Task, ...] = ()
    """The rest of an action that is waiting. Its first task is the one that waits."""
    manual_dice: dict[str, tuple[int, ...]] = {}
    """Faces that the GM typed in for the waiting action."""
    revealed: CellMask = {}
    """The area that the GM has revealed with the brush."""
    memories: dict[str, FogMemory] = {}
    """Each seat's memory. They are kept while the fog is off, in case it is turned on again."""
    lit_by_others: dict[str, bool] = {}
    """Only in a seat's copy for a query, which may lack lamps and walls: whether each token is lit
    where it stands by anything but a player's light."""

    @cached_property
    def invisible_tokens(self) -> list[T]:
        return [token for token in self.tokens.values() if token.invisible]

    @property
    def obscured_tokens(self) -> list[T]:
        """The tokens that a player's character may fail to notice, even with no wall between."""
        if not self.is_dark:
            return self.invisible_tokens
        lit = (token for token in self.invisible_tokens if token.id not in self.unlit)
        return [*lit, *map(self.tokens.__getitem__, self.unlit)]

    @property
    def is_dark(self) -> bool:
        return self.board.light == "dark"

    @cached_property
    def carried_lights(self) -> dict[str, Source]:
        """The light of each token that shines. One that the GM has hidden lights nothing."""
        carriers = (token for token in self.tokens.values() if token.shines and not token.hidden)
        return {token.id: lighting.carried_source(self.board, token) for token in carriers}

    @cached_property
    def unlit(self) -> frozenset[str]:
        """The tokens that stand in the dark."""
        return lighting.unlit(self)

    def needs_light(self, viewer: T) -> bool:
        """Whether the viewer sees only what is lit."""
        return self.is_dark and not viewer.sees_in_dark

    def may_notice_unlit(self, viewer: T) -> Collection[str]:
        """Returns at least those unlit tokens that the viewer notices, to save testing the rest."""
        return self.unlit

    def why_unseen(self, viewer: T, other: T) -> str:
        """Returns why the viewer cannot aim at the other by sight, cover aside, or ""."""
        raise NotImplementedError

    def has_the_turn(self, token: T) -> bool:
        """Whether a token may do something that takes no time. Out of combat, any may."""
        raise NotImplementedError

    @cached_property
    def in_sight_of(self) -> dict[str, CellMask]:
        """The answers of `seat_sight.in_sight` so far, by seat."""
        return {}

    @cached_property
    def undetected_by(self) -> dict[str, frozenset[str]]:
        """The answers of `invisibility.undetected` so far, by seat."""
        return {}

    @property
    def darkness(self) -> tuple[Value, ...]:
        """The areas that stop senses."""
        return ()

    def notices(self, viewer: T, other: T) -> bool:
        """Whether the viewer would know where the other is, if no cover were between them."""
        raise NotImplementedError

    def screens(self, viewer: T, at: Hex) -> tuple[Screen, ...]:
        """Returns the edges, other than walls, at which the viewer's sight from a hex ends."""
        return ()

    @cached_property
    def parties(self) -> dict[str, list[T]]:
        """The tokens of each seat that has any."""
        parties: dict[str, list[T]] = {}
        for token in self.tokens.values():
            if token.owner:
                parties.setdefault(token.owner, []).append(token)
        return parties

    def with_new_ids(self, ids: Mapping[str, str]) -> Self:
        """Returns the fight with the tokens' ids replaced in its `exported_fields`."""
        return self

    def memory_of(self, seat: str) -> FogMemory:
        own = self.memories.get(seat) if self.board.fog == "sight" else None
        return own or self.memories.get(EVERYONE) or FogMemory(known_map.blank_map(self.board))

    def crowd(self, without: Collection[str] = ()) -> Crowd:
        """Returns a lookup of who is in each hex, leaving out the tokens with these ids."""
        standing: dict[Hex, list[T]] = {}
        for token in self.tokens.values():
            for cell in token.figure.hexes if token.size > 1 else (token.at,):
                standing.setdefault(cell, []).append(token)

        def figures_in(cell: Hex) -> list[Figure]:
            if cell not in standing:
                return []
            return [each.figure for each in standing[cell] if each.id not in without]

        return figures_in


class FightChanges(TypedDict, Generic[T], total=False):
    """The fields of `Fight`, as the keywords of `ActionContext.update`."""

    board: Board
    tokens: dict[str, T]
    options: Value
    agenda: tuple[Task, ...]
    manual_dice: dict[str, tuple[int, ...]]
    revealed: CellMask
    memories: dict[str, FogMemory]
    lit_by_others: dict[str, bool]
