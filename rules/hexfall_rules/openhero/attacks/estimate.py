"""An attack's odds, from which the previews and the computer's choices are both made."""

from functools import cached_property

from hexfall_rules.engine.estimates import Estimate
from hexfall_rules.openhero.attacks import odds
from hexfall_rules.openhero.attacks.to_hit import PreparedAttack, prepare_attack, require_possible
from hexfall_rules.openhero.commands import AttackFields
from hexfall_rules.openhero.fight import OpenContext


class AttackEstimate(Estimate):
    def __init__(self, context: OpenContext, prepared: PreparedAttack) -> None:
        self.context, self.prepared = context, prepared

    @property
    def hit(self) -> float:
        return self.prepared.to_hit.chance

    @cached_property
    def wounds(self) -> odds.Odds | None:
        """What one hit does to a character, unless the dice have too many totals."""
        victim = self.prepared.victim
        return odds.hit_odds(self.context, self.prepared, victim) if victim else None

    @property
    def distances(self) -> dict[int, float]:
        return self.wounds.distances if self.wounds else {}


def estimate(context: OpenContext, attack: AttackFields) -> AttackEstimate:
    """Returns an attack's odds, whoever's TICK it is."""
    prepared = prepare_attack(context, attack)
    require_possible(context, prepared)
    return AttackEstimate(context, prepared)
