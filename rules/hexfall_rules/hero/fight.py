"""A HERO fight: its clock, and the tasks that an action can leave waiting."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.field_of_view import Screen
from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.fight import Fight, PendingKnockback, Task, Token
from hexfall_rules.hero.commands import Attack, DefenseFields, Move
from hexfall_rules.hero.dice_purposes import Purpose
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.maneuver_rules import Threat
from hexfall_rules.hero.options import Options, SixthOptions
from hexfall_rules.hero.results import HeroResult
from hexfall_rules.hero.senses import perception
from hexfall_rules.hero.senses.zones import Zone
from hexfall_rules.hero.state import Character
from hexfall_rules.values import Value

Reaction = Literal["dived", "stumbled", "rolls_with"]


class Clock(Value, frozen=True):
    turn: int
    segment: int
    acting: str | None = None
    queue: tuple[str, ...] = ()
    """Who is still to have a Phase in this Segment, in order."""

    @property
    def moment(self) -> int:
        return 12 * self.turn + self.segment

    @property
    def next_segment(self) -> int:
        return self.segment % 12 + 1


class Prompt(Task, frozen=True):
    """A task that may wait for an answer from one character's player."""

    by: str


class OfferAbort(Prompt, frozen=True, omit_defaults=True, tag="abort"):
    attacker: str
    against: Threat
    answer: DefenseFields | None = None
    """An abort that waits for its turn. It came with the attack, or as an early answer."""
    is_asked: bool = False
    """Whether it is one of an area's offers, which can be answered in any order."""
    answered_by: str | None = None
    """The seat that gave an early answer, or None for the GM."""


class OfferInterrupt(Prompt, frozen=True, tag="interrupt"):
    attacker: str


class OfferFollowUp(Prompt, frozen=True, tag="follow_up"):
    target: str


class HeldActionWindow(Prompt, frozen=True, tag="floor"):
    """A pause in the fight, in which held Phases can be used or the GM can rule."""

    separates_actions = True

    before: Literal["attack", "lapse", "haymaker", "improvised"]

    def lets_act(self, token: Token) -> bool:
        holds = isinstance(token, Character) and token.has("holding")
        return holds and (self.before in ("lapse", "haymaker") or token.id == self.by)


class AttackTask(Task, frozen=True, tag="strike"):
    attack: Attack
    forced: bool = False
    phase_already_spent: bool = False
    """Whether its Phase was spent earlier, as a Haymaker's is."""
    is_given_up: bool = False
    """The attacker was interrupted, and aborted."""
    reactions: dict[str, Reaction] = {}
    dived_from: dict[str, Hex] = {}
    altitudes_before_dive: dict[str, float] = {}


class LandHaymaker(Task, frozen=True, tag="haymaker"):
    separates_actions = True

    by: str


class FinishDelayedUse(Task, frozen=True, tag="delayed_use"):
    separates_actions = True

    by: str


class ContinueAttack(Task, frozen=True, tag="continue_attack"):
    separates_actions = True

    by: str
    power: str


class FireTrigger(Task, frozen=True, tag="fire_trigger"):
    separates_actions = True

    owner: str
    power: str
    victim: str | None


class RollAffliction(Task, frozen=True, tag="damage_over_time"):
    separates_actions = True

    target: str


class FinishMove(Task, frozen=True, tag="run_on"):
    """The rest of a Move By."""

    move: Move


class Rebound(Value, frozen=True):
    """A Move Through's roll. How much of it the attacker takes depends on the knockback."""

    by: str
    stun: int
    body: int


class KnockbackTask(PendingKnockback, frozen=True, tag="ruling"):
    was_knocked_out: bool = False
    """The target was knocked out before the attack, and so takes double STUN."""
    extra_inches: int = 0
    """The hexes of a throw beyond its impact."""
    is_a_throw: bool = False
    """Whether this is a throw after a Grab, whose damage Breakfall halves and does not avoid."""
    rebound: Rebound | None = None
    is_main_target: bool = True
    """Whether the attack's result is about this target, if there are several victims."""


class EndPhase(Task, frozen=True, tag="end_phase"):
    by: str


AnyTask = (
    OfferAbort
    | OfferInterrupt
    | OfferFollowUp
    | HeldActionWindow
    | AttackTask
    | LandHaymaker
    | FinishDelayedUse
    | ContinueAttack
    | FireTrigger
    | RollAffliction
    | FinishMove
    | KnockbackTask
    | EndPhase
)


class HeroFight(Fight[Character], frozen=True, kw_only=True):
    exported_fields = ("zones",)

    options: Options = Options()
    clock: Clock | None = None
    agenda: tuple[AnyTask, ...] = ()
    zones: tuple[Zone, ...] = ()

    @property
    def edition(self) -> Edition:
        return self.options.edition

    @property
    def moment(self) -> int | None:
        return self.clock.moment if self.clock else None

    def is_now(self, moment: int | None) -> bool:
        return moment is not None and moment == self.moment

    def with_new_ids(self, ids: Mapping[str, str]) -> "HeroFight":
        zones = (replace(zone, owner=ids[zone.owner]) for zone in self.zones if zone.owner in ids)
        return self.with_zones(tuple(zones))

    def with_zones(self, zones: tuple[Zone, ...]) -> "HeroFight":
        return replace(self, zones=zones)

    @cached_property
    def darkness(self) -> tuple[Zone, ...]:
        return tuple(zone for zone in self.zones if zone.blocks)

    @cached_property
    def obscured_tokens(self) -> list[Character]:
        blind = [each for each in self.tokens.values() if each.owner and each.blind]
        if blind or (self.zones and self.darkness):
            return list(self.tokens.values())
        return super().obscured_tokens

    @cached_property
    def _held_or_tracked(self) -> list[str]:
        return [key for key, each in self.tokens.items() if each.now.grip or each.now.mental_holds]

    def may_notice_unlit(self, viewer: Character) -> Collection[str]:
        if any(sense.targeting and not sense.needs_light for sense in viewer.senses):
            return self.unlit
        holder = (viewer.now.grip.by,) if viewer.now.grip else ()
        return (*viewer.now.sensed, *holder, *self._held_or_tracked)

    def why_unseen(self, viewer: Character, other: Character) -> str:
        return perception.why_unseen(self, viewer, other)

    def has_the_turn(self, token: Character) -> bool:
        return not self.clock or self.clock.acting == token.id or token.has("holding")

    def targets(self, viewer: Character, other: Character) -> bool:
        """Whether the viewer perceives the other with a targeting sense, cover aside."""
        return perception.perceived(self, viewer, other) == "targeting"

    def notices(self, viewer: Character, other: Character) -> bool:
        return perception.locates(self, viewer, other)

    def screens(self, viewer: Character, at: Hex) -> tuple[Screen, ...]:
        return perception.screens(self, viewer, at) if self.darkness else ()

    def held_by(self, grabber: str, power: str | None = None) -> Character | None:
        """Returns whoever a character holds with this Telekinesis, or else with their own STR."""
        grips = ((each, each.now.grip) for each in self.tokens.values())
        held = (each for each, grip in grips if grip and (grip.by, grip.power) == (grabber, power))
        return next(held, None)


class SixthFight(HeroFight, frozen=True, kw_only=True):
    options: SixthOptions = SixthOptions()


HeroContext = ActionContext[HeroFight, Character, HeroResult, Purpose]


def set_clock(context: HeroContext, clock: Clock | None) -> None:
    context.fight = replace(context.fight, clock=clock)
