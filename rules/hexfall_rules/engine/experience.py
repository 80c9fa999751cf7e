"""A character's experience points, as every game shows them."""

from hexfall_rules.engine.views import Term
from hexfall_rules.values import Value


class Experience(Value, frozen=True):
    earned: int
    spent: int
    left: int
    """It is negative if more has been spent than was earned."""

    @classmethod
    def of(cls, earned: int, spent: int) -> "Experience":
        return cls(earned, spent, earned - spent)

    @property
    def terms(self) -> tuple[Term, ...]:
        values = {"Earned": self.earned, "Spent": self.spent, "Left": self.left}
        return tuple(Term(label, str(points)) for label, points in values.items())
