"""Rolling damage, and what defenses leave of it."""

from typing import Literal, NamedTuple

from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.sheet import Sheet
from hexfall_rules.play.dice import Dice

Kind = Literal["normal", "killing"]


class Damage(NamedTuple):
    stun: int
    body: int

    def __str__(self) -> str:
        return f"{self.stun} STUN, {self.body} BODY"

    def less(self, amount: int) -> "Damage":
        return Damage(max(0, self.stun - amount), max(0, self.body - amount))

    def as_result(self) -> dict[str, int]:
        return {"stun": self.stun, "body": self.body}


def normal_face(face: int, half: bool = False) -> Damage:
    if half:
        return Damage((face + 1) // 2, int(face >= 4))
    return Damage(face, 0 if face == 1 else 2 if face == 6 else 1)


def stun_multiplier(face: int) -> int:
    return max(1, face - 1)


def normal_damage(formula: Formula, pips: int, body: int) -> Damage:
    return Damage(max(0, pips + formula.plus), body)


def killing_damage(formula: Formula, pips: int, multiplier: int) -> Damage:
    body = max(1, pips + formula.plus)
    return Damage(body * multiplier, body)


class Rolled(NamedTuple):
    formula: Formula
    kind: Kind
    faces: tuple[int, ...]
    multiplier_face: int | None
    damage: Damage


def roll(dice: Dice, purpose: str, formula: Formula, kind: Kind = "normal") -> Rolled:
    faces = dice.roll(purpose, formula.faces)
    counted = [normal_face(face, half=n == formula.dice) for n, face in enumerate(faces)]
    pips, body = sum(die.stun for die in counted), sum(die.body for die in counted)
    if kind == "normal":
        return Rolled(formula, kind, faces, None, normal_damage(formula, pips, body))
    (face,) = dice.roll("multiplier", 1)
    return Rolled(formula, kind, faces, face, killing_damage(formula, pips, stun_multiplier(face)))


class Defense(NamedTuple):
    """What one character takes off one kind of attack."""

    name: str
    stun: int
    body: int
    doubles_stun: bool = False

    @classmethod
    def of(cls, sheet: Sheet, kind: Kind, vs: str, was_out: bool) -> "Defense":
        total, resistant = (sheet.pd, sheet.rpd) if vs == "pd" else (sheet.ed, sheet.red)
        total = max(total, resistant)
        if kind == "normal":
            return cls(f"{vs.upper()} {total}", total, total, was_out)
        if not resistant:
            return cls(f"No resistant {vs.upper()}", 0, 0, was_out)
        return cls(f"{vs.upper()} {total}, {resistant} resistant", total, resistant, was_out)

    def against(self, damage: Damage) -> Damage:
        body = max(0, damage.body - self.body)
        return Damage(max(body, damage.stun * (1 + self.doubles_stun) - self.stun), body)
