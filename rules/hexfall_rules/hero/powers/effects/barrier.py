"""Barrier: a see-through wall that is paid for once, and stands until it is broken."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from hexfall_rules.board.features import Wall
from hexfall_rules.board.hexes import Point
from hexfall_rules.hero.editions import SIXTH, Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.model import SIXTH_ONLY, WallPower
from hexfall_rules.values import MAX_NUMBER, Count

BASE_COST = 3
"""The price of a Barrier 1 m long and 1 m high."""
Metres = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]


class Barrier(WallPower, frozen=True, kw_only=True, tag="barrier"):
    label = "Barrier"
    editable = ("pd", "ed", "body", "length", "height")
    exists_in = SIXTH_ONLY
    duration = "instant"
    ends_phase = False

    pd: Count = 0
    ed: Count = 0
    body: Count = 0
    length: Metres = 1
    height: Metres = 1

    @property
    def public_name(self) -> str:
        return "a barrier"

    @property
    def toughness_text(self) -> str:
        return f"PD {self.pd} · ED {self.ed} · BODY {self.body} · up to {self.length}m"

    @property
    def longest(self) -> float:
        return self.length / SIXTH.units_per_hex

    def effect_points(self, edition: Edition) -> Fraction:
        size = self.length - 1 + self.height - 1
        return BASE_COST + Rate(3, 2).of(self.pd + self.ed) + self.body + size

    def wall(self, wall_id: str, start: Point, end: Point) -> Wall:
        return Wall(
            wall_id,
            start,
            end,
            self.pd,
            body=self.body,
            height=self.height / SIXTH.units_per_hex,
            kind="window",
            name="barrier",
            material="force_wall",
            ed=self.ed,
        )
