"""The conditions that an OpenHero character can have."""

from typing import Literal, get_args

GmCondition = Literal[
    "prone", "unconscious", "grappled", "pinned", "poisoned", "controlled", "blind", "oblivious",
    "invisible", "located", "disarmed", "dead",
]  # fmt: skip
"""The conditions that are stored, and that the GM can switch on and off."""

DerivedCondition = Literal["fatigued", "incapacitated", "dying"]
"""The conditions that follow from HP and PR."""

Condition = Literal[GmCondition, DerivedCondition]

GM_CONDITIONS: tuple[GmCondition, ...] = get_args(GmCondition)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
