"""What an attack is made with: its dice, its reach and its END."""

from typing import NamedTuple

from hexfall_rules.hero5.damage import Kind
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.health import end_cost
from hexfall_rules.hero5.sheet import Power
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import Refusal

INCHES_A_POINT = 5


class Blow(NamedTuple):
    title: str
    formula: Formula
    end: int
    kind: Kind = "normal"
    vs: str = "pd"
    reach: int | None = None
    """In inches; None for hand-to-hand."""
    double_knockback: bool = False

    @property
    def dice(self) -> str:
        return f"{self.formula}{' killing' if self.kind == 'killing' else ''}"


def blow_with(attacker: Character, power_id: str | None) -> Blow:
    strength = attacker.sheet.strength
    if power_id is None:
        return Blow("Punch", Formula.normal(strength), end_cost(strength))
    power = next((power for power in attacker.sheet.attacks if power.id == power_id), None)
    if not power:
        raise Refusal(attacker.named, f' has no attack "{power_id}".')
    end = end_cost(power.active_points) if power.end is None else power.end
    return Blow(
        power.title,
        _with_strength(power, strength) if power.adds_str else power.formula,
        end + (end_cost(strength) if power.adds_str else 0),
        power.kind,
        power.vs,
        INCHES_A_POINT * power.active_points if power.ranged else None,
        power.double_knockback,
    )


def _with_strength(power: Power, strength: int) -> Formula:
    """A Hand Attack's dice and STR are both base. A killing attack at most doubles."""
    if power.kind == "normal":
        return Formula.normal(power.active_points + strength)._replace(plus=power.formula.plus)
    base = power.formula.killing_classes
    added = min(base, strength // 5)
    return Formula.killing(base + added) if added else power.formula
