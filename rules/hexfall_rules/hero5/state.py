"""The state of a HERO fight."""

from typing import Literal

from msgspec.structs import replace

from hexfall_rules.hero5.commands import Attack
from hexfall_rules.hero5.rounding import in_favour
from hexfall_rules.hero5.sheet import Sheet
from hexfall_rules.play.fight import Fight, Task, Throw, Token
from hexfall_rules.play.scene import Scene
from hexfall_rules.values import Value

DODGE_BONUS = 3
HALF_DCV = ("prone", "stunned", "recovering")
UNTIL_NEXT_PHASE = ("dodging", "recovering", "bracing")


class Options(Value, frozen=True):
    """The house rules."""

    knockback: Literal["full", "knockdown", "off"] = "full"


class Spent(Value, frozen=True):
    """What has gone of the present Phase."""

    halves: int = 0
    """Those not spent on moving."""
    moved: dict[str, int] = {}


class Now(Value, frozen=True):
    """What changes in a fight. A moment is a count of Segments since the clock began."""

    stun: int
    body: int
    end: int
    states: tuple[str, ...] = ()
    """The conditions that do not follow from STUN and BODY."""
    spent: Spent = Spent()
    acted_at: int | None = None
    hurt_at: int | None = None
    out_at: int | None = None
    recovery: tuple[int, int] = (0, 0)
    """The STUN and END of this Segment's Recovery, which damage would undo."""


class Character(Token, frozen=True, kw_only=True):
    sheet: Sheet
    now: Now

    def has(self, state: str) -> bool:
        return state in self.now.states

    def with_now(self, **changes: object) -> "Character":
        return replace(self, now=replace(self.now, **changes))

    def given(self, *states: str) -> "Character":
        return self.with_now(states=tuple(sorted({*self.now.states, *states})))

    def without(self, *states: str) -> "Character":
        return self.with_now(states=tuple(s for s in self.now.states if s not in states))

    @property
    def prone(self) -> bool:
        return self.has("prone")

    @property
    def flying(self) -> bool:
        return self.sheet.flight > 0 and self.altitude > 0

    @property
    def knocked_out(self) -> bool:
        return self.now.stun <= 0

    @property
    def dead(self) -> bool:
        return self.now.body <= -self.sheet.body

    @property
    def dying(self) -> bool:
        return self.now.body <= 0 and not self.dead

    @property
    def conscious(self) -> bool:
        return not (self.knocked_out or self.dead)

    @property
    def sturdiness(self) -> int:
        return max(0, self.sheet.pd + self.now.body)

    @property
    def conditions(self) -> tuple[str, ...]:
        following = ("knocked_out", "dying", "dead")
        return (*self.now.states, *(name for name in following if getattr(self, name)))

    @property
    def dcv(self) -> int:
        """Every modifier is added first, and the sum is halved once."""
        if not self.conscious:
            return 0
        dcv = self.sheet.cv + DODGE_BONUS * self.has("dodging")
        return in_favour(dcv, 2) if any(map(self.has, HALF_DCV)) else dcv


class Clock(Value, frozen=True):
    turn: int
    segment: int
    acting: str | None = None
    queue: tuple[str, ...] = ()
    """Who is still to have a Phase in this Segment, in order."""

    @property
    def moment(self) -> int:
        return 12 * self.turn + self.segment


class OfferAbort(Task, frozen=True, tag="abort"):
    attacker: str
    target: str


class Strike(Task, frozen=True, tag="strike"):
    attack: Attack


class Hurl(Throw, frozen=True, tag="ruling"):
    was_out: bool = False
    """The target was knocked out before the attack, and so takes double STUN."""


class EndPhase(Task, frozen=True, tag="end_phase"):
    by: str


class HeroFight(Fight[Character], frozen=True, kw_only=True):
    options: Options = Options()
    clock: Clock | None = None
    agenda: tuple[OfferAbort | Strike | Hurl | EndPhase, ...] = ()

    @property
    def moment(self) -> int | None:
        return self.clock.moment if self.clock else None

    def is_now(self, moment: int | None) -> bool:
        return moment is not None and moment == self.moment


HeroScene = Scene[HeroFight, Character]
