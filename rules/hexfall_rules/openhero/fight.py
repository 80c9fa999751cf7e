"""An OpenHero fight: its clock, and the tasks that an action can leave waiting."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.fight import Fight, PendingKnockback, Task
from hexfall_rules.engine.lights import UNLIT
from hexfall_rules.engine.visibility.lighting import is_lit
from hexfall_rules.openhero.commands import Attack
from hexfall_rules.openhero.dice_purposes import Purpose
from hexfall_rules.openhero.options import Options
from hexfall_rules.openhero.results import OpenResult
from hexfall_rules.openhero.sheet import OpenAttack
from hexfall_rules.openhero.state import Character
from hexfall_rules.values import Value

DamageCause = Literal["blow", "knockback", "fall"]


class Clock(Value, frozen=True):
    turn: int
    count: int = 0
    acting: str | None = None


class OfferTurn(Task, frozen=True, tag="turn"):
    by: str
    attacker: str


class AttackTask(Task, frozen=True, tag="strike"):
    attack: Attack
    weapon: OpenAttack


class CalculationStep(Value, frozen=True):
    """One step of a character's private arithmetic, kept until its log line is written."""

    text: str
    faces: tuple[int, ...] = ()


class DamageTask(Task, frozen=True, tag="roll_with"):
    """Damage that has got past the defenses. It may wait for the choice to roll with it."""

    by: str
    damage: int
    cause: DamageCause
    rolls_with: bool | None = None
    """None until it is chosen."""
    most_points: int | None = None
    to_the_head: bool = False
    reported_in: Literal["attack", "knockback"] | None = None
    sums: tuple[CalculationStep, ...] = ()


class KnockbackTask(PendingKnockback, frozen=True, tag="ruling"):
    rolls_with: bool | None = None


class AnnounceKnockback(Task, frozen=True, tag="knock"):
    """A knock-back that is announced after the blow's own damage is applied."""

    hurl: KnockbackTask
    flung: bool
    sums: str


class EndTick(Task, frozen=True, tag="end_tick"):
    by: str


class OpenFight(Fight[Character], frozen=True, kw_only=True):
    options: Options = Options()
    clock: Clock | None = None
    agenda: tuple[
        OfferTurn | AttackTask | DamageTask | AnnounceKnockback | KnockbackTask | EndTick, ...
    ] = ()

    def is_acting(self, character_id: str) -> bool:
        return self.clock is not None and self.clock.acting == character_id

    def notices(self, viewer: Character, other: Character) -> bool:
        if not self.is_too_dark(viewer, other):
            return viewer.notices(other)
        return viewer.id == other.now.held_by or other.id == viewer.now.held_by

    def is_too_dark(self, viewer: Character, other: Character) -> bool:
        """Whether the viewer lacks the light to see the other."""
        return self.needs_light(viewer) and viewer.id != other.id and not is_lit(self, other)

    def may_notice_unlit(self, viewer: Character) -> Collection[str]:
        if viewer.sees_in_dark:
            return self.unlit
        return [viewer.now.held_by or "", *(each.id for each in self.held_by(viewer.id))]

    def why_unseen(self, viewer: Character, other: Character) -> str:
        if other.invisible and not viewer.sheet.sees_invisible:
            return "invisible"
        return UNLIT if self.is_too_dark(viewer, other) else ""

    def has_the_turn(self, token: Character) -> bool:
        return not self.clock or self.is_acting(token.id)

    def held_by(self, holder: str) -> list[Character]:
        return [each for each in self.tokens.values() if each.now.held_by == holder]


OpenContext = ActionContext[OpenFight, Character, OpenResult, Purpose]


def set_clock(context: OpenContext, clock: Clock | None) -> None:
    context.fight = replace(context.fight, clock=clock)
