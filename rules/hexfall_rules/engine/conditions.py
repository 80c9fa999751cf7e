"""Reads the conditions that a file or the GM names."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keyword

C = TypeVar("C", bound=str)


def read_conditions(written: Iterable[str], known: Sequence[C]) -> set[C]:
    """Returns the named conditions, and refuses a name that is not among `known`."""
    names = set(map(normalise_keyword, written))
    if unknown := names.difference(known):
        raise Refusal(f'"{min(unknown)}" is not a condition. These are: {", ".join(known)}.')
    return {condition for condition in known if condition in names}
