"""A character in a fight: a sheet, a combat state, and what follows from the two."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Unpack, cast

from msgspec.structs import replace

from hexfall_rules.board.figures import Figure
from hexfall_rules.engine.fight import Size, Token
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero.active_effects import NO_EFFECT, ActiveEffect, Changeable, Markable, Vital
from hexfall_rules.hero.combat_state import (
    CombatState,
    CombatStateChanges,
    Loan,
    PhaseUsage,
    PhaseUsageChanges,
    Weakness,
    lasting_values,
)
from hexfall_rules.hero.commands import Mode, StandingOrder
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.options import Options, SixthOptions
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.defense_power import DefensePower, ResistantDefense
from hexfall_rules.hero.powers.model import ConstantPower, Power
from hexfall_rules.hero.powers.movement_power import POWER_MODES, MovementPower
from hexfall_rules.hero.powers.wording import condition_text
from hexfall_rules.hero.senses.groups import GROUPS, NORMAL_SENSES, SIGHT, Group, Sense, flash_key
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.stats import CurrentValues, current

LEFT_BY_A_PHASE: tuple[Condition, ...] = ("recovering", "bracing", "noncombat")
UNTIL_NEXT_PHASE: tuple[Condition, ...] = (*LEFT_BY_A_PHASE, "surprised", "awed", "cowed")
_SHOWN_DESPITE_SECRET_SHEET: tuple[Condition, ...] = ("desolid", "clinging")


_AVERAGE = {
    (options.edition.number, flying): Sheet(flight=int(flying)).figured(options)
    for options in (Options(), SixthOptions())
    for flying in (False, True)
}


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
    def is_plain(self) -> bool:
        """Whether no power, effect, hold or unpaid END involves this character."""
        now = self.now
        return not (any(lasting_values(now)) or now.spent.owes_hover or self.has("grabbing"))

    @cached_property
    def _current(self) -> CurrentValues:
        sheet, now = self.sheet, self.now
        on = [each for each in sheet.used_powers if each.id in now.on]
        in_force = {power.id for power in on if self.is_in_force(power)}
        borrowed = [loan.power for loan in now.borrowed]
        cuts = {key: points for key, points in now.turned_down.items() if key in now.on}
        return current(sheet, in_force, list(now.effects.values()), borrowed, cuts)

    def is_in_force(self, power: Power) -> bool:
        """Whether a power that is on works for its owner."""
        is_idle = power.id in self.now.lent or power.id in self.now.spent.failed_powers
        return not (is_idle or self.is_barred_from(power) or self.is_drained_of(power))

    def without(self, power_ids: Collection[str]) -> "Character":
        """Returns the character as if these powers were idle, for working out one attack."""
        if not (idle := [key for key in power_ids if key in self.now.on]):
            return self
        return self.with_spent(failed_powers=(*self.now.spent.failed_powers, *idle))

    def despite(self, unmet: Collection[str]) -> "Character":
        """Returns the character `without` the powers whose condition the GM says is not met."""
        on = self.switched_on if unmet else ()
        return self.without([each.id for each in on if each.is_ruled_out(unmet)])

    def changes(self, *names: Changeable) -> list[tuple[str, int]]:
        """Returns what each power, adjustment and marker adds to these values, with its name."""
        if not self.is_affected:
            return []
        changes = self._current.changes
        return [(each.cause, each.amount) for each in changes if each.name in names and each.amount]

    def change(self, name: Changeable) -> int:
        return sum(amount for _, amount in self.changes(name)) if self.is_affected else 0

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

    def points_added_to(self, power_id: str) -> int:
        """Returns the Active Points that Aids add to a power. Below 0, Drains have taken them."""
        effects = self.now.effects.values()
        return sum(each.change for each in effects if each.affected_power == power_id)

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
        if not (states := self.now.states):
            return self
        kept = tuple(each for each in states if each not in conditions)
        return self if len(kept) == len(states) else self.with_now(states=kept)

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

    def power(self, power_id: str) -> Power | None:
        """Returns a power of the sheet, or a borrowed one that this character can use."""
        loan = self.loan_of(power_id) if self.now.borrowed else None
        return loan.power if loan else self.sheet.power(power_id)

    def loan_of(self, power_id: str) -> Loan | None:
        return next((e for e in self.now.borrowed if e.source and e.power.id == power_id), None)

    def maneuver(self, name: str) -> Maneuver | None:
        return self.sheet.known_maneuvers.get(normalise_keyword(name))

    def is_willing_target_of(self, user: "Character", power: AttackPower) -> bool:
        return power.is_helpful and not self.is_foe_of(user)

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

    @cached_property
    def sees_in_dark(self) -> bool:
        return any(each.works_like_sight and not each.needs_light for each in self.senses)

    @cached_property
    def shines(self) -> int:
        by_powers = [self.sheet.in_hexes(each.light_radius) for each in self.powers_on]
        return max([super().shines, *by_powers])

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
        return [hold.by for hold in holds if hold.shows_place] if holds else ()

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
        moved = self.without_condition("bracing")
        return moved if self.now.set_on is None else moved.with_now(set_on=None)

    @property
    def prone(self) -> bool:
        return self.has("prone")

    @property
    def flying(self) -> bool:
        return self.is_aloft and (self.stats.flight > 0 or self.move_rate("gliding") > 0)

    @property
    def clings(self) -> bool:
        return self.is_under("clinging") and self.conscious

    def movement_power(self, mode: Mode) -> MovementPower | None:
        """Returns the fastest power in force that gives this mode."""
        giving = (p for p in self.powers_on if isinstance(p, MovementPower) and p.mode == mode)
        return max(giving, key=lambda power: power.levels, default=None)

    def move_rate(self, mode: Mode) -> int:
        """Returns the hexes of a full move, before pushing and noncombat speed."""
        return self.sheet.in_hexes(self.move_length(mode))

    def move_length(self, mode: Mode) -> int:
        """Returns `move_rate` in the sheet's unit."""
        if mode not in POWER_MODES:
            return self.stats.value(mode)
        if mode == "clinging":
            return self.stats.running if self.clings else 0
        power = self.movement_power(mode) if self.is_affected else None
        return self.sheet.priced_by.to_sheet(power.levels) if power else 0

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
        return "blind" in self.conditions

    @property
    def flashed(self) -> bool:
        return self.is_under("flashed")

    @property
    def sighted(self) -> bool:
        return not self.blind

    @property
    def invisible(self) -> bool:
        return "invisible" in self.conditions

    @property
    def intangible(self) -> bool:
        return self.is_under("desolid")

    @property
    def standing_order(self) -> StandingOrder:
        if self.stands_by:
            return "never"
        return self.order or ("never" if self.has("minion") or not self.side else "ask")

    @cached_property
    def switched_on(self) -> list[Power]:
        """Every power that is on, including attacks that are being kept up."""
        on = self.now.on
        return [each for each in self.stats.used_powers if each.id in on] if on else []

    def is_barred_from(self, power: Power) -> bool:
        """Whether a power cannot work now, for its condition, its focus or a hold."""
        return self.has_unmet(power) or self.is_deprived_of(power)

    def is_drained_of(self, power: Power) -> bool:
        """Whether Drains have taken all of a power's Active Points."""
        if not self.now.effects or (lost := -self.points_added_to(power.id)) <= 0:
            return False
        whole = self.sheet.power(power.id)
        return whole is not None and lost >= whole.price(self.sheet.priced_by).undiscounted

    def has_unmet(self, power: Power) -> bool:
        """Whether the GM has said that a power's condition does not hold."""
        return power.id in self.now.unmet and bool(condition_text(power))

    def is_deprived_of(self, power: Power) -> bool:
        """Whether a power's focus is gone or Entangled, or a hold restrains the power."""
        modifiers = power.modifiers
        return (
            power.id in self.now.dropped
            or (modifiers.restrainable and self.is_restrained)
            or (modifiers.focus == "accessible" and self.now.entangle is not None)
        )

    @cached_property
    def powers_on(self) -> list[ConstantPower]:
        """The constant and persistent powers that are in force."""
        if not (self.now.on or self.now.borrowed):
            return []
        own = filter(self.is_in_force, self.switched_on)
        borrowed = (e.power for e in self.now.borrowed if not e.power.is_aimed_by_borrower)
        return [each for each in (*own, *borrowed) if isinstance(each, ConstantPower)]

    @property
    def defenses_on(self) -> list[DefensePower]:
        return [defense for each in self.powers_on if (defense := each.as_defense)]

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
        if not (now.maneuvers or any(lasting_values(now))):
            return now.states
        following: tuple[Condition | None, ...] = (
            *(row.rule.condition for row in now.maneuvers),
            "grabbed" if now.grip else None,
            "entangled" if now.entangle else None,
            *(hold.condition for hold in now.mental_holds),
            *(self._condition_from(effect) for effect in now.effects.values()),
            *(power.condition for power in self.powers_on),
            "afflicted" if now.afflictions else None,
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
        sheet, now = _AVERAGE[self.sheet.table_edition, self.flying], self.now
        plain = CombatState(
            sheet.stun, sheet.body, sheet.end, now.states, grip=now.grip, entangle=now.entangle
        )
        holds = (replace(h, total=0, modifier=0) for h in now.mental_holds if h.condition)
        plain = replace(plain, mental_holds=tuple(holds), taken_by=dict.fromkeys(now.taken_by, ()))
        plain = replace(plain, height_doublings=now.height_doublings, added_size=now.added_size)
        if hiding := tuple(power for power in self.powers_on if power.hides_from):
            sheet = replace(sheet, powers=hiding)
            plain = replace(plain, on={power.id: "" for power in hiding})
        if for_size := self.change("ocv_against"):  # anyone can see how large they are
            size = ActiveEffect(name="Size", changes={cast(Markable, "ocv_against"): for_size})
            plain = replace(plain, effects={"size": size})
        visible = filter(self.is_under, _SHOWN_DESPITE_SECRET_SHEET)
        return (
            replace(self, sheet=sheet, now=plain, order=None, light=self.shines, light_on=True)
            .without_condition("bracing", "minion")
            .with_condition(*visible)
        )
