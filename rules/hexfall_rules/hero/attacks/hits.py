"""Resolves a hit: rolls its dice, passes them through barriers, and applies the defenses."""

from fractions import Fraction
from typing import NamedTuple

from hexfall_rules.board.board import Barrier
from hexfall_rules.board.features import MapObject
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Reason, Secret
from hexfall_rules.engine.fight import Toward
from hexfall_rules.hero import damage, health
from hexfall_rules.hero.attacks import adjusting, attack_log, obstacles
from hexfall_rules.hero.attacks.barriers import (
    barriers_to,
    in_the_line_of_fire,
    past_barriers,
    whole_pane,
)
from hexfall_rules.hero.attacks.ongoing import afflictions
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import HALF, NO_DAMAGE, Damage, DamageRoll, higher
from hexfall_rules.hero.defenses import defense_rolls, negation
from hexfall_rules.hero.defenses.hit_locations import HIT_LOCATIONS, HitLocation, location_for_roll
from hexfall_rules.hero.defenses.mitigation import Blow, DiceCount, special_points
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.knockback import breakfall
from hexfall_rules.hero.knockback.knockback_rolls import KnockbackRoll, can_knock_back
from hexfall_rules.hero.mental import effect_roll
from hexfall_rules.hero.powers.adjustment import EffectRollAttack
from hexfall_rules.hero.powers.attack_power import NonDamagingAttack
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents import coordination


class Hit(NamedTuple):
    """One damage roll against one character."""

    prepared: PreparedAttack
    rolled: DamageRoll
    barriers: tuple[Barrier, ...]
    toward: Toward | None
    location: HitLocation | None = None
    rolled_with: bool = False
    spent: int = 0
    """What barriers took off an area on the way to its centre."""
    is_spreading: bool = False
    """Whether the hit is spreading out from an area's centre."""

    @property
    def dealt(self) -> Damage:
        return damage_dealt(self.rolled.damage, body_share(self.prepared))


class Hits:
    """Resolves the hits of one action, and collects what its knockback and aftermath need."""

    def __init__(self, context: HeroContext) -> None:
        self.context = context
        self.before = context.tokens
        self.knockback_rolls: dict[str, KnockbackRoll] = {}
        self.last: DamageRoll | None = None
        self.broke = False
        self.is_coordinated = False
        self.taken: dict[str, Damage] = {}
        self.shattered: set[str] = set()
        """The panes that the log has already said are broken."""

    def roll(self, prepared: PreparedAttack, location: HitLocation | None = None) -> DamageRoll:
        dice, multiplier = prepared.dice, location.killing_stun if location else None
        purpose, modifiers = prepared.power.dice_purpose, prepared.power.modifiers
        counting = "normal" if dice.is_all_negated else dice.counting
        self.last = damage.roll(
            self.context, purpose, dice.formula, counting, multiplier, modifiers
        )._replace(negated=dice.negated)
        rolled = damage_dealt(self.last.damage, body_share(prepared))
        self.context.result.update({"dice": str(dice.formula), "rolled": rolled.as_result()})
        return self.last

    def land(self, prepared: PreparedAttack, rolled_with: bool = False) -> None:
        """Resolves one hit on the attack's single target."""
        context, target, rule = self.context, prepared.line.target, prepared.maneuver.rule
        is_shared = rule.throws_thing or (prepared.maneuver.moving and rule.rebounds)
        left = prepared if is_shared else negated(context, prepared)
        location = None if left.dice.is_all_negated else _hit_location(context, prepared)
        rolled = self.roll(left, location)
        if victim := prepared.victim:
            unmet = prepared.attack.unmet
            rolled = negation.own_part(context, victim, prepared.power, rolled, unmet)
        barriers = in_the_line_of_fire(context, prepared)
        hit = Hit(prepared, rolled, barriers, prepared.toward, location, rolled_with)
        if isinstance(target, Character):
            self.on(target.id, hit)
        elif isinstance(target, Barrier | MapObject):
            self._damage_obstacle(target, hit)

    def on(self, victim_id: str, hit: Hit) -> None:
        victim, taken = self.context.tokens[victim_id], NO_DAMAGE
        if hit.rolled.is_all_negated:
            attack_log.negated(self.context, hit.prepared, victim, hit.rolled)
            if not hit.barriers:
                afflictions.begin(self.context, hit.prepared, victim_id, hit.rolled)
        elif (passing := self.through_barriers(hit)) is not None:
            if isinstance(power := hit.prepared.power, MentalPower):
                effect_roll.affect(self.context, hit.prepared, power, victim, hit.rolled)
            elif isinstance(power, EffectRollAttack):
                adjusting.affect(self.context, hit.prepared, victim, hit.rolled)
            elif isinstance(power, NonDamagingAttack):
                self._affect(victim, hit, power)
            else:
                taken = self._wound(victim, hit, passing)
            self._note_knockback(victim, hit, passing)
            afflictions.begin(self.context, hit.prepared, victim_id, hit.rolled)
        if self.context.knowledge.sees(victim_id):
            self.taken[victim_id] = taken
            self.context.result["taken"] = Secret((victim.named,), taken.as_result())

    def report_victims(self, series: list[PreparedAttack]) -> None:
        """For an attack that can have several victims, lists each one that the sender can see.

        The result's own `taken` and `knockback` are then those of the character who was aimed
        at, or else of the only victim.
        """
        context, first = self.context, series[0]
        if not first.power.area and all(prepared.victim == first.victim for prepared in series):
            return
        mark = Hex.containing(first.line.point)
        aimed_at = [key for key in self.taken if mark in self.before[key].figure.hexes]
        candidates = [first.victim.id] if first.victim else aimed_at or list(self.taken)
        main = candidates[0] if len(candidates) == 1 else None
        if first.power.area or first.victim:
            context.result.pop("taken", None)
        context.result["victims"] = []
        for key, lost in self.taken.items():
            name = self.before[key].named
            taken = Secret((name,), lost.as_result())
            context.result["victims"].append({"id": name, "taken": taken, "knockback": None})
            if key == main:
                context.result["taken"] = taken
        self.knockback_rolls = {
            k: each._replace(is_main_target=k == main) for k, each in self.knockback_rolls.items()
        }

    def through_barriers(self, hit: Hit) -> Damage | None:
        """Breaks the barriers that the hit can, and returns the damage that passes them."""
        context, prepared = self.context, hit.prepared
        barriers = barriers_to(prepared, hit.barriers)
        force = NO_DAMAGE
        if prepared.power.does_damage:
            force = hit.dealt
        passing, broken = past_barriers(force.less(hit.spent), barriers)
        for barrier in barriers[:broken]:
            if not obstacles.is_standing(context, barrier):
                continue
            context.update(board=context.board.with_damage_at(barrier, 0))
            if not (hit.is_spreading and barrier.thing.id in self.shattered):
                self.shattered |= whole_pane(context.board, barrier.thing)
                attack_log.barrier_broken(context, barrier)
        # To say for whom an area was stopped would give away anybody hidden behind the pane.
        if passing is None:
            arriving = force.body - hit.spent - sum(each.toughness for each in barriers[:broken])
            worn = obstacles.wear(context, barriers[broken], arriving)
            if not hit.is_spreading:
                attack_log.barrier_held(context, prepared, hit.rolled, barriers[broken], worn)
        return passing

    def _affect(self, victim: Character, hit: Hit, power: NonDamagingAttack) -> None:
        context = self.context
        force, blow = Damage(0, hit.rolled.count_of_body), blow_of(hit.prepared, victim, None)
        blow = defense_rolls.roll_defenses(context, victim, power, force, blow)
        defenses = special_points(victim, power, blow)
        outcome = power.on_hit(context.tokens[victim.id], hit.rolled, defenses)
        attack_log.affected(context, hit.prepared, hit.rolled, outcome)
        health.change(context, outcome.target)
        if outcome.total is not None and context.knowledge.sees(victim.id):
            context.result["effect"] = Secret((victim.named,), outcome.total)

    def _wound(self, victim: Character, hit: Hit, passing: Damage) -> Damage:
        context, prepared, before = self.context, hit.prepared, self.before[victim.id]
        counted = DiceCount(
            penetration(hit.dealt, hit.rolled.count_of_body, passing),
            hit.rolled.first_half if prepared.power.modifiers.reduced_penetration else 1,
        )
        force = passing
        is_thrown = prepared.maneuver.falls and not victim.is_aloft
        if is_thrown and breakfall.halves_throw(context, victim.id, hit.rolled.formula):
            force = passing.times(HALF, HALF)
        blow = blow_of(prepared, victim, hit.location)._replace(rolled_with=hit.rolled_with)
        defense = defense_rolls.meet_hit(
            context, victim, prepared.power, force, before.knocked_out, blow
        ).after(prepared.earlier)
        taken = defense.against(force, counted)
        attack_log.wounded(context, prepared, victim, hit.rolled, force, counted, defense)
        health.injure(context, victim.id, taken)
        if self.is_coordinated and victim.id != prepared.attacker.id:
            coordination.add_hit(context, prepared.attacker.id, victim.id, taken.stun)
        adjusting.absorb(context, victim.id, prepared, force.body)
        return taken

    def _note_knockback(self, victim: Character, hit: Hit, passing: Damage) -> None:
        """Keeps the hit with the highest BODY, since one target gets one knockback roll."""
        body = knockback_body(hit.prepared, hit.rolled.damage, passing)
        earlier = self.knockback_rolls.get(victim.id)
        if can_knock_back(hit.prepared, victim) and (not earlier or body > earlier.body):
            self.knockback_rolls[victim.id] = KnockbackRoll(
                hit.prepared, self.before[victim.id], body, hit.toward, hit.rolled_with
            )

    def _damage_obstacle(self, target: Barrier | MapObject, hit: Hit) -> None:
        context = self.context
        if (passing := self.through_barriers(hit)) is not None:
            obstacle = obstacles.current_state(context, target)
            if isinstance(obstacle, Barrier):
                obstacle = obstacles.as_met_by(obstacle, hit.prepared.power.defense)
            obstacle_damage = obstacles.damage_obstacle(context, obstacle, passing.body)
            self.broke |= obstacle_damage.broke
            context.result["broke"] = self.broke
            context.result["taken"] = Damage(0, obstacle_damage.lost).as_result()
            attack_log.obstacle_damaged(context, hit.prepared, hit.rolled, obstacle_damage)


def negated(context: HeroContext, prepared: PreparedAttack) -> PreparedAttack:
    """Returns the attack with the dice that its target's Damage Negation leaves."""
    victim, power = prepared.victim, prepared.power
    if not victim or not (
        classes := negation.classes_against(victim, power, prepared.attack.unmet)
    ):
        return prepared
    left = negation.dice_left(prepared.dice.formula, power, classes, context.fight.options)
    return prepared._replace(dice=prepared.dice._replace(formula=left, negated=classes))


def blow_of(prepared: PreparedAttack, victim: Character, location: HitLocation | None) -> Blow:
    return Blow(
        location,
        ignored=defense_rolls.unmet_defenses(victim, prepared.attack.unmet),
        weaknesses=prepared.attacker.weaknesses_found_in(victim),
    )


def body_share(prepared: PreparedAttack) -> Fraction | int:
    """Returns the share of the rolled BODY that the attack does."""
    if prepared.power.does_damage and not prepared.power.deals_body:
        return 0
    return prepared.maneuver.rule.body_share


def damage_dealt(rolled: Damage, share: Fraction | int) -> Damage:
    """Returns the damage that a roll does, before barriers and defenses."""
    if not share:
        return Damage(rolled.stun, 0)
    return rolled if share == 1 else rolled.times(1, share)


def knockback_body(prepared: PreparedAttack, rolled: Damage, passing: Damage) -> int:
    """Returns the BODY that knocks back. An attack that does none goes by what its dice count."""
    return passing.body if prepared.power.deals_body else rolled.body


def penetration(dealt: Damage, body_counted: int, passing: Damage) -> int:
    """Returns Penetrating's minimum: the BODY counted as normal, less what barriers took."""
    return higher(0, body_counted - (dealt.body - passing.body))


def uses_locations(context: HeroContext, prepared: PreparedAttack) -> bool:
    """Whether an attack that was not aimed at a hit location still rolls for one."""
    is_single = prepared.sole_victim is not None and prepared.power.meets_armor
    return is_single and context.fight.options.hit_locations == "always"


def _hit_location(context: HeroContext, prepared: PreparedAttack) -> HitLocation | None:
    if prepared.attack.location and prepared.victim:
        return HIT_LOCATIONS[prepared.attack.location]
    if not uses_locations(context, prepared):
        return None
    faces = context.dice.roll("location", 3)
    location, why = location_for_roll(sum(faces)), Reason((f"Hit location {sum(faces)}",), faces)
    context.log("It lands on ", prepared.line.named, f"'s {location.name}.", why=[why])
    return location
