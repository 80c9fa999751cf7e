"""The areas that powers such as Darkness keep on the map."""

from functools import lru_cache
from itertools import islice
from typing import Annotated

from msgspec import Meta

from hexfall_rules.board.features import EPSILON
from hexfall_rules.board.geometry import corner
from hexfall_rules.board.hexes import Hex, ray, within
from hexfall_rules.board.sight.field_of_view import Screen
from hexfall_rules.hero.active_effects import Markable
from hexfall_rules.hero.powers.modifiers import AreaLength
from hexfall_rules.hero.senses.groups import Group
from hexfall_rules.values import Number, Value

HEIGHT = 2


class Zone(Value, frozen=True):
    """It lasts while its owner's power is on."""

    owner: str
    power: str
    centre: Hex
    radius: AreaLength
    """Counted as an area's, so 1 is one hex."""
    base: float
    """The height of the ground or the floor under its centre."""
    label: Annotated[str, Meta(max_length=500)]
    """What anyone who sees the zone is told."""
    blocks: tuple[Group, ...] = ()
    """The groups whose senses do not work into, out of or through it."""
    marker: dict[Markable, Number] | None = None
    """What it adds to the values of whoever is inside, if it marks them."""
    is_private: bool = False
    """Whether it is shown only to those who know its owner's sheet."""
    spares_owner: bool = False
    is_on_a_floor: bool = False
    ceiling: float | None = None
    """The elevation of the floor over its centre, above which it does not reach."""

    def affects(self, character_id: str) -> bool:
        return not (self.spares_owner and character_id == self.owner)

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return within(self.centre, self.radius - 1)

    def contains(self, cell: Hex, height: float) -> bool:
        return self.centre.steps_to(cell) < self.radius and self.spans(height)

    def spans(self, height: float) -> bool:
        is_below = self.is_on_a_floor and height < self.base - EPSILON
        is_above = self.ceiling is not None and height > self.ceiling - EPSILON
        return height < self.base + HEIGHT and not (is_below or is_above)

    def lies_across(self, start: Hex, start_height: float, end: Hex, end_height: float) -> bool:
        """Whether a line touches the zone. One that runs along its edge does not."""
        if self.contains(start, start_height) or self.contains(end, end_height):
            return True
        steps = start.steps_to(end)
        if steps < 2 or self.centre.steps_to(start) >= steps + self.radius:
            return False
        climb = (end_height - start_height) / steps
        between = islice(ray(start, end.minus(start)), steps - 1)
        return any(
            all(self.contains(cell, start_height + climb * step) for cell in cells)
            for step, cells in enumerate(between, 1)
        )


@lru_cache(maxsize=64)
def outline(centre: Hex, radius: int) -> tuple[Screen, ...]:
    """Returns the outer edges of the hexes of a radius."""
    rim = (cell for cell in within(centre, radius - 1) if centre.steps_to(cell) == radius - 1)
    return tuple(
        (*corner(cell, facing - 1), *corner(cell, facing))
        for cell in rim
        for facing, other in enumerate(cell.neighbours())
        if centre.steps_to(other) == radius
    )
