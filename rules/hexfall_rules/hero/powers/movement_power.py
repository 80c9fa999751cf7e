"""The base of the powers that give a mode of movement while they are on."""

from typing import ClassVar

from hexfall_rules.hero.commands import Mode
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.values import Count

POWER_MODES = frozenset(("gliding", "swinging", "tunneling", "clinging"))


class MovementPower(ConstantPower, frozen=True, kw_only=True):
    editable: ClassVar[tuple[str, ...]] = ("levels",)
    mode: ClassVar[Mode]

    levels: Count = 1
    """A full move, in inches or in 6th Edition metres."""

    @property
    def digs_through(self) -> int:
        """The highest DEF that it passes."""
        return 0
