"""Rolling damage."""

from typing import Literal, NamedTuple

from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.options import Options

Counting = Literal["normal", "killing"]


class Damage(NamedTuple):
    stun: int
    body: int

    def __str__(self) -> str:
        return f"{self.stun} STUN, {self.body} BODY"

    def less(self, amount: int) -> "Damage":
        return Damage(max(0, self.stun - amount), max(0, self.body - amount))

    def as_result(self) -> dict[str, int]:
        return {"stun": self.stun, "body": self.body}


NO_DAMAGE = Damage(0, 0)
WHOLE_DIE = tuple(Damage(face, 0 if face == 1 else 2 if face == 6 else 1) for face in range(1, 7))
HALF_DIE = {
    "d6": tuple(Damage((face + 1) // 2, int(face >= 4)) for face in range(1, 7)),
    "d3": tuple(Damage(face, int(face >= 2)) for face in range(1, 4)),
}


def die_faces(formula: Formula, half_die: str) -> list[tuple[Damage, ...]]:
    """For each die, what each of its faces counts the normal way."""
    return [WHOLE_DIE] * formula.dice + [HALF_DIE[half_die]] * formula.half


def stun_multiplier(face: int) -> int:
    return max(1, face - 1)


def total(formula: Formula, count: Damage, multiplier: int | None) -> Damage:
    """From the dice as counted the normal way. A multiplier makes it killing damage."""
    if multiplier is None:
        return Damage(max(0, count.stun + formula.plus), count.body)
    body = max(1, count.stun + formula.plus)
    return Damage(body * multiplier, body)


class Rolled(NamedTuple):
    formula: Formula
    faces: tuple[int, ...]
    counts: tuple[Damage, ...]
    multiplier: int | None = None
    multiplier_faces: tuple[int, ...] = ()

    @property
    def count_of_body(self) -> int:
        return sum(die.body for die in self.counts)

    @property
    def damage(self) -> Damage:
        count = Damage(sum(die.stun for die in self.counts), self.count_of_body)
        return total(self.formula, count, self.multiplier)

    def less_highest(self, dice: int) -> "Rolled | None":
        """What an explosion has left, so many hexes from its centre."""
        if dice and dice >= len(self.counts):
            return None
        kept = sorted(zip(self.counts, self.faces, strict=True))[: len(self.counts) - dice]
        counts, faces = zip(*kept, strict=True) if dice else (self.counts, self.faces)
        return self._replace(faces=faces, counts=counts)


def roll(
    scene: HeroScene,
    purpose: str,
    formula: Formula,
    counting: Counting = "normal",
    multiplier: int | None = None,
) -> Rolled:
    """A hit location's `multiplier` takes the place of the die."""
    options: Options = scene.fight.options
    dice = die_faces(formula, options.half_die)
    faces = scene.dice.roll(purpose, formula.dice)
    faces += scene.dice.roll(purpose, formula.half, sides=len(HALF_DIE[options.half_die]))
    rolled = Rolled(formula, faces, tuple(die[n - 1] for die, n in zip(dice, faces, strict=True)))
    if counting == "normal":
        return rolled
    face = () if multiplier else scene.dice.roll("multiplier", 1)
    return rolled._replace(multiplier=multiplier or stun_multiplier(*face), multiplier_faces=face)
