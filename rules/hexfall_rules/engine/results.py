"""The keys of a command's result that are the same in every game. Each game adds its own."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from hexfall_rules.engine.events import Name, Secret

Losses = Mapping[str, int]
"""The damage that was taken, by the game's name for what was lost."""

ImpactResult = TypedDict(
    "ImpactResult",
    {
        "with": Name | str,
        "broke": bool,
        "dice": NotRequired[Secret[str]],
        "taken": NotRequired[Secret[Losses]],
    },
)


class KnockbackResult(TypedDict):
    hexes: int
    impacts: NotRequired[list[ImpactResult]]
    """Left out while the knockback waits for a ruling."""
    taken: NotRequired[Secret[Losses]]


class Result(TypedDict, total=False):
    """What a command tells its sender. A `Secret` is left out for a seat that may not know it."""

    waiting: str
    """The tag of the task that waits for an answer."""
    hexes: int
    """The length of a move."""
    knockback: KnockbackResult | None

    # What an edit has made
    id: str
    ids: list[str]
    scenery: list[int]

    # The table's own commands
    seq: int
    kept: list[str]
    replaced: list[str]
