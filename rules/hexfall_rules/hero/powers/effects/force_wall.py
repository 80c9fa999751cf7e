"""Force Wall: a see-through barrier with DEF and no BODY."""

from fractions import Fraction

from msgspec import field

from hexfall_rules.board.features import Wall
from hexfall_rules.board.hexes import Point
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.model import FIFTH_ONLY, WallPower
from hexfall_rules.values import Count


class ForceWall(WallPower, frozen=True, kw_only=True, tag="force_wall"):
    label = "Force Wall"
    exists_in = FIFTH_ONLY
    replaced_by = "Barrier"
    editable = ("def",)
    rate = ByEdition(Rate(5, 2), Rate(3, 2))

    defense: Count = field(default=0, name="def")

    @property
    def public_name(self) -> str:
        return "a force wall"

    @property
    def toughness_text(self) -> str:
        return f"DEF {self.defense}"

    def effect_points(self, edition: Edition) -> Fraction:
        """Returns the price of the wall's DEF, which is bought once as PD and once as ED."""
        return edition.pick(self.rate).of(2 * self.defense)

    def wall(self, wall_id: str, start: Point, end: Point) -> Wall:
        return Wall(
            wall_id,
            start,
            end,
            self.defense,
            body=0,
            kind="window",
            name="force wall",
            material="force_wall",
        )
