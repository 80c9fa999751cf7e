"""What an effect's own file tells the autopilot, where trying the power would not."""

from typing import Literal, NamedTuple


class CombatUse(NamedTuple):
    """One way to use a power in a fight."""

    worth: float = 0
    """What it gains that no current value shows. Taking one foe out is worth 1."""
    level: Literal[0, 10, 20, 30] = 0
    text: str = ""
    """The level and the words with which an attack is declared."""
