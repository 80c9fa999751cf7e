"""Resolves a knockback or a fall, and damages everything involved."""

from collections.abc import Sequence
from dataclasses import replace

from hexfall_rules.board.movement.paths import Drop
from hexfall_rules.board.trajectory import Collision, Launch, Trajectory
from hexfall_rules.engine import knockback
from hexfall_rules.engine.events import Name, Part, Reason, Secret
from hexfall_rules.engine.knockback_resolver import (
    BaseKnockbackResolver,
    fall_through,
    has_given_way,
    land,
    straight_down,
    walkers_fall,
)
from hexfall_rules.engine.results import ImpactResult, KnockbackResult
from hexfall_rules.hero import damage, log
from hexfall_rules.hero.attacks.obstacles import damage_obstacle
from hexfall_rules.hero.damage import Damage, DamageRoll
from hexfall_rules.hero.fight import HeroContext, KnockbackTask
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.knockback import breakfall
from hexfall_rules.hero.knockback.impacts import (
    chance_to_give_way,
    collision_dice,
    drop,
    ends_on_open_ground,
    fall_dice,
    ground_dice,
    hurt,
    roll_landing,
)


def launch(context: HeroContext, task: KnockbackTask) -> Launch:
    target = context.tokens.get(task.target)
    is_moved = task.hexes or context.fight.options.knockback == "full"
    edition = context.fight.edition
    per_level = edition.in_hexes(edition.shrinking_knockback)
    shrunk = per_level * target.stats.shrinking if target and is_moved else 0
    start = knockback.launch(context, task, task.extra_inches + shrunk)
    desolid = (key for key, each in context.tokens.items() if each.intangible)
    flying = bool(target and target.stays_airborne)
    return replace(
        start,
        skip=(*start.skip, *desolid),
        flying=flying,
        fall_impact=_fall_impact,
        chance_to_give_way=chance_to_give_way,
    )


def _fall_impact(height: float) -> int:
    return fall_dice(height).dice


def drop_on_the_way(context: HeroContext, character_id: str, drops: Sequence[Drop]) -> None:
    """Resolves a move's falls. One that breaks a floor ends the move under the hole."""
    for each in drops:
        if not (flight := walkers_fall(context, each)):
            drop(context, character_id, each.height)
            continue
        resolver = KnockbackResolver(context, KnockbackTask(character_id, 0, "down"), flight)
        first_event = len(context.events)
        resolver.fall()
        if has_given_way(context, flight):
            resolver.animate(first_event, flight.feet + flight.fall)
            return


def fall_from_the_air(context: HeroContext, character_id: str) -> None:
    """Resolves a fall straight down, onto the ground or whatever floor or object is below."""
    character = context.tokens[character_id]
    passed = context.board.objects_at(character.at) if character.intangible else []
    task = KnockbackTask(character_id, 0, "down", skip=tuple(thing.id for thing in passed))
    flight = straight_down(context, task)
    if flight.fall:
        KnockbackResolver(context, task, flight).fly("fall")
    else:
        land(context, character_id, flight, "placed")


def _strength(hit: Collision, about: tuple[Name, ...]) -> Reason:
    if hit.toughness is None:
        return Reason((f"It cannot give way: the whole impact of {hit.strength}",))
    made_of = "PD + BODY" if hit.kind == "character" else "DEF + BODY"
    limit = f"the impact, against {made_of} {hit.toughness}"
    if hit.strength == hit.toughness:
        limit = f"its {made_of}"
    return Reason((f"Strength {hit.strength}: {limit}",), about=about)


def report_knockback(
    context: HeroContext, target: str, knockback: KnockbackResult, is_main: bool
) -> None:
    """Writes a knockback in the command's result, if the sender can see the target."""
    if not context.knowledge.sees(target):
        return
    if is_main:
        context.result["knockback"] = knockback
    for victim in context.result.get("victims", ()):
        if victim["id"].id == target:
            victim["knockback"] = knockback


class KnockbackResolver(BaseKnockbackResolver[HeroContext, KnockbackTask]):
    """Rolls and applies one knockback, impact by impact."""

    def __init__(self, context: HeroContext, task: KnockbackTask, flight: Trajectory) -> None:
        super().__init__(context, task, flight)
        self.results: list[ImpactResult] = []
        # Whether Breakfall halves the damage; None until it has been tried.
        self.halved: bool | None = None

    def play(self, is_main: bool = True) -> None:
        self.fly()
        knockback: KnockbackResult = {"hexes": self.task.hexes, "impacts": self.results}
        report_knockback(self.context, self.task.target, knockback, is_main)

    def resolve_impacts(self) -> None:
        context, flight, hexes = self.context, self.flight, self.task.hexes
        written = context.fight.edition.distance
        for collision in flight.collisions:
            self._collide(collision)
        if flight.fall:
            self.fall()
        elif flight.onto in context.board.floors and has_given_way(context, flight):
            self._fall_on(flight, 0)
        elif not hexes and self.distance:
            context.log(self.name, f" is sent {written(self.distance)} back.", tone="impact")
        on_feet = flight.airborne or self._breaks_fall()
        dice = ground_dice(hexes, context.fight.edition)
        if not on_feet and ends_on_open_ground(flight, hexes) and dice.faces:
            where = f"{written(self.distance)} away" if self.distance else "on the spot"
            self._land("ground", dice, f" lands {where}")
        if not (on_feet or self.thing):
            context.put(context.tokens[self.task.target].with_condition("prone"))
        if flight.airborne and hexes and not flight.collisions:
            context.log(self.name, f" tumbles through the air, {written(flight.altitude)} up.")

    def _breaks_fall(self) -> bool:
        task = self.task
        if task.is_a_throw or self.flight.collisions or self.flight.fall:
            return False
        success = " rolls with it, and stays up."
        penalty = self.context.fight.edition.breakfall_penalty(task.hexes)
        return breakfall.attempt(self.context, task.target, penalty, success)

    def fall(self) -> None:
        """What is below takes as many dice as its toughness, and breaks if any are left."""
        context, flight = self.context, self.flight
        dice = fall_dice(flight.fall)
        action = f" falls {context.fight.edition.distance(flight.fall)}"
        self.halved = breakfall.halves_fall(context, self.task.target, flight.fall)
        if not (hit := flight.collision_below(dice.dice, self.task.toughness)):
            self._land("fall", dice, action)
            return
        context.log(self.name, action, ".", tone="impact")
        self._collide(hit)
        if hit.through or has_given_way(context, flight):
            self._fall_on(flight, dice.dice - hit.strength)

    def _fall_on(self, flight: Trajectory, dice: int) -> None:
        """Goes on down from what has broken, with these dice or those of the further drop."""
        while True:
            flight = fall_through(self.context, self.task, flight)
            if not (dice := max(dice, _fall_impact(flight.fall))):
                return
            if not (hit := flight.collision_below(dice, self.task.toughness)):
                self._land("fall", Formula(dice), " falls on to the ground")
                return
            self._collide(hit)
            if not (hit.through or has_given_way(self.context, flight)):
                return
            dice -= hit.strength

    def _collide(self, hit: Collision) -> None:
        context = self.context
        rolled = damage.roll(context, "impact", *collision_dice(context, hit))
        other = context.tokens[hit.id] if hit.kind == "character" else None
        # The dice of a collision with a character can be their PD + BODY.
        given_away = (other.named,) if other else ()
        is_as_ruled = hit.through or hit.id in self.task.toughness
        struck = () if is_as_ruled else self.obstacles_in(hit)
        damaged = [damage_obstacle(context, each, rolled.damage.body) for each in struck]
        broke = hit.through or any(each.broke for each in damaged)
        why = (_strength(hit, given_away), *(each.reason for each in damaged))
        taken = self._take(rolled, self.describe(hit), why, given_away)
        if other:
            hurt(context, other.id, rolled, " is struck by ", self.name, given_away=given_away)
        self.show_collision(hit, broke, self._caption(rolled, taken, given_away))
        self._result(other.named if other else hit.id, rolled, taken, broke, given_away)

    def _land(self, kind: str, formula: Formula, action: str) -> None:
        rolled = roll_landing(self.context, self.task.target, formula)
        distance = self.context.fight.edition.distance(self.task.hexes)
        rule = "A fall" if kind == "fall" else f"Open ground after {distance}"
        taken = self._take(rolled, (action,), (Reason((f"{rule} is {formula}",)),))
        self.show_landing(self._caption(rolled, taken))
        self._result(kind, rolled, taken)

    def _take(
        self,
        rolled: DamageRoll,
        action: tuple[Part, ...],
        why: tuple[Reason, ...],
        given_away: tuple[Name, ...] = (),
    ) -> Damage:
        context, task = self.context, self.task
        if not self.thing:
            if task.is_a_throw and self.halved is None:
                self.halved = breakfall.halves_throw(context, task.target, rolled.formula)
            return hurt(
                context,
                task.target,
                rolled,
                *action,
                was_knocked_out=task.was_knocked_out,
                why=why,
                given_away=given_away,
                halved=bool(self.halved),
            )
        damaged = damage_obstacle(context, context.board.objects[task.target], rolled.damage.body)
        why = (*why, *log.dice(rolled, given_away), damaged.reason)
        context.log(f"The {damaged.name}", *action, ".", tone="impact", why=why)
        return Damage(0, damaged.lost)

    def _caption(
        self, rolled: DamageRoll, taken: Damage, given_away: tuple[Name, ...] = ()
    ) -> tuple[Part, ...]:
        if isinstance(self.who, str):
            return ()
        otherwise = "" if given_away else f"{rolled.damage.stun} STUN rolled"
        return (log.damage_caption(self.who, taken, otherwise),)

    def _result(
        self,
        obstacle: Name | str,
        rolled: DamageRoll,
        taken: Damage,
        broke: bool = False,
        given_away: tuple[Name, ...] = (),
    ) -> None:
        about = (self.who,) if isinstance(self.who, Name) else ()
        dice, lost = Secret(given_away, str(rolled.formula)), Secret(about, taken.as_result())
        self.results.append({"with": obstacle, "dice": dice, "broke": broke, "taken": lost})
