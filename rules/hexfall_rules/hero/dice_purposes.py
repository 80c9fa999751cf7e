"""What HERO's dice are rolled for. A command fixes dice by these names."""

from typing import Literal

Purpose = Literal[
    "to_hit", "block", "deflect", "dive", "drift", "location", "damage", "effect",
    "multiplier", "knockback",
    "breakfall", "impact", "exhaustion", "order", "strength", "push", "activation", "presence",
    "skill", "perception", "breakout", "side_effect",
]  # fmt: skip
