"""The light of a map, and its lamps."""

from typing import Literal

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.values import Colour, Count, Id, Position, Value

Daylight = Literal["day", "dim", "dark"]
MAX_LIGHTS = 2000


class Light(Value, frozen=True):
    """A lamp that is no object, so that nothing hits or breaks it."""

    id: Id
    at: Hex
    radius: Count
    """In steps from its hex."""
    base: Position | None = None
    """The elevation of the surface that it stands on. With none, that is the ground."""
    colour: Colour | None = None

    def moved_to(self, at: Hex, base: float | None) -> "Light":
        return replace(self, at=at, base=base)
