"""Sense groups, and the senses that a character has."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from hexfall_rules.engine.wording import listed

Group = Literal["sight", "hearing", "smell", "touch", "radio", "mental", "unusual"]
GROUPS: tuple[Group, ...] = get_args(Group)
Groups = Annotated[tuple[Group, ...], Meta(min_length=1, max_length=len(GROUPS))]
SIGHT: tuple[Group, ...] = ("sight",)
Perceived = Literal["targeting", "other", "none"]
"""The best kind of sense by which one character perceives another."""

FURTHER_GROUP_COST = 5


class Sense(NamedTuple):
    group: Group
    targeting: bool = False
    reach: int | None = None
    """The greatest distance at which it works, in the sheet's unit, if it has a limit."""
    bonus: int = 0
    """What it adds to a Perception roll."""
    needs_light: bool = False

    @property
    def works_like_sight(self) -> bool:
        """Whether it is targeting at any distance, so that its owner is not blind."""
        return self.targeting and self.reach is None


NORMAL_SENSES = (Sense("sight", targeting=True, needs_light=True), Sense("hearing"))


def flash_key(group: Group) -> str:
    """Returns the key of the effect that a Flash leaves on one group."""
    return "flash" if group == "sight" else f"flash {group}"


def further_groups_cost(groups: Sequence[Group]) -> int:
    """Returns the price of a power's groups after the first.

    >>> further_groups_cost(["sight", "radio", "hearing"])
    10
    """
    return FURTHER_GROUP_COST * (len(set(groups)) - 1)


def groups_text(groups: Sequence[Group]) -> str:
    return listed(dict.fromkeys(groups))
