"""The views of a fight that are sent to a browser, in types that suit every game."""

from typing import Any, Literal

from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.engine.fight import PendingKnockback, PublicToken
from hexfall_rules.values import Value


class TokenView(PublicToken, frozen=True, kw_only=True):
    conditions: tuple[str, ...]
    health: Literal["unhurt", "hurt", "badly hurt", "down"]
    pending: tuple[str, ...] = ()
    """Its held or delayed actions, shown in the order of play."""
    zone: tuple[Hex, ...] = ()
    """The hexes that it threatens."""
    effects: tuple["EffectView", ...] = ()
    shines: int = 0
    """The radius that it lights now, by what it carries or by a power."""
    on_floor: bool = False
    """Whether it stands on a floor, which a seat that sees it may not have seen."""


class ZoneView(Value, frozen=True):
    """An area that is marked on the map, such as Darkness. A radius of 1 is one hex."""

    kind: Literal["dark", "field", "trace"]
    label: str
    centre: Hex
    radius: int
    height: float
    """That of the ground or the floor under its centre."""


class Arc(Value, frozen=True):
    """An arc on both sides of a token's facing. It starts where the previous arc ends."""

    label: str
    ends: str | None
    """The house rule that gives its edge, in degrees. The last arc has none."""


class ClockView(Value, frozen=True, kw_only=True):
    turn: int
    acting: str | None
    """The acting token, or None if this seat cannot see who is acting."""


class Choice(Value, frozen=True):
    value: Any
    label: str


class Field(Value, frozen=True):
    """A command's field that its sender may set, by choosing from a list or entering a value."""

    key: str
    label: str
    value: Any
    choices: tuple[Choice, ...] = ()
    least: int | None = None
    is_distance: bool = False
    """The value is in hexes, and the page shows it in the game's unit."""


class Pick(Value, frozen=True):
    """A command's field that its sender sets by clicking on the map."""

    key: str
    label: str
    kind: Literal["hex", "point", "token"]
    many: bool = False
    among: tuple[Hex, ...] = ()
    """The hexes to shade, if only some are allowed."""


class ActionOption(Value, frozen=True):
    """A button in the action menu: a command, and the input that it still needs."""

    label: str
    command: dict[str, Any]
    detail: str = ""
    targets: Literal["thing", "hex"] | None = None
    """For an attack, the kind of target that it needs."""
    why_not: str | None = None
    menu: str = ""
    """The menu that it is listed under. If empty, the button is always visible."""
    ends_turn: bool = False
    """Whether it ends the turn. Such a button always stays at the end of the row."""
    fields: tuple[Field, ...] = ()
    picks: tuple[Pick, ...] = ()
    takes_the_blow: bool = False
    """Whether it answers a prompt by accepting the attack."""
    key: str = ""
    """Names the power or the maneuver that it uses, for the sheet and for pinning."""
    is_main: bool = False
    """Whether it is in the dock, in spite of its `menu`, until its player unpins it."""
    is_helpful: bool = False
    """Whether it is aimed at friends, and so is never the default against a foe."""


class EffectView(Value, frozen=True):
    """An effect that is in force on a token."""

    label: str
    detail: str = ""
    offers: tuple[ActionOption, ...] = ()
    """What the GM can do about it. The page names the token as their `target`."""
    is_usual: bool = False
    """It is how the character always is, as with armor, and so earns no badge on the token."""


class Waiting(Value, frozen=True):
    """What the table is waiting for."""

    text: str
    token: str | None = None
    choices: tuple[ActionOption, ...] = ()
    """The possible answers, sent only to a seat that may answer."""
    may_act: tuple[str, ...] = ()
    """The tokens that may take actions meanwhile."""
    throw: PendingKnockback | None = None
    """The waiting knockback, sent only to the GM."""
    more_throws: int = 0
    area: tuple[Hex, ...] = ()
    """Where the attack that is waiting is aimed."""
    hint: str = ""
    """What the choices mean, for somebody new to the game."""
    is_ruling: bool = False
    """The GM must answer, and not whoever plays the token."""
    asked: tuple[str, ...] = ()
    """Under an area attack, the tokens in view that have yet to answer. `token` is one of them."""
    for_all: ActionOption | None = None
    """An answer for every asked token that has the same player as `token`, if there are several."""


class Answers(Value, frozen=True):
    """How one of the asked tokens can answer."""

    choices: tuple[ActionOption, ...]


class LevelRange(Value, frozen=True):
    """The hexes in reach at one height."""

    height: float
    """The height of the feet there, measured as a floor's elevation is."""
    near: tuple[Hex, ...]
    far: tuple[Hex, ...]


class MovementRange(Value, frozen=True, omit_defaults=True):
    """One mode of movement, and the hexes that it can reach."""

    mode: str
    label: str
    airborne: bool
    near: tuple[Hex, ...]
    far: tuple[Hex, ...]
    legend: tuple[str, str]
    levels: tuple[LevelRange, ...] = ()
    """On a map with storeys, the same hexes by height, lowest first."""


class ActionMenu(Value, frozen=True):
    offers: tuple[ActionOption, ...]
    travel: tuple[MovementRange, ...]
    cannot_move: str | None
    move_fields: tuple[Field, ...]
    in_view: tuple[str, ...] = ()
    """On a map with floors, the tokens at other heights to which the character has a line."""


class FoePreview(Value, frozen=True):
    """A foe's range and cover, as seen from the end of a move."""

    target: str
    range: int
    cover: int
    own_cover: int


class MovePreview(Value, frozen=True, omit_defaults=True):
    path: tuple[Hex, ...]
    hexes: int
    altitude: float
    note: str
    why_not: str | None
    outlooks: tuple[FoePreview, ...]
    heights: tuple[float, ...] = ()
    """On a map with storeys, the height of the feet in each hex of the path."""


class CollisionPreview(Value, frozen=True, omit_defaults=True):
    id: str
    name: str
    point: Point
    toughness: int | None
    through: bool
    damage: str
    height: float | None = None


class TrajectoryPreview(Value, frozen=True, omit_defaults=True):
    path: tuple[Hex, ...]
    collisions: tuple[CollisionPreview, ...]
    ending: str
    height: float | None = None
    """On a map with storeys, the height at which it comes to rest."""


class Landing(Value, frozen=True, omit_defaults=True):
    at: Hex
    chance: float
    height: float | None = None
    """On a map with storeys, the height at which it comes to rest. A hex may have several."""


class Hazard(Value, frozen=True):
    id: str
    text: str
    point: Point
    chance: float


class LandingOdds(Value, frozen=True):
    """Where a hit may knock its target. The chances, including that of not moving, sum to 1."""

    landings: tuple[Landing, ...]
    hazards: tuple[Hazard, ...]


class Term(Value, frozen=True, omit_defaults=True):
    label: str
    value: str
    more: tuple[str, ...] = ()
    """Further values, where the terms are the rows of a table."""


class AttackPreview(Value, frozen=True, kw_only=True):
    """The preview that is shown while pointing at a target."""

    title: str
    verb: str = "Attack"
    """The label of the button that confirms it."""
    start: Point
    end: Point
    range: int
    cover: int
    givers: tuple[Term, ...]
    terms: tuple[Term, ...] = ()
    """Each modifier, by name."""
    to_hit: str = ""
    chances: tuple[Term, ...] = ()
    """The chance of each outcome, given a hit."""
    ladder: tuple[Term, ...] = ()
    """Against a secret sheet: the chance to hit each defense value."""
    note: str = ""
    fan: LandingOdds | None = None
    area: tuple[Hex, ...] = ()
    caught: tuple[str, ...] = ()
    run: tuple[Hex, ...] = ()
    """The attacker's own path, in an attack on the move."""
    fields: tuple[Field, ...] = ()
    fields_in_view: int = 1
    """How many of the fields are shown before "More options"."""
    pick: Pick | None = None
    """What further clicks on the map add to the attack."""
    why_not: str | None = None
