"""A character in play: the sheet and the current state."""

from typing import Literal, TypedDict, Unpack

from msgspec.structs import replace

from hexfall_rules.board.hexes import ORIGIN, Hex
from hexfall_rules.engine.events import Reason
from hexfall_rules.engine.fight import Token
from hexfall_rules.openhero.conditions import Condition, DerivedCondition, GmCondition
from hexfall_rules.openhero.sheet import OpenSheet
from hexfall_rules.values import Value

StandingOrder = Literal["ask", "always", "never"]
Vital = Literal["hp", "pr", "ar"]
VITALS: tuple[Vital, ...] = ("hp", "pr", "ar")

# With a move of 0, a foe with a secret sheet never blocks a previewed escape from melee.
_GENERIC_SHEETS = {flying: OpenSheet(move=0, flight=int(flying)) for flying in (False, True)}


class Sniping(Value, frozen=True):
    target: str
    bonus: int = 0


class CombatState(Value, frozen=True):
    hp: int
    pr: int
    ar: int
    states: tuple[GmCondition, ...] = ()
    ticks: tuple[int, ...] = ()
    """The counts left to them this Turn, the one being played included."""
    ticks_this_turn: int = 0
    tick_used: bool = False
    """Whether the character has moved or acted on this TICK."""
    moved: int = 0
    displacement: Hex = ORIGIN
    """The character's velocity: the distance since the first TICK of their latest Turn."""
    melee: str | None = None
    """The target of their last action, if that was a melee attack."""
    allows_escape_of: tuple[str, ...] = ()
    held_by: str | None = None
    sniping: Sniping | None = None
    weaknesses: dict[str, int] = {}
    """The GM's bonus to hit each foe whose weakness they know."""
    turns_rested: int = 0
    minutes_to_live: int | None = None
    minutes_of_care: int = 0
    shortfall: dict[Vital, int] = {}
    """How far below 0 a sheet edit would have taken HP, PR or AR. Raising it again repays this."""
    was_unconscious: bool = False
    """Whether the character was UNCONSCIOUS when a sheet edit took their last HP."""
    turns: StandingOrder = "ask"
    rolls_with: StandingOrder = "ask"


class CombatStateChanges(TypedDict, total=False):
    """The fields of `CombatState`, as the keywords of `with_now`."""

    hp: int
    pr: int
    ar: int
    states: tuple[GmCondition, ...]
    ticks: tuple[int, ...]
    ticks_this_turn: int
    tick_used: bool
    moved: int
    displacement: Hex
    melee: str | None
    allows_escape_of: tuple[str, ...]
    held_by: str | None
    sniping: Sniping | None
    weaknesses: dict[str, int]
    turns_rested: int
    minutes_to_live: int | None
    minutes_of_care: int
    shortfall: dict[Vital, int]
    was_unconscious: bool
    turns: StandingOrder
    rolls_with: StandingOrder


class Character(Token, frozen=True, kw_only=True):
    sheet: OpenSheet
    now: CombatState

    def vital(self, name: Vital) -> int:
        """Returns the current HP, PR or AR."""
        return {"hp": self.now.hp, "pr": self.now.pr, "ar": self.now.ar}[name]

    def maximum(self, name: Vital) -> int:
        """Returns the sheet's HP, PR or AR."""
        return {"hp": self.sheet.hp, "pr": self.sheet.pr, "ar": self.sheet.ar}[name]

    def has(self, condition: GmCondition) -> bool:
        return condition in self.now.states

    def with_now(self, **changes: Unpack[CombatStateChanges]) -> "Character":
        return replace(self, now=replace(self.now, **changes))

    def with_condition(self, *conditions: GmCondition) -> "Character":
        return self.with_now(states=tuple(sorted({*self.now.states, *conditions})))

    def without_condition(self, *conditions: GmCondition) -> "Character":
        kept = (each for each in self.now.states if each not in conditions)
        return self.with_now(states=tuple(kept))

    def private(self, text: str, faces: tuple[int, ...] = ()) -> Reason:
        """Returns a line of arithmetic that only those who know this sheet may read."""
        return Reason((text,), faces, (self.named,))

    @property
    def worst_condition(self) -> DerivedCondition | None:
        """The worst of the conditions that follow from HP and PR."""
        if self.has("dead"):
            return None
        if self.now.hp:
            return None if self.now.pr else "fatigued"
        return "incapacitated" if self.now.pr else "dying"

    @property
    def conditions(self) -> tuple[Condition, ...]:
        worst = self.worst_condition
        return (worst, *self.now.states) if worst else self.now.states

    @property
    def prone(self) -> bool:
        return self.has("prone")

    @property
    def conscious(self) -> bool:
        return self.now.hp > 0 and not (self.has("unconscious") or self.has("dead"))

    @property
    def flying(self) -> bool:
        return self.is_aloft and self.sheet.flight > 0 and self.conscious

    @property
    def sturdiness(self) -> None:
        return None

    @property
    def sighted(self) -> bool:
        return not self.has("blind")

    @property
    def invisible(self) -> bool:
        return self.has("invisible")

    @property
    def sees_in_dark(self) -> bool:
        return self.sheet.infrared or self.sheet.ultraviolet

    def notices(self, other: "Character") -> bool:
        is_found = not other.invisible or other.has("located") or self.sheet.sees_invisible
        return is_found and (self.sighted or self.steps_to(other) <= 1)

    @property
    def alert(self) -> bool:
        return self.conscious and not (self.has("blind") or self.has("oblivious"))

    @property
    def without_secrets(self) -> "Character":
        """Returns an ordinary adult in the same visible state, to stand in for a secret sheet."""
        sheet, now = _GENERIC_SHEETS[self.flying], self.now
        hp, pr = sheet.hp if now.hp else 0, sheet.pr if now.pr else 0
        visible = CombatState(
            hp,
            pr,
            0,
            now.states,
            displacement=now.displacement,
            melee=now.melee,
            held_by=now.held_by,
        )
        return replace(
            self, sheet=sheet, now=replace(visible, allows_escape_of=now.allows_escape_of)
        )
