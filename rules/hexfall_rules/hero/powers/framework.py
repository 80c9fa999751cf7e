"""Powers that were bought together: a Multipower, an Elemental Control, a pool or a list."""

from typing import Annotated, Literal

from msgspec import Meta

from hexfall_rules.hero.named import Named
from hexfall_rules.hero.powers.cost import Price, in_multipower
from hexfall_rules.values import Count, Id

MAX_SLOTS = 200
FrameworkKind = Literal["multipower", "elemental_control", "pool", "compound", "list"]


class Framework(Named, frozen=True):
    kind: FrameworkKind = "multipower"
    reserve: Count | None = None
    """The points that the slots of a Multipower or a pool share."""
    slots: Annotated[dict[Id, Count], Meta(max_length=MAX_SLOTS)] = {}
    """The Active Points that each takes, by a power's id or a mode of movement."""
    flexible: Annotated[tuple[Id, ...], Meta(max_length=MAX_SLOTS)] = ()
    """The slots of a Multipower that were not bought as fixed ones."""
    control: Count = 0
    """The base points of an Elemental Control."""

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
