"""The bases of the powers whose total, less Power Defense, changes a value or a power."""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import adjustments
from hexfall_rules.hero.active_effects import MOVES, ActiveEffect, Adjustable, Affected
from hexfall_rules.hero.clock.time_chart import LongSpan, steps_past_a_turn
from hexfall_rules.hero.dice_purposes import Purpose
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import AttackPower, Outcome
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.effects.characteristic import Characteristic
from hexfall_rules.hero.powers.model import NEVER, Power
from hexfall_rules.values import Label

if TYPE_CHECKING:  # a character holds powers, so these import this module
    from hexfall_rules.hero.state import Character

_IN_WORDS = (*MOVES, "reach")


BOUGHT_MOVES: tuple[Adjustable, ...] = ("flight", "teleportation")
"""The moves that are powers, though a sheet gives them as values."""
MoreValues = Annotated[tuple[Adjustable, ...], Meta(max_length=20)]
MAXIMUM_RATE = Rate(1, 2)
_BUYS_EACH_VALUE = ByEdition(False, True)


def kind_of(power: Power) -> str:
    """Returns the word by which an attack names a kind of power. A move goes by its mode."""
    return (
        power.affects
        if isinstance(power, Characteristic) and power.affects in BOUGHT_MOVES
        else power.kind
    )


def several_values(also: MoreValues, edition: Edition) -> dict[str, Fraction]:
    """Returns the advantage of working on more values at once."""
    count = len(set(also))
    if not count:
        return {}
    if edition.pick(_BUYS_EACH_VALUE):
        return {"also": Fraction(count, 2)}
    return {"also": Fraction(1, 2) if count == 1 else Fraction(1 if count < 4 else 2)}


class Use(NamedTuple):
    """One hit by an `EffectRollAttack`."""

    attacker: "Character"
    target: "Character"
    total: int
    """The roll, less any Power Defense."""
    body: int
    """The BODY that the dice count, less any Power Defense."""
    highest: int
    named_power: Power | None
    edition: Edition


class EffectRollAttack(AttackPower, frozen=True, kw_only=True):
    """An attack that goes by its total, less an unwilling target's Power Defense."""

    dice_purpose: ClassVar[Purpose] = "effect"
    usual_defense: ClassVar[str] = "power"
    switches_off: ClassVar[bool] = False
    """Whether a success switches off the power that it names."""

    against: Label = ""
    """The `kind` of the powers that it works on. With none, it works on any."""

    @property
    def names_a_power(self) -> bool:
        """Whether it works on one of its target's powers."""
        return False

    def can_name(self, power: Power, owner: "Character") -> bool:
        return self.against in ("", power.kind, kind_of(power))

    @property
    def parts(self) -> tuple["EffectRollAttack", ...]:
        """The power as it works on each value, every one of which gets the whole roll."""
        return (self,)

    def effect_points(self, edition: Edition) -> int:
        return super().effect_points(edition) + int(
            MAXIMUM_RATE.of(self.modifiers.increased_maximum)
        )

    def needed(self, use: Use) -> int | None:
        """Returns the total at which it succeeds, if it is all or nothing."""
        return None

    def on_target(self, use: Use) -> Outcome:
        raise NotImplementedError

    def on_attacker(self, use: Use) -> Outcome | None:
        return None


class Adjustment(EffectRollAttack, frozen=True, kw_only=True):
    """Gives Character Points if it is helpful, and otherwise takes them."""

    editable: ClassVar[tuple[str, ...]] = ("dice", "affects", "also", "ranged")
    usually_ranged: ClassVar[ByEdition[bool]] = NEVER

    affects: Affected = "stun"

    also: MoreValues = ()

    @property
    def parts(self) -> tuple[EffectRollAttack, ...]:
        more = (name for name in dict.fromkeys(self.also) if name != self.affects)
        return (self, *(replace(self, affects=name) for name in more))

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        return super().implied_values(edition) | several_values(self.also, edition)

    @property
    def names_a_power(self) -> bool:
        return self.affects == "power"

    def effect_on(self, use: Use) -> ActiveEffect:
        """Returns the effect that the points go into, without its points."""
        return ActiveEffect(
            self.affects,
            affected_power=use.named_power.id if use.named_power else None,
            by=use.attacker.id,
            source=self.id,
            is_sustained=True,
        )

    def on_target(self, use: Use) -> Outcome:
        like, target = self.effect_on(use), use.target
        if self.is_helpful:
            return gain(self, target, like, use.total, use.highest, use.edition)
        points, sums = use.total, ""
        before = -target.effect(adjustments.key_of(target, like)).points
        if self.modifiers.cumulative:
            most = self.highest_total(use.highest)
            points = max(0, min(points, most - before))
            sums = f"with {before} from before, {before + points} of at most {most}"
        elif like.is_sustained:  # it is rolled once, so a new roll replaces the last
            points -= before
        lost = points if self.modifiers.cumulative else use.total
        words = f" loses {lost} Character Points of {subject_of(like, target)}."
        return Outcome(
            adjustments.adjust(target, like, -points, use.edition),
            Secret((target.named,), words, f" is hit by a {self.label}."),
            sums,
            total=before + points if self.modifiers.cumulative else use.total,
        )


class FadingAdjustment(Adjustment, frozen=True, kw_only=True):
    editable: ClassVar[tuple[str, ...]] = ("dice", "affects", "also", "per", "ranged")

    per: LongSpan = "turn"
    """How often 5 of its points fade."""

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        return super().implied_values(edition) | fade_rate_value(self.per)

    def effect_on(self, use: Use) -> ActiveEffect:
        return ActiveEffect(
            self.affects,
            affected_power=use.named_power.id if use.named_power else None,
            by=use.attacker.id if self.is_helpful else None,
            source=self.id if self.is_helpful else None,
            per=self.per,
        )


def fade_rate_value(per: LongSpan) -> dict[str, Fraction]:
    return {} if per == "turn" else {"per": Fraction(steps_past_a_turn(per), 4)}


def gain(
    power: Power, who: "Character", like: ActiveEffect, points: int, highest: int, edition: Edition
) -> Outcome:
    """Gives points, up to the `highest` that one power can give in all."""
    room = highest - who.effect(adjustments.key_of(who, like)).points
    limit = f"it gives at most {highest} in all"
    if power.modifiers.only_to_starting:
        room = min(room, adjustments.points_below_start(who, like, edition))
        limit += ", and nothing past the starting value"
    gained = max(0, min(points, room))
    words = f" gains {gained} Character Points of {subject_of(like, who)}."
    return Outcome(
        adjustments.adjust(who, like, gained, edition),
        Secret((who.named,), words, " is Aided."),
        sums=f"{points} points, but {limit}" if gained < points else "",
        total=points,
    )


def value_title(name: str) -> str:
    """
    >>> [value_title(name) for name in ("dex", "flight", "power_defense", "kb_resistance")]
    ['DEX', 'Flight', 'Power Defense', 'KB Resistance']
    """
    if "_" in name or name in _IN_WORDS:
        return name.replace("_", " ").title().replace("Kb", "KB")
    return {"rpd": "rPD", "red": "rED"}.get(name, name.upper())


def subject_of(effect: ActiveEffect, owner: "Character") -> str:
    """Returns the name of the value or the power that an effect changes."""
    if not effect.affected_power:
        return value_title(effect.affects or "")
    power = owner.sheet.power(effect.affected_power)
    return power.title if power else "a power"
