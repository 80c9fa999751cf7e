"""A measure beside its baseline, as a row of a Markdown table."""

from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import NamedTuple

Measure = Callable[[], float]
"""It does one thing once, and gives the seconds that it took."""

ROUNDS = 30
TIMES_PER_ROUND = 20

HEADING = """\
| Measure | Hexfall | Baseline | Its figure | Ratio | Target |
|---|--:|---|--:|--:|--:|"""


class Row(NamedTuple):
    title: str
    ours: float
    baseline: str
    theirs: float
    target: float | None
    """The most that the ratio may be, or with `at_least` the least."""
    unit: str = "ms"
    at_least: bool = False

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    @property
    def is_missed(self) -> bool:
        if self.target is None:
            return False
        return self.ratio < self.target if self.at_least else self.ratio > self.target

    def __str__(self) -> str:
        ours, theirs = (
            f"{figure:,.{2 if figure < 50 else 0}f} {self.unit}"
            for figure in (self.ours, self.theirs)
        )
        target = f"{'≥' if self.at_least else '≤'} {self.target:g}" if self.target else "none"
        cells = (self.title, ours, self.baseline, theirs, f"{self.ratio:.2f}", target)
        return f"| {' | '.join(cells)}{' MISSED' if self.is_missed else ''} |"


def milliseconds(*measures: Measure, rounds: int = ROUNDS) -> list[list[float]]:
    """They take turns, so that noise on the machine falls on each. The first round warms up."""
    times: list[list[float]] = [[] for _ in measures]
    for _ in range(1 + rounds):
        for measure, taken in zip(measures, times, strict=True):
            taken += (1000 * measure() for _ in range(TIMES_PER_ROUND))
    return [taken[TIMES_PER_ROUND:] for taken in times]


def medians(
    title: str,
    ours: Measure,
    baseline: str,
    theirs: Measure,
    target: float | None,
    rounds: int = ROUNDS,
) -> Row:
    our_times, their_times = milliseconds(ours, theirs, rounds=rounds)
    return Row(title, median(our_times), baseline, median(their_times), target)


def p99(times: Sequence[float]) -> float:
    return quantiles(times, n=100)[-1]
