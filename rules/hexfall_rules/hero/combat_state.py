"""What changes on a character during a fight. A moment counts Segments since the clock began."""

from operator import attrgetter
from typing import Literal, TypedDict

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero.active_effects import ActiveEffect, Entangle, Vital
from hexfall_rules.hero.commands import Attack, Mode, UsePower
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.mental.mental_hold import MentalHold
from hexfall_rules.hero.powers.modifiers import OverTime
from hexfall_rules.hero.powers.registry import AnyPower
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.values import Value


class PhaseUsage(Value, frozen=True):
    """What has been used of the present Phase, or of the last one."""

    halves: int = 0
    """The half Phases that were spent on anything but moving."""
    moved: dict[Mode, int] = {}
    terrain_cost: int = 0
    """The hexes spent on rough ground and climbing, which build no velocity."""
    pushed: int = 0
    """What pushing has added to a move, in the sheet's unit."""
    turn_points: tuple[Hex, ...] = ()
    """Where a flight began, turned and ended."""
    moved_held: int = 0
    """The hexes that Telekinesis has moved somebody."""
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
    """The powers used in this Phase, which keep their share of a reserve until the next."""
    failed_powers: tuple[str, ...] = ()
    """The persistent powers whose roll failed for this Phase."""


class PhaseUsageChanges(TypedDict, total=False):
    """The fields of `PhaseUsage`, as the keywords of `with_spent`."""

    halves: int
    moved: dict[Mode, int]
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

    source: str = ""
    """The id on its owner's sheet, if `power` has another one."""

    @property
    def lent_id(self) -> str:
        return self.source or self.power.id


class Form(Value, frozen=True):
    """The form that Multiform has given a character, and what they return to."""

    name: str
    true_sheet: Sheet
    true_stun_is_figured: bool


class Caller(Value, frozen=True):
    """The character whose Duplication or Summon put this one on the map."""

    by: str
    power: str


class CoordinatedHit(Value, frozen=True):
    by: str
    stun: int
    moment: int


class Affliction(Value, frozen=True):
    """The rolls of Damage Over Time that are still to come."""

    by: str
    power: AnyPower
    dice: str
    over_time: OverTime
    wait: int
    """The number of Segment ends until the next roll."""
    rolled: tuple[int, int]
    """The STUN and BODY of the rolls so far, before defenses."""
    done: int = 1
    target_power: str | None = None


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
    unmet: tuple[str, ...] = ()
    """The powers whose condition, the GM says, does not hold for now."""
    taken_by: dict[str, tuple[str, ...]] = {}
    """The dropped powers whose focus somebody has Grabbed, by that character."""
    delayed: DelayedUse | None = None
    picked: dict[str, tuple[str, ...]] = {}
    """The powers that each pool holds, once it has been changed. The newest is last."""
    lent: tuple[str, ...] = ()
    """The powers that are on, and in force on somebody else."""
    borrowed: tuple[Loan, ...] = ()
    turned_down: dict[str, int] = {}
    """The Active Points that each flexible slot at part strength does without."""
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
    afflictions: tuple[Affliction, ...] = ()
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
    blocked: tuple[str, ...] = ()
    """The attackers whom this character has Blocked since their last Phase ended."""
    coordinated: tuple[CoordinatedHit, ...] = ()
    """The coordinated hits that this character last took."""
    haymaker: Haymaker | None = None
    snap_shot_cover: Hex | None = None
    """The cover that a Snap Shot returns to."""
    old_spd: int | None = None
    """The SPD before a change, until the character has had a Phase at the new one."""
    added_spd: int = 0
    """What powers and markers added to SPD when it was last checked for a change."""
    loses_phase: bool = False
    surprised_at_start: bool = False
    """Surprised before the fight began."""

    phase_began_at: int | None = None
    acted_at: int | None = None
    damaged_at: int | None = None
    hurt_while_stunned_at: int | None = None
    knocked_out_at: int | None = None
    presence_attack_at: int | None = None
    """The moment of the last Presence Attack."""
    abort_declined_at: int | None = None
    """When an abort against a minion was last declined."""
    interrupt_declined_at: int | None = None
    """When the chance to interrupt a minion was last declined."""
    recovery: tuple[int, int] = (0, 0)
    """The STUN and END of this Segment's Recovery, which damage would undo."""


# Nothing follows from these by itself. A new field counts as lasting until it is listed here.
_INERT_FIELDS = (
    *("stun", "body", "end", "states", "spent", "levels", "maneuvers", "recovery"),
    *("charges_used", "clips_used", "phase_began_at", "acted_at", "damaged_at"),
    *("hurt_while_stunned_at", "knocked_out_at", "abort_declined_at", "interrupt_declined_at"),
)
lasting_values = attrgetter(
    *(key for key in CombatState.__struct_fields__ if key not in _INERT_FIELDS)
)
"""Returns the other fields' values, which are all empty on a character with nothing in force."""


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
    unmet: tuple[str, ...]
    taken_by: dict[str, tuple[str, ...]]
    delayed: DelayedUse | None
    picked: dict[str, tuple[str, ...]]
    lent: tuple[str, ...]
    borrowed: tuple[Loan, ...]
    turned_down: dict[str, int]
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
    afflictions: tuple[Affliction, ...]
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
    blocked: tuple[str, ...]
    coordinated: tuple[CoordinatedHit, ...]
    haymaker: Haymaker | None
    snap_shot_cover: Hex | None
    old_spd: int | None
    added_spd: int
    loses_phase: bool
    surprised_at_start: bool
    phase_began_at: int | None
    acted_at: int | None
    damaged_at: int | None
    hurt_while_stunned_at: int | None
    knocked_out_at: int | None
    presence_attack_at: int | None
    abort_declined_at: int | None
    interrupt_declined_at: int | None
    recovery: tuple[int, int]
