"""Powers that were bought together: a Multipower, an Elemental Control, a pool or a list."""

from fractions import Fraction
from typing import Annotated, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.named import Named
from hexfall_rules.hero.powers.cost import Price, in_multipower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.modifiers import MODIFIERS, NO_MODIFIERS, Modifiers
from hexfall_rules.values import Count, Id, Label

P = TypeVar("P", bound=Power)

MAX_SLOTS = 200
FrameworkKind = Literal["multipower", "elemental_control", "pool", "compound", "list"]


class Framework(Named, frozen=True):
    kind: FrameworkKind = "multipower"
    reserve: Count | None = None
    """The points that the slots of a Multipower or a pool share."""
    slots: Annotated[dict[Id, Count], Meta(max_length=MAX_SLOTS)] = {}
    """The Active Points that each takes, by a power's id or a mode of movement.

    A 0 stands for all that the power has.
    """
    flexible: Annotated[tuple[Id, ...], Meta(max_length=MAX_SLOTS)] = ()
    """The slots of a Multipower that were not bought as fixed ones."""
    control: Count = 0
    """The base points of an Elemental Control."""
    modifiers: Modifiers = NO_MODIFIERS
    """Each slot has these too. Charges are one stock, which the slots share."""
    change_takes: Literal["phase", "half_phase", "no_time"] = "phase"
    """The time that changing a pool takes in combat."""
    skill: Label = "Power"
    """The skill that changing a pool takes in combat. If it is empty, no roll is made."""

    @property
    def is_pool(self) -> bool:
        return self.kind == "pool"

    def applied_to(self, power: P) -> P:
        """Returns a slot with those of the framework's modifiers that it can have and lacks."""
        own = power.modifiers.bought
        added = {
            key: amount
            for key, amount in self.modifiers.bought.items()
            if key not in own and MODIFIERS[key].part_of not in own and power.can_have(key)
        }
        if "focus" in added:
            added.setdefault("focus_name", self.title)
        if others := [each for each in self.modifiers.other if each not in power.modifiers.other]:
            added["other"] = (*power.modifiers.other, *others)
        return replace(power, modifiers=replace(power.modifiers, **added)) if added else power

    def modifier_values(self, edition: Edition) -> tuple[Fraction, ...]:
        values = {k: MODIFIERS[k].value(n, edition) for k, n in self.modifiers.bought.items()}
        for key in list(values):
            if (whole := MODIFIERS[key].part_of) in values:
                values[whole] += values.pop(key)
        return (*values.values(), *(Fraction(each.value) for each in self.modifiers.other))

    def real_cost(self, slot: str, price: Price) -> int:
        """Returns the real cost of a power as a slot of this framework."""
        match self.kind:
            case "multipower":
                return in_multipower(price.real, is_fixed=slot not in self.flexible)
            case "elemental_control":
                return price.in_elemental_control(self.control)
            case "pool":
                return 0
        return price.real
