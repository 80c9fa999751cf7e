"""A character in a fight. A moment is a count of Segments since the clock began."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, TypedDict, Unpack, cast

from msgspec.structs import replace

from hexfall_rules.board.board import Figure
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.fight import Size, Token
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero.active_effects import NO_EFFECT, ActiveEffect, Changeable, Entangle, Vital
from hexfall_rules.hero.commands import Attack, StandingOrder, UsePower
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.mental_hold import MentalHold
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.defense_power import DefensePower, ResistantDefense
from hexfall_rules.hero.powers.model import ConstantPower, Power
from hexfall_rules.hero.powers.movement_power import POWER_MODES, MovementPower
from hexfall_rules.hero.powers.registry import AnyPower
from hexfall_rules.hero.senses.groups import GROUPS, NORMAL_SENSES, SIGHT, Group, Sense, flash_key
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.stats import CurrentValues, current
from hexfall_rules.values import Value

LEFT_BY_A_PHASE: tuple[Condition, ...] = ("recovering", "bracing", "noncombat")
UNTIL_NEXT_PHASE: tuple[Condition, ...] = (*LEFT_BY_A_PHASE, "surprised", "awed", "cowed")
_SHOWN_DESPITE_SECRET_SHEET: tuple[Condition, ...] = ("desolid", "clinging")


class PhaseUsage(Value, frozen=True):
    """What has been used of the present Phase, or of the last one."""

    halves: int = 0
    """The half Phases that were spent on anything but moving."""
    moved: dict[str, int] = {}
    terrain_cost: int = 0
    """The inches spent on rough ground and climbing, which build no velocity."""
    pushed: int = 0
    """Inches added to a move by pushing."""
    turn_points: tuple[Hex, ...] = ()
    """Where a flight began, turned and ended."""
    moved_held: int = 0
    """The inches that Telekinesis has moved somebody."""
    str_paid: bool = False
    owes_hover: bool = False
    """A flyer's Phase has begun, and no END has yet gone on Flight."""
    blocks: int = 0
    block_failed: bool = False
    block_modifier: int = 0
    tried_casual: bool = False
    push_failed: bool = False
    prepaid_field: str | None = None
    """A force field raised by an abort, whose END for the Phase given up is already paid."""

    concentration: Literal["half", "zero"] | None = None
    """The DCV that a power's Concentration leaves."""
    slots: tuple[str, ...] = ()
    """The powers switched on in this Phase, which keep their share of a reserve until the next."""
    failed_powers: tuple[str, ...] = ()
    """The persistent powers whose roll failed for this Phase."""


class PhaseUsageChanges(TypedDict, total=False):
    """The fields of `PhaseUsage`, as the keywords of `with_spent`."""

    halves: int
    moved: dict[str, int]
    terrain_cost: int
    pushed: int
    turn_points: tuple[Hex, ...]
    moved_held: int
    str_paid: bool
    owes_hover: bool
    blocks: int
    block_failed: bool
    block_modifier: int
    tried_casual: bool
    push_failed: bool
    prepaid_field: str | None
    concentration: Literal["half", "zero"] | None
    slots: tuple[str, ...]
    failed_powers: tuple[str, ...]


class LevelAllocation(Value, frozen=True):
    """Combat Skill Levels in use."""

    ocv: int = 0
    dcv: int = 0
    ecv: int = 0
    dc: int = 0


class Grip(Value, frozen=True):
    by: str
    strength: int
    power: str | None = None
    """The Telekinesis that holds, if it is not the grabber's own STR."""


class Haymaker(Value, frozen=True):
    attack: Attack
    lands_at: int
    target_at: Hex | None
    """The target's hex. None for a wall or an object, or a character who has since moved."""


class DelayedUse(Value, frozen=True):
    """A power with Extra Time that has been begun."""

    command: Attack | UsePower
    due_at: int


class Weakness(Value, frozen=True):
    """What Find Weakness has achieved against one target."""

    found: int = 0
    has_failed: bool = False


class Loan(Value, frozen=True):
    """Another character's power that is in force on this one."""

    by: str
    power: AnyPower


class Form(Value, frozen=True):
    """The form that Multiform has given a character, and what they return to."""

    name: str
    true_sheet: Sheet
    true_stun_is_figured: bool


class Caller(Value, frozen=True):
    """The character whose Duplication or Summon put this one on the map."""

    by: str
    power: str


class Haste(Value, frozen=True):
    maneuver: Maneuver
    dex: int


class CombatState(Value, frozen=True):
    stun: int
    body: int
    end: int
    states: tuple[Condition, ...] = ()
    spent: PhaseUsage = PhaseUsage()
    levels: LevelAllocation = LevelAllocation()
    on: dict[str, str] = {}
    """The powers that are on. A force wall's value is its wall's id."""
    charges_used: dict[str, int] = {}
    """The charges gone from the loaded clip, by the id of a power or a framework."""
    clips_used: dict[str, int] = {}
    charge_time: dict[str, int] = {}
    """The Segments left of each continuing charge."""
    reserve_end_used: dict[str, int] = {}
    broken: tuple[str, ...] = ()
    """The powers that have burned out or jammed."""
    delayed: DelayedUse | None = None
    picked: dict[str, tuple[str, ...]] = {}
    """The powers that each pool holds, once it has been changed. The newest is last."""
    lent: tuple[str, ...] = ()
    """The powers that are on, and in force on somebody else."""
    borrowed: tuple[Loan, ...] = ()
    dropped: tuple[str, ...] = ()
    ablated: dict[str, int] = {}
    """How many attacks have exceeded each Ablative defense."""
    weaknesses: dict[str, Weakness] = {}
    """The results of this character's Find Weakness, by target."""
    continuing: dict[str, Attack] = {}
    """The attack that each Continuous power repeats while it is on."""
    triggers: dict[str, Attack] = {}
    """The attack on a hex that each Trigger is set to make."""
    effects: dict[str, ActiveEffect] = {}
    """What powers have left on the character. A later one with the same key replaces one."""
    added_values: dict[Vital, int] = {}
    """The STUN, BODY and END that powers and markers have added, and will take back."""
    height_doublings: int = 0
    added_size: int = 0
    """The hexes by which Growth has widened the token."""
    end_shortfall: int = 0
    """How far below 0 a sheet edit would have taken END. Raising END again repays this."""
    grip: Grip | None = None
    """Who holds this character."""
    entangle: Entangle | None = None
    mental_holds: tuple[MentalHold, ...] = ()
    form: Form | None = None
    caller: Caller | None = None

    # These last until the character's next Phase.
    maneuvers: tuple[Maneuver, ...] = ()
    suppressing: Attack | None = None
    haste: Haste | None = None
    acts_before: tuple[str, ...] = ()
    """The characters whom this one acts before, after a successful Block."""
    sensed: tuple[str, ...] = ()
    """The characters whom a Perception roll has found."""
    shown_at: Hex | None = None
    """The hex from which this character attacked while Invisible."""

    covering: Attack | None = None
    """The hit that the Cover maneuver kept, until the character does something else."""
    set_on: str | None = None
    haymaker: Haymaker | None = None
    snap_shot_cover: Hex | None = None
    """The cover that a Snap Shot returns to."""
    old_spd: int | None = None
    loses_phase: bool = False
    surprised_at_start: bool = False
    """Surprised before the fight began."""

    phase_began_at: int | None = None
    acted_at: int | None = None
    damaged_at: int | None = None
    knocked_out_at: int | None = None
    presence_attack_at: int | None = None
    """The moment of the last Presence Attack."""
    abort_declined_at: int | None = None
    """When an abort against a minion was last declined."""
    interrupt_declined_at: int | None = None
    """When the chance to interrupt a minion was last declined."""
    recovery: tuple[int, int] = (0, 0)
    """The STUN and END of this Segment's Recovery, which damage would undo."""


class CombatStateChanges(TypedDict, total=False):
    """The fields of `CombatState`, as the keywords of `with_now`."""

    stun: int
    body: int
    end: int
    states: tuple[Condition, ...]
    spent: PhaseUsage
    levels: LevelAllocation
    on: dict[str, str]
    charges_used: dict[str, int]
    clips_used: dict[str, int]
    charge_time: dict[str, int]
    reserve_end_used: dict[str, int]
    broken: tuple[str, ...]
    delayed: DelayedUse | None
    picked: dict[str, tuple[str, ...]]
    lent: tuple[str, ...]
    borrowed: tuple[Loan, ...]
    dropped: tuple[str, ...]
    ablated: dict[str, int]
    weaknesses: dict[str, Weakness]
    continuing: dict[str, Attack]
    triggers: dict[str, Attack]
    effects: dict[str, ActiveEffect]
    added_values: dict[Vital, int]
    height_doublings: int
    added_size: int
    end_shortfall: int
    grip: Grip | None
    entangle: Entangle | None
    mental_holds: tuple[MentalHold, ...]
    form: Form | None
    caller: Caller | None
    maneuvers: tuple[Maneuver, ...]
    suppressing: Attack | None
    haste: Haste | None
    acts_before: tuple[str, ...]
    sensed: tuple[str, ...]
    shown_at: Hex | None
    covering: Attack | None
    set_on: str | None
    haymaker: Haymaker | None
    snap_shot_cover: Hex | None
    old_spd: int | None
    loses_phase: bool
    surprised_at_start: bool
    phase_began_at: int | None
    acted_at: int | None
    damaged_at: int | None
    knocked_out_at: int | None
    presence_attack_at: int | None
    abort_declined_at: int | None
    interrupt_declined_at: int | None
    recovery: tuple[int, int]


_AVERAGE = {flying: Sheet(flight=int(flying)).figured(Options()) for flying in (False, True)}


class Character(Token, frozen=True, kw_only=True, dict=True):
    sheet: Sheet
    now: CombatState
    order: StandingOrder | None = None
    stun_is_figured: bool = False

    @property
    def stats(self) -> Sheet:
        """The sheet's values as they are now, with the effects in force."""
        return self._current.sheet if self.is_affected else self.sheet

    @property
    def is_affected(self) -> bool:
        """Whether any power or effect is in force."""
        return bool(self.now.effects or self.now.on or self.now.borrowed)

    @cached_property
    def _current(self) -> CurrentValues:
        sheet, now = self.sheet, self.now
        on = (sheet.as_used(each) for each in sheet.powers if each.id in now.on)
        in_force = {power.id for power in on if self._is_in_force(power)}
        return current(sheet, in_force, now.effects.values(), (loan.power for loan in now.borrowed))

    def _is_in_force(self, power: Power) -> bool:
        """Whether a power that is on works for its owner."""
        is_idle = power.id in self.now.lent or power.id in self.now.spent.failed_powers
        return not (is_idle or self.is_deprived_of(power))

    def changes(self, *names: Changeable) -> list[tuple[str, int]]:
        """Returns what each power, adjustment and marker adds to these values, with its name."""
        if not self.is_affected:
            return []
        changes = self._current.changes
        return [(each.cause, each.amount) for each in changes if each.name in names and each.amount]

    def change(self, name: Changeable) -> int:
        return sum(amount for _, amount in self.changes(name))

    @property
    def reach(self) -> int:
        """How far hand-to-hand reaches from the token's edge. A grown token covers part of it."""
        return 1 + max(0, self.change("reach") - self.now.added_size // 2)

    @property
    def natural_size(self) -> Size:
        return cast(Size, max(1, self.size - self.now.added_size))

    @property
    def figure(self) -> Figure:
        doublings = self.now.height_doublings
        height = self.natural_size * 2.0**doublings if doublings else None
        return Figure(self.id, self.at, self.altitude, self.prone, self.side, self.size, height)

    def effect(self, key: str) -> ActiveEffect:
        return self.now.effects.get(key, NO_EFFECT)

    def with_effect(self, key: str, effect: ActiveEffect | None) -> "Character":
        """Returns the character with an effect in force, or with None without it."""
        if effect:
            return self.with_now(effects=self.now.effects | {key: effect})
        return self.with_now(effects={k: each for k, each in self.now.effects.items() if k != key})

    def vital(self, name: Vital) -> int:
        """Returns the current STUN, BODY or END."""
        return {"stun": self.now.stun, "body": self.now.body, "end": self.now.end}[name]

    def with_vital(self, name: Vital, value: int) -> "Character":
        match name:
            case "stun":
                return self.with_now(stun=value)
            case "body":
                return self.with_now(body=value)
            case "end":
                return self.with_now(end=max(0, value))

    def has(self, condition: Condition) -> bool:
        """Whether a condition is stored on the character."""
        return condition in self.now.states

    def is_under(self, condition: Condition) -> bool:
        """Whether a condition is stored, or follows from a maneuver, a hold or a power."""
        return condition in self.conditions

    def with_now(self, **changes: Unpack[CombatStateChanges]) -> "Character":
        return replace(self, now=replace(self.now, **changes))

    def with_spent(self, **changes: Unpack[PhaseUsageChanges]) -> "Character":
        return self.with_now(spent=replace(self.now.spent, **changes))

    def with_condition(self, *conditions: Condition) -> "Character":
        return self.with_now(states=tuple(sorted({*self.now.states, *conditions})))

    def without_condition(self, *conditions: Condition) -> "Character":
        kept = (each for each in self.now.states if each not in conditions)
        return self.with_now(states=tuple(kept))

    def with_standing_order(self, order: StandingOrder) -> "Character":
        return replace(self, order=order)

    def using(self, maneuver: Maneuver) -> "Character":
        """Returns the character using a maneuver, whose DCV modifier lasts until the next Phase."""
        if maneuver in self.now.maneuvers:
            return self
        return self.with_now(maneuvers=(*self.now.maneuvers, maneuver))

    @property
    def blocking(self) -> Maneuver | None:
        return next((row for row in self.now.maneuvers if row.rule.blocks), None)

    @property
    def rolling_with_punch(self) -> Maneuver | None:
        return next((row for row in self.now.maneuvers if row.rule.halves_hit), None)

    @property
    def braced(self) -> Maneuver | None:
        return next((row for row in self.now.maneuvers if row.rule.offsets_range), None)

    @property
    def hurrying(self) -> Maneuver | None:
        return next((row for row in self.now.maneuvers if row.rule.adds_dex), None)

    def maneuver(self, name: str) -> Maneuver | None:
        return self.sheet.known_maneuvers.get(normalise_keyword(name))

    def is_held_by(self, other: "Character") -> bool:
        return self.now.grip is not None and self.now.grip.by == other.id

    @cached_property
    def senses(self) -> tuple[Sense, ...]:
        """The senses that no Flash has taken. The GM's `blind` takes all that work like sight."""
        senses = [*NORMAL_SENSES, *(each.sense for each in self.powers_on if each.sense)]
        if self.has("blind"):
            senses = [each for each in senses if not each.works_like_sight]
        flashed = {group for group in GROUPS if flash_key(group) in self.now.effects}
        return tuple(each for each in senses if each.group not in flashed)

    @property
    def targeting_groups(self) -> set[Group]:
        return {each.group for each in self.senses if each.works_like_sight}

    @property
    def invisible_to(self) -> set[Group]:
        bought = (group for power in self.powers_on for group in power.hides_from)
        return {*bought, *(SIGHT if self.has("invisible") else ())}

    @property
    def has_fringe(self) -> bool:
        return not any(power.modifiers.no_fringe for power in self.powers_on)

    @property
    def perception_modifier(self) -> int:
        """What this character's size adds to a roll to perceive them."""
        return 2 * self.change("height")

    @property
    def tracked_by(self) -> Sequence[str]:
        holds = self.now.mental_holds
        return [hold.by for hold in holds if hold.is_locked_on] if holds else ()

    def at_phase_start(self) -> "Character":
        """Returns the character as they are at the start of a new Phase."""
        return self.without_condition(*UNTIL_NEXT_PHASE).with_now(
            spent=PhaseUsage(),
            sensed=(),
            shown_at=None,
            maneuvers=(),
            suppressing=None,
            surprised_at_start=False,
        )

    def after_forced_move(self) -> "Character":
        """Returns the character without the states that depend on staying in place."""
        return self.without_condition("bracing").with_now(set_on=None)

    @property
    def prone(self) -> bool:
        return self.has("prone")

    @property
    def flying(self) -> bool:
        return self.altitude > 0 and (self.stats.flight > 0 or self.move_rate("gliding") > 0)

    @property
    def clings(self) -> bool:
        return self.is_under("clinging") and self.conscious

    def movement_power(self, mode: str) -> MovementPower | None:
        """Returns the fastest power in force that gives this mode."""
        giving = (p for p in self.powers_on if isinstance(p, MovementPower) and p.mode == mode)
        return max(giving, key=lambda power: power.levels, default=None)

    def move_rate(self, mode: str) -> int:
        """Returns the hexes of a full move, before pushing and noncombat speed."""
        if mode not in POWER_MODES:
            return self.stats.value(mode)
        if mode == "clinging":
            return self.stats.running if self.clings else 0
        power = self.movement_power(mode) if self.is_affected else None
        return self.sheet.priced_by.in_hexes(power.levels) if power else 0

    @property
    def knocked_out(self) -> bool:
        return self.has("knocked_out")

    @property
    def dead(self) -> bool:
        return self.has("dead")

    @property
    def conscious(self) -> bool:
        return not (self.knocked_out or self.dead)

    @property
    def helpless(self) -> bool:
        return self.has("stunned") or not self.conscious

    @property
    def is_restrained(self) -> bool:
        return bool(self.now.grip or self.now.entangle) or self.has("grabbed")

    @property
    def blind(self) -> bool:
        return self.is_under("blind")

    @property
    def flashed(self) -> bool:
        return self.is_under("flashed")

    @property
    def sighted(self) -> bool:
        return not self.blind

    @property
    def invisible(self) -> bool:
        return self.is_under("invisible")

    @property
    def intangible(self) -> bool:
        return self.is_under("desolid")

    @property
    def standing_order(self) -> StandingOrder:
        return self.order or ("never" if self.has("minion") else "ask")

    @property
    def switched_on(self) -> list[Power]:
        """Every power that is on, including attacks that are being kept up."""
        on, sheet = self.now.on, self.stats
        return [sheet.as_used(each) for each in sheet.powers if each.id in on] if on else []

    def is_deprived_of(self, power: Power) -> bool:
        """Whether a power's focus is gone or Entangled, or a hold restrains the power."""
        modifiers = power.modifiers
        return (
            power.id in self.now.dropped
            or (modifiers.restrainable and self.is_restrained)
            or (modifiers.focus == "accessible" and self.now.entangle is not None)
        )

    @property
    def powers_on(self) -> list[ConstantPower]:
        """The constant and persistent powers that are in force."""
        own = filter(self._is_in_force, self.switched_on)
        borrowed = (loan.power for loan in self.now.borrowed)
        return [each for each in (*own, *borrowed) if isinstance(each, ConstantPower)]

    @property
    def defenses_on(self) -> list[DefensePower]:
        return [each for each in self.powers_on if isinstance(each, DefensePower)]

    @property
    def can_be_stunned(self) -> bool:
        return self.sheet.takes_stun and not any(p.prevents_stunning for p in self.defenses_on)

    def weaknesses_found_in(self, other: "Character") -> int:
        return self.now.weaknesses.get(other.id, Weakness()).found

    def armor(self, vs: str) -> tuple[int, int]:
        """Returns the PD or ED at the chest with the powers that are on, and its resistant part."""
        resistant = self.stats.value(f"r{vs}")
        worn = (p for p in self.powers_on if isinstance(p, ResistantDefense) and p.covers(None))
        added = sum(power.resistant_defense(vs) for power in worn)
        return max(self.stats.value(vs), resistant) + added, resistant + added

    @property
    def sturdiness(self) -> int:
        return max(0, self.armor("pd")[0] + self.now.body)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """The stored conditions, and those that follow from maneuvers, holds and powers."""
        now = self.now
        following: tuple[Condition | None, ...] = (
            *(row.rule.condition for row in now.maneuvers),
            "grabbed" if now.grip else None,
            "entangled" if now.entangle else None,
            *(hold.condition for hold in now.mental_holds),
            *(self._condition_from(effect) for effect in now.effects.values()),
            *(power.condition for power in self.powers_on),
            "disarmed" if now.dropped else None,
        )
        return tuple(dict.fromkeys((*now.states, *filter(None, following))))

    def _condition_from(self, effect: ActiveEffect) -> Condition | None:
        """A Flash makes a character blind only if it leaves no targeting sense."""
        is_partial = effect.condition == "blind" and self.targeting_groups
        return "flashed" if is_partial else effect.condition

    @cached_property
    def without_secrets(self) -> "Character":
        """Returns an average person in the same visible state, to stand in for a secret sheet."""
        sheet, now = _AVERAGE[self.flying], self.now
        plain = CombatState(
            sheet.stun, sheet.body, sheet.end, now.states, grip=now.grip, entangle=now.entangle
        )
        holds = (replace(h, total=0, modifier=0) for h in now.mental_holds if h.condition)
        plain = replace(plain, mental_holds=tuple(holds))
        plain = replace(plain, height_doublings=now.height_doublings, added_size=now.added_size)
        if hiding := tuple(power for power in self.powers_on if power.hides_from):
            sheet = replace(sheet, powers=hiding)
            plain = replace(plain, on={power.id: "" for power in hiding})
        visible = filter(self.is_under, _SHOWN_DESPITE_SECRET_SHEET)
        return (
            replace(self, sheet=sheet, now=plain, order=None)
            .without_condition("bracing", "minion")
            .with_condition(*visible)
        )
