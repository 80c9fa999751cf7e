"""Parses dice formulas of any size, and computes their exact odds."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hexfall_rules.engine.dice import Dice
from hexfall_rules.openhero.dice_purposes import Purpose

MAX_DICE, MAX_SIDES = 1000, 1000

_TERM = r"(?:\d{0,9}d\d{1,9}|\d{1,4})"
_SPELLING = re.compile(rf"{_TERM}(?:\+{_TERM}|-\d{{1,4}})*")


class DiceRoll(NamedTuple):
    total: int
    faces: tuple[int, ...]


class Formula(NamedTuple):
    dice: tuple[tuple[int, int], ...]
    """Pairs of the number of dice and their sides."""
    plus: int = 0

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for count, sides in self.dice)
        if not dice:
            return str(self.plus)
        return f"{dice}{self.plus:+}" if self.plus else dice

    @property
    def highest(self) -> int:
        return max(0, sum(count * sides for count, sides in self.dice) + self.plus)

    @property
    def spread(self) -> int:
        return sum(count * (sides - 1) for count, sides in self.dice)

    @property
    def mean(self) -> float:
        return max(0, self.highest - self.spread / 2)

    def roll(self, dice: Dice[Purpose], purpose: Purpose) -> DiceRoll:
        faces = tuple(face for each in self.dice for face in dice.roll(purpose, *each))
        return DiceRoll(max(0, sum(faces) + self.plus), faces)


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """
    >>> [str(parse(text)) for text in ("4D10", "d8 + 1d4 - 1", "3")]
    ['4d10', '1d8+1d4-1', '3']
    """
    tidy = re.sub(r"\s*([-+d])\s*", r"\1", text.strip().lower().replace("−", "-"))
    if not _SPELLING.fullmatch(tidy):
        raise ValueError(f'"{text}" is not dice; write them like 2d8, 1d12+2 or 1d8+1d4')
    dice, plus = [], 0
    for term in re.findall(rf"-?{_TERM}", tidy):
        count, is_dice, sides = term.partition("d")
        if is_dice:
            dice.append((int(count or 1), int(sides)))
        else:
            plus += int(term)
    if sum(count for count, _ in dice) > MAX_DICE:
        raise ValueError(f"a roll is at most {MAX_DICE} dice")
    if not all(1 <= sides <= MAX_SIDES for _, sides in dice):
        raise ValueError(f"a die has from 1 to {MAX_SIDES} sides")
    return Formula(tuple(dice), plus)


@lru_cache(maxsize=256)
def totals(formula: Formula) -> tuple[tuple[int, float], ...]:
    """Returns each possible total, with its chance.

    >>> totals(parse("2d2+1"))
    ((3, 0.25), (4, 0.5), (5, 0.25))
    """
    chances, least = np.ones(1), formula.plus
    for count, sides in formula.dice:
        least += count
        for _ in range(count):
            chances = np.convolve(chances, np.full(sides, 1 / sides))
    return tuple((max(0, total), float(chance)) for total, chance in enumerate(chances, least))
