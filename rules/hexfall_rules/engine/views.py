"""What a browser is told about a fight, in shapes that suit every game."""

from typing import Any, Literal

from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.engine.fight import PendingKnockback, PublicToken
from hexfall_rules.values import Value


class TokenView(PublicToken, frozen=True, kw_only=True):
    conditions: tuple[str, ...]
    health: Literal["unhurt", "hurt", "badly hurt", "down"]
    pending: tuple[str, ...] = ()
    """What it holds or has in train, for the order of play."""
    zone: tuple[Hex, ...] = ()
    """The hexes that it threatens."""


class Arc(Value, frozen=True):
    """To either side of a token's facing, from where the arc before it ends."""

    label: str
    ends: str | None
    """The house rule that gives its edge, in degrees. The last arc has none."""


class ClockView(Value, frozen=True, kw_only=True):
    turn: int
    acting: str | None
    """None while it is nobody that this seat can see."""


class Choice(Value, frozen=True):
    value: Any
    label: str


class Field(Value, frozen=True):
    """A part of a command that its sender may set: from a list, or of its value's own type."""

    key: str
    label: str
    value: Any
    choices: tuple[Choice, ...] = ()
    least: int | None = None


class Pick(Value, frozen=True):
    """A part of a command that is clicked on the map."""

    key: str
    label: str
    kind: Literal["hex", "point", "token"]
    many: bool = False
    among: tuple[Hex, ...] = ()
    """The hexes to shade, if only some will do."""


class ActionOption(Value, frozen=True):
    """A button: a command, and what it still needs from its sender."""

    label: str
    command: dict[str, Any]
    detail: str = ""
    targets: Literal["thing", "hex"] | None = None
    """For an attack: what it is pointed at."""
    why_not: str | None = None
    menu: str = ""
    """The heading that it is found under. With none, it is always in view."""
    ends_turn: bool = False
    """It keeps its place at the end of the row, however many come before it."""
    fields: tuple[Field, ...] = ()
    picks: tuple[Pick, ...] = ()
    takes_the_blow: bool = False
    """It answers a prompt by letting the attack come as it is."""


class Waiting(Value, frozen=True):
    """What the table is waiting for."""

    text: str
    token: str | None = None
    choices: tuple[ActionOption, ...] = ()
    """Only for a seat that may answer."""
    may_act: tuple[str, ...] = ()
    """The tokens that may take actions meanwhile."""
    throw: PendingKnockback | None = None
    """Only for the GM."""
    more_throws: int = 0
    area: tuple[Hex, ...] = ()
    """Where the attack that is waiting is aimed."""
    hint: str = ""
    """What the choices mean, for somebody new to the game."""
    is_ruling: bool = False
    """The GM must answer, and not whoever plays the token."""


class MovementRange(Value, frozen=True):
    """One way to move, and the hexes that it reaches."""

    mode: str
    label: str
    airborne: bool
    near: tuple[Hex, ...]
    far: tuple[Hex, ...]
    legend: tuple[str, str]


class ActionMenu(Value, frozen=True):
    offers: tuple[ActionOption, ...]
    travel: tuple[MovementRange, ...]
    cannot_move: str | None
    move_fields: tuple[Field, ...]


class FoePreview(Value, frozen=True):
    """A foe as seen from the end of a move."""

    target: str
    range: int
    cover: int
    own_cover: int


class MovePreview(Value, frozen=True):
    path: tuple[Hex, ...]
    hexes: int
    altitude: float
    note: str
    why_not: str | None
    outlooks: tuple[FoePreview, ...]


class CollisionPreview(Value, frozen=True):
    id: str
    name: str
    point: Point
    toughness: int | None
    through: bool
    damage: str


class TrajectoryPreview(Value, frozen=True):
    path: tuple[Hex, ...]
    collisions: tuple[CollisionPreview, ...]
    ending: str


class Landing(Value, frozen=True):
    at: Hex
    chance: float


class Hazard(Value, frozen=True):
    id: str
    text: str
    point: Point
    chance: float


class LandingOdds(Value, frozen=True):
    """Where a hit may send its target. The landings, its own hex among them, sum to 1."""

    landings: tuple[Landing, ...]
    hazards: tuple[Hazard, ...]


class Term(Value, frozen=True):
    label: str
    value: str


class AttackPreview(Value, frozen=True, kw_only=True):
    """What pointing at a target shows."""

    title: str
    start: Point
    end: Point
    range: int
    cover: int
    givers: tuple[Term, ...]
    terms: tuple[Term, ...] = ()
    """Each modifier, by name."""
    to_hit: str = ""
    chances: tuple[Term, ...] = ()
    """Given a hit."""
    ladder: tuple[Term, ...] = ()
    """Against a secret sheet: the chance to hit each defense value."""
    note: str = ""
    fan: LandingOdds | None = None
    area: tuple[Hex, ...] = ()
    caught: tuple[str, ...] = ()
    run: tuple[Hex, ...] = ()
    """The attacker's own path, in an attack on the move."""
    fields: tuple[Field, ...] = ()
    pick: Pick | None = None
    """What further clicks on the map add to the attack."""
    why_not: str | None = None
