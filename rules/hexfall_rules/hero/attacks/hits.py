"""Resolves a hit: rolls its dice, passes them through barriers, and applies the defenses."""

from collections.abc import Iterable
from typing import NamedTuple

from hexfall_rules.board.board import Board, Crossing
from hexfall_rules.board.features import MapObject, Wall
from hexfall_rules.board.geometry import are_joined
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Reason, Secret
from hexfall_rules.engine.fight import Toward
from hexfall_rules.hero import breakfall, damage, health
from hexfall_rules.hero.attacks import attack_log, obstacles
from hexfall_rules.hero.attacks.knockback import KnockbackRoll, can_knock_back
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import HALF, NO_DAMAGE, Damage, DamageRoll
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.hit_locations import HIT_LOCATIONS, HitLocation, location_for_roll
from hexfall_rules.hero.mitigation import defense_of
from hexfall_rules.hero.powers.model import NonDamagingAttack
from hexfall_rules.hero.state import Character


class Hit(NamedTuple):
    """One damage roll against one character."""

    shot: PreparedAttack
    rolled: DamageRoll
    barriers: tuple[Crossing, ...]
    toward: Toward | None
    place: HitLocation | None = None
    rolled_with: bool = False
    spent: int = 0
    """What barriers took off an area on the way to its centre."""
    is_spreading: bool = False
    """Whether the hit is spreading out from an area's centre."""


class Hits:
    """Resolves the hits of one action, and collects what its knockback and aftermath need."""

    def __init__(self, context: HeroContext) -> None:
        self.context = context
        self.before = context.tokens
        self.knocks: dict[str, KnockbackRoll] = {}
        self.last: DamageRoll | None = None
        self.broke = False
        self.taken: dict[str, Damage] = {}
        self.shattered: set[str] = set()
        """The panes that the log has already said are broken."""

    def roll(self, shot: PreparedAttack, place: HitLocation | None = None) -> DamageRoll:
        blow, multiplier = shot.blow, place.killing_stun if place else None
        purpose = shot.power.dice_purpose
        self.last = damage.roll(self.context, purpose, blow.formula, blow.counting, multiplier)
        rolled = damage_dealt(shot, self.last.damage)
        self.context.result.update({"dice": str(blow.formula), "rolled": rolled.as_result()})
        return self.last

    def land(self, shot: PreparedAttack, rolled_with: bool = False) -> None:
        """Resolves one hit on the attack's single target."""
        target, place = shot.line.target, _hit_location(self.context, shot)
        rolled = self.roll(shot, place)
        barriers = in_the_line_of_fire(self.context, shot)
        hit = Hit(shot, rolled, barriers, shot.toward, place, rolled_with)
        if isinstance(target, Character):
            self.on(target.id, hit)
        elif isinstance(target, Crossing | MapObject):
            self._damage_obstacle(target, hit)

    def on(self, victim_id: str, hit: Hit) -> None:
        victim, taken = self.context.tokens[victim_id], NO_DAMAGE
        if (passing := self.through_barriers(hit)) is not None:
            if isinstance(power := hit.shot.power, NonDamagingAttack):
                self._affect(victim, hit, power)
            else:
                taken = self._wound(victim, hit, passing)
        if self.context.knowledge.sees(victim_id):
            self.taken[victim_id] = taken
            self.context.result["taken"] = Secret((victim.named,), taken.as_result())

    def report_victims(self, shots: list[PreparedAttack]) -> None:
        """For an attack that can have several victims, lists each one that the sender can see.

        The result's own `taken` and `knockback` are then those of the character who was aimed
        at, or else of the only victim.
        """
        context, first = self.context, shots[0]
        if not first.power.area and all(shot.victim == first.victim for shot in shots):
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
        self.knocks = {
            k: each._replace(is_main_target=k == main) for k, each in self.knocks.items()
        }

    def through_barriers(self, hit: Hit) -> Damage | None:
        """Breaks the barriers that the hit can, and gives what passes them all."""
        context, shot, barriers = self.context, hit.shot, barriers_to(hit.shot, hit.barriers)
        force = damage_dealt(shot, hit.rolled.damage) if shot.power.does_damage else NO_DAMAGE
        passing, broken = past_barriers(force.less(hit.spent), barriers)
        for barrier in barriers[:broken]:
            if not obstacles.is_standing(context, barrier):
                continue
            context.update(board=context.board.with_damage_at(barrier, 0))
            if not (hit.is_spreading and barrier.wall.id in self.shattered):
                self.shattered |= _whole_pane(context.board, barrier.wall)
                attack_log.barrier_broken(context, barrier)
        # To say for whom an area was stopped would give away anybody hidden behind the pane.
        if passing is None and not hit.is_spreading:
            attack_log.barrier_held(context, shot, hit.rolled, barriers[broken])
        return passing

    def _affect(self, victim: Character, hit: Hit, power: NonDamagingAttack) -> None:
        context = self.context
        outcome = power.on_hit(victim, hit.rolled, context.fight.edition)
        attack_log.affected(context, hit.shot, hit.rolled, outcome)
        health.change(context, outcome.target)
        if outcome.total is not None and context.knowledge.sees(victim.id):
            context.result["effect"] = Secret((victim.named,), outcome.total)

    def _wound(self, victim: Character, hit: Hit, passing: Damage) -> Damage:
        context, shot, before = self.context, hit.shot, self.before[victim.id]
        defense = defense_of(
            context.fight, victim, shot.power, before.knocked_out, hit.place, hit.rolled_with
        )
        counted = penetration(shot, hit.rolled.damage, hit.rolled.count_of_body, passing)
        force = passing
        is_thrown = shot.maneuver.falls and not victim.altitude
        if is_thrown and breakfall.halves_throw(context, victim.id, hit.rolled.formula):
            force = passing.times(HALF, HALF)
        taken = defense.against(force, counted)
        attack_log.wounded(context, shot, victim, hit.rolled, force, counted, defense)
        health.injure(context, victim.id, taken)
        # Several hits on one target get one knockback roll, on the highest BODY.
        earlier = self.knocks.get(victim.id)
        if can_knock_back(shot, victim) and (not earlier or passing.body > earlier.body):
            self.knocks[victim.id] = KnockbackRoll(
                shot, before, passing.body, hit.toward, hit.rolled_with
            )
        return taken

    def _damage_obstacle(self, target: Crossing | MapObject, hit: Hit) -> None:
        context = self.context
        if (passing := self.through_barriers(hit)) is not None:
            worn = obstacles.damage_obstacle(
                context, obstacles.current_state(context, target), passing.body
            )
            self.broke |= worn.broke
            context.result.update({"broke": self.broke, "taken": Damage(0, worn.lost).as_result()})
            attack_log.obstacle_damaged(context, hit.shot, hit.rolled, worn)


def damage_dealt(shot: PreparedAttack, rolled: Damage) -> Damage:
    """Returns the damage that a roll does for this attack, before barriers and defenses."""
    if shot.power.does_damage and not shot.power.does_body:
        return Damage(rolled.stun, 0)
    share = shot.maneuver.rule.body_share
    return rolled if share == 1 else rolled.times(1, share)


def penetration(shot: PreparedAttack, rolled: Damage, body_counted: int, passing: Damage) -> int:
    """Returns Penetrating's minimum: the BODY counted as normal, less what barriers took."""
    return max(0, body_counted - (damage_dealt(shot, rolled).body - passing.body))


def uses_locations(context: HeroContext, shot: PreparedAttack) -> bool:
    """Whether an attack that was not aimed at a hit location still rolls for one."""
    is_single = shot.sole_victim is not None and shot.power.does_body
    return is_single and context.fight.options.hit_locations == "always"


def _hit_location(context: HeroContext, shot: PreparedAttack) -> HitLocation | None:
    if shot.attack.location and shot.victim:
        return HIT_LOCATIONS[shot.attack.location]
    if not uses_locations(context, shot):
        return None
    faces = context.dice.roll("location", 3)
    place, why = location_for_roll(sum(faces)), Reason((f"Hit location {sum(faces)}",), faces)
    context.log("It lands on ", shot.line.named, f"'s {place.name}.", why=[why])
    return place


def barriers_to(shot: PreparedAttack, barriers: tuple[Crossing, ...]) -> tuple[Crossing, ...]:
    return () if shot.power.passes_barriers else barriers


def past_barriers(rolled: Damage, barriers: Iterable[Crossing]) -> tuple[Damage | None, int]:
    """Returns the damage that gets through the barriers, if any, and how many of them break."""
    broken = 0
    for barrier in barriers:
        if rolled.body <= barrier.toughness:
            return None, broken
        rolled, broken = rolled.less(barrier.toughness), broken + 1
    return rolled, broken


def in_the_line_of_fire(context: HeroContext, shot: PreparedAttack) -> tuple[Crossing, ...]:
    """Returns the barriers that still stand after the action's earlier hits."""
    barriers = barriers_to(shot, shot.line.sight.barriers)
    return tuple(each for each in barriers if obstacles.is_standing(context, each))


def _whole_pane(board: Board, wall: Wall) -> set[str]:
    """Returns the ids of a see-through wall and of the matching pieces joined to it."""
    pieces, found = [wall], {wall.id}
    for piece in pieces:
        for key in board.wall_index.near(piece.start, piece.end, 0.1):
            other = board.walls[key]
            is_alike = (other.kind, other.defense) == (wall.kind, wall.defense)
            if key not in found and is_alike and are_joined(other, piece):
                found.add(key)
                pieces.append(other)
    return found
