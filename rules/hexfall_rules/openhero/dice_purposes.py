"""What OpenHero's dice are rolled for. A command fixes dice by these names."""

from typing import Literal

Purpose = Literal[
    "initiative", "to_hit", "special", "damage", "cover", "armor", "knockout", "impact", "save",
    "dying",
]  # fmt: skip
