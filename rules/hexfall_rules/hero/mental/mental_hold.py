"""What one attacker's mental power has left on one mind."""

from hexfall_rules.hero.conditions import Condition
from hexfall_rules.values import Value

LEVEL_TO_LOCK_ON, LEVEL_FOR_EXACT_PLACE = 10, 20


class MentalHold(Value, frozen=True):
    by: str
    power: str
    label: str
    """The name of the effect, which anyone may know."""
    total: int = 0
    condition: Condition | None = None
    """With none, the hold is only a Cumulative sum that has not reached its level."""
    level: int = 0
    text: str = ""
    """The order, the illusion or the question."""
    modifier: int = 0
    """The modifier of the latest Breakout roll, or of the first one."""
    rolls: int = 0
    age: int = 0
    """The Segments since the first Breakout roll."""
    is_new: bool = True
    """It was made in this Segment."""
    has_lapsed: bool = False
    """The attacker has let a Phase go by without paying END, so the next roll is easier."""

    @property
    def is_locked_on(self) -> bool:
        """Whether it is a Mind Scan that has found its target."""
        return self.condition == "scanned" and self.level >= LEVEL_TO_LOCK_ON

    @property
    def shows_place(self) -> bool:
        """Whether it is a Mind Scan that has found exactly where its target is."""
        return self.condition == "scanned" and self.level >= LEVEL_FOR_EXACT_PLACE
