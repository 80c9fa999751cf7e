"""The dice that rules roll: either fixed faces, or a random source that is passed in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from typing_extensions import TypeVar

from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Value

Faces = Mapping[str, Sequence[int]]
RandomSource = Callable[[int], int]
"""Returns a whole number from 0 up to, but not including, its argument."""
P = TypeVar("P", bound=str, default=Any)
"""A game's purposes of dice."""


class DiceWanted(Value, frozen=True):
    """Describes a roll that is needed, so that a GM with real dice can be asked for it."""

    purpose: str
    count: int
    sides: int


class Dice(Generic[P]):
    """The dice of one command.

    `fixed` faces must be exactly those that the command needs. `kept` faces were fixed for an
    action that then waited. The answer may have changed what is needed, so any missing faces are
    rolled.
    """

    def __init__(self, chance: RandomSource, fixed: Faces | None = None, kept: Faces | None = None):
        self.chance = chance
        self.is_exact = fixed is not None
        given = kept if fixed is None else fixed
        self._faces = {purpose: list(faces) for purpose, faces in (given or {}).items()}
        self.rolled = False
        self.has_manual = False
        self.has_random = False

    def roll(self, purpose: P, count: int, sides: int = 6) -> tuple[int, ...]:
        stock = self._faces.get(purpose, [])
        faces, stock[:count] = stock[:count], []
        if self.is_exact and len(faces) < count:
            wanted = DiceWanted(purpose, count - len(faces), sides)
            raise Refusal(f"The fixed dice are {wanted.count} short for {purpose}.", wants=wanted)
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face}, in the dice for {purpose}.")
        self.rolled |= count > 0
        self.has_manual |= bool(faces)
        self.has_random |= len(faces) < count
        return (*faces, *(self.chance(sides) + 1 for _ in range(count - len(faces))))

    def left_over(self) -> dict[str, tuple[int, ...]]:
        return {purpose: tuple(faces) for purpose, faces in self._faces.items() if faces}

    def check_all_used(self) -> None:
        if self.is_exact and (spare := self.left_over()):
            listed = ", ".join(f"{len(faces)} for {purpose}" for purpose, faces in spare.items())
            raise Refusal(f"Some fixed dice were left over: {listed}.")
