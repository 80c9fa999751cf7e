"""An attack's odds, from which the previews and the computer's choices are both made."""

from functools import cached_property

from hexfall_rules.board.hexes import distance
from hexfall_rules.engine.estimates import Estimate
from hexfall_rules.hero.actions import defensive
from hexfall_rules.hero.attacks import areas, moving_attacks, odds
from hexfall_rules.hero.attacks.declare import aimed
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, line_to, maneuver_for, prepare_attack
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext


class AttackEstimate(Estimate):
    def __init__(self, context: HeroContext, prepared: PreparedAttack) -> None:
        self.context, self.prepared = context, prepared

    @cached_property
    def hit(self) -> float:
        return odds.to_hit(self.context, self.prepared)

    @property
    def rolls_its_dice(self) -> bool:
        return self.prepared.maneuver.rule.does_damage or self.prepared.maneuver.has_own_damage

    @property
    def is_wounding(self) -> bool:
        return self.prepared.power.does_damage and self.rolls_its_dice

    @cached_property
    def wounds(self) -> odds.DamageOdds:
        """What one hit does to the character at whom a wounding attack is aimed."""
        assert self.prepared.victim
        return odds.damage_odds(self.context, self.prepared, self.prepared.victim)

    @cached_property
    def distances(self) -> dict[int, float]:
        victim = self.prepared.victim if self.is_wounding else None
        return odds.knockback_distribution(self.context, self.prepared, victim) if victim else {}

    @cached_property
    def area(self) -> areas.PlacedArea | None:
        if not self.prepared.power.area:
            return None
        return areas.place_area(self.context, self.prepared, areas.aimed_at(self.prepared))

    @cached_property
    def caught(self) -> dict[str, float]:
        if not (area := self.area):
            return {}
        found = areas.characters_caught(self.context, self.prepared, area.centre)
        return {
            each.id: 1 - distance(area.centre, each.at) / area.size if area.is_explosion else 1
            for each, _ in found
        }


def estimate(context: HeroContext, attack: AttackFields) -> AttackEstimate:
    """Returns an attack's odds after any run-up and aborts, whoever's Phase it is."""
    maneuver = maneuver_for(context, attack)
    context, attack = context.trial(), aimed(context, attack, maneuver)
    moving_attacks.approach(context, attack, maneuver)
    for abort in attack.aborts:
        defensive.preview_abort(context, abort)
    line = line_to(context, attack, attack.target)
    return AttackEstimate(context, prepare_attack(context, attack, line))
