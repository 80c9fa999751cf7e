"""Resolves a knockback or a fall, and damages everything involved."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.features import MapObject, display_name
from hexfall_rules.board.trajectory import Collision, Launch, Trajectory
from hexfall_rules.engine import knockback
from hexfall_rules.engine.commands import Knockback, KnockbackFields, RuleOnKnockback
from hexfall_rules.engine.events import Impact, KnockbackEvent, Name, Part, Reason, Secret
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.engine.support import support_after
from hexfall_rules.hero import breakfall, damage, health, log
from hexfall_rules.hero.attacks.obstacles import damage_obstacle
from hexfall_rules.hero.damage import HALF, Counting, Damage, DamageRoll
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import HeroContext, KnockbackTask
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.mitigation import defense_of
from hexfall_rules.hero.powers.effects.killing import KillingAttack
from hexfall_rules.hero.powers.effects.normal import NormalAttack
from hexfall_rules.hero.state import Character

SHRINKING_INCHES = 3
# A fall of more than 10": the dice for one of up to so many inches.
LONG_FALLS = ((15, 10), (30, 15), (50, 20), (75, 25))
MAX_FALL_DICE = 30
SHARES: dict[Fraction | int, str] = {Fraction(1, 3): "A third", HALF: "Half", 1: "All"}
BLUNT, SHARP = NormalAttack(id="blunt", dice="0d6"), KillingAttack(id="sharp", dice="0d6")


def ground_dice(hexes: int, edition: Edition) -> Formula:
    return Formula(hexes // 2, half=hexes % 2 == 1 and edition.odd_hex_of_knockback_adds_half_die)


def fall_dice(height: float) -> Formula:
    """
    >>> [fall_dice(height).dice for height in (1, 10, 15, 16, 75, 76)]
    [1, 10, 10, 15, 25, 30]
    """
    fallen = math.ceil(height - 0.5)
    if fallen <= 10:
        return Formula(fallen)
    return Formula(next((dice for most, dice in LONG_FALLS if fallen <= most), MAX_FALL_DICE))


def collision_dice(context: HeroContext, collision: Collision) -> tuple[Formula, Counting]:
    if collision.kind == "object" and context.board.objects[collision.id].sharp:
        minus_one = context.fight.options.killing_steps == "minus_one"
        return Formula.killing(collision.strength, minus_one), "killing"
    return Formula(collision.strength), "normal"


def ends_on_open_ground(flight: Trajectory, hexes: int) -> bool:
    return bool(hexes) and not (flight.collisions or flight.fall or flight.airborne)


def launch(context: HeroContext, hurl: KnockbackTask) -> Launch:
    target = context.tokens.get(hurl.target)
    is_moved = hurl.hexes or context.fight.options.knockback == "full"
    shrunk = SHRINKING_INCHES * target.sheet.shrinking if target and is_moved else 0
    start = knockback.launch(context, hurl, hurl.carry + shrunk)
    desolid = (key for key, each in context.tokens.items() if each.intangible)
    flying = bool(target and target.stays_airborne)
    return replace(start, skip=(*start.skip, *desolid), flying=flying)


def manual_knockback(context: HeroContext, command: KnockbackFields) -> KnockbackTask:
    target = knockback.thrown_target(context, command.target)
    was_out = isinstance(target, Character) and target.knocked_out
    return KnockbackTask(
        target.id, command.hexes, command.toward, command.skip, command.toughness, was_out
    )


def throw(context: HeroContext, command: Knockback) -> None:
    """Resolves a knockback that the GM made by hand, which never waits for a ruling."""
    require_nothing_waiting(context)
    hurl = manual_knockback(context, command)
    flying = KnockbackResolver(context, hurl, launch(context, hurl).fly(hurl.hexes))
    context.log("The GM knocks ", flying.name, f' back {hurl.hexes}".', tone="gm")
    flying.play()


def resolve_knockback(context: HeroContext, task: KnockbackTask) -> bool:
    if task.toward == context.tokens[task.target].at:
        # The target moved there while this task waited.
        _rebound(context, task, knocked_back=False)
        return False
    flight = launch(context, task).fly(task.hexes)
    if knockback.needs_ruling(context, flight) and not context.tokens[task.target].hidden:
        return True
    KnockbackResolver(context, task, flight).play(is_main=task.is_main_target)
    _rebound(context, task, knocked_back=task.hexes > 0)
    return False


def rule_on_knockback(context: HeroContext, command: RuleOnKnockback) -> None:
    context.result["knockback"] = None
    agenda = context.fight.agenda
    if isinstance(ruled := knockback.apply_ruling(context, command), KnockbackTask):
        KnockbackResolver(context, ruled, launch(context, ruled).fly(ruled.hexes)).play()
    if isinstance(agenda[0], KnockbackTask):
        _rebound(context, agenda[0], knocked_back=bool(ruled and ruled.hexes))


def _rebound(context: HeroContext, hurl: KnockbackTask, knocked_back: bool) -> None:
    if rebound := hurl.rebound:
        take_share(
            context, rebound.by, Damage(rebound.stun, rebound.body), HALF if knocked_back else 1
        )


def take_share(
    context: HeroContext,
    character_id: str,
    roll: Damage,
    share: Fraction | int,
    was_out: bool = False,
) -> None:
    """An attacker on the move, or somebody who was thrown, takes part of the attack's roll."""
    character, force = context.tokens[character_id], roll.times(share, share)
    defense = defense_of(context.fight, character, BLUNT, was_out)
    taken = defense.against(force)
    why = [Reason((f"{SHARES[share]} of the roll: {force}",))]
    why += (log.private_reason(character, line) for line in defense.explained(force))
    takes = Secret((character.named,), f", and takes {taken}")
    context.log(character.named, " feels the impact too", takes, ".", tone="impact", why=why)
    health.injure(context, character_id, taken)


def drop(context: HeroContext, character_id: str, height: float) -> None:
    """Resolves the fall of a walker who goes over an edge."""
    rolled = damage.roll(context, "impact", fall_dice(height))
    halved = breakfall.halves_fall(context, character_id, height)
    _hurt(context, character_id, rolled, f' drops {height:g}"', halved=halved)


def fall_from_the_air(context: HeroContext, character_id: str) -> None:
    """Resolves a fall straight down, onto the ground or whatever object is below."""
    character = context.tokens[character_id]
    passed = context.board.objects_at(character.at) if character.intangible else []
    hurl = KnockbackTask(character_id, 0, "down", skip=tuple(thing.id for thing in passed))
    flight = replace(knockback.launch(context, hurl), flying=False).fly(0)
    if flight.fall:
        KnockbackResolver(context, hurl, flight).come_down()
    else:
        context.put(character, altitude=flight.altitude, support=support_after(flight))


def _strength(hit: Collision, about: tuple[Name, ...]) -> Reason:
    if hit.toughness is None:
        return Reason((f"It cannot give way: the whole impact of {hit.strength}",))
    made_of = "PD + BODY" if hit.kind == "character" else "DEF + BODY"
    limit = f"the impact, against {made_of} {hit.toughness}"
    if hit.strength == hit.toughness:
        limit = f"its {made_of}"
    return Reason((f"Strength {hit.strength}: {limit}",), about=about)


def _hurt(
    context: HeroContext,
    character_id: str,
    rolled: DamageRoll,
    *action: Part,
    was_out: bool = False,
    why: tuple[Reason, ...] = (),
    given_away: tuple[Name, ...] = (),
    halved: bool = False,
) -> Damage:
    character = context.tokens[character_id]
    defense = defense_of(context.fight, character, SHARP if rolled.multiplier else BLUNT, was_out)
    force = rolled.damage.times(HALF, HALF) if halved else rolled.damage
    taken = defense.against(force)
    sums = [Reason((f"Breakfall halves it: {force}",), about=given_away)] if halved else []
    sums += (log.private_reason(character, line) for line in defense.explained(force))
    context.log(
        character.named,
        *action,
        Secret(given_away, f" for {rolled.formula}{' killing' if rolled.multiplier else ''}"),
        Secret((character.named,), f", and takes {taken}"),
        ".",
        tone="impact",
        why=[*why, *log.dice(rolled, given_away), *sums],
    )
    health.injure(context, character_id, taken)
    return taken


def report_knockback(
    context: HeroContext, target: str, knockback: dict[str, Any], is_main: bool
) -> None:
    """Writes it in the command's result, if the sender can see the target."""
    if not context.knowledge.sees(target):
        return
    if is_main:
        context.result["knockback"] = knockback
    for victim in context.result.get("victims", ()):
        if victim["id"].id == target:
            victim["knockback"] = knockback


class KnockbackResolver:
    """Rolls and applies one knockback, impact by impact."""

    def __init__(self, context: HeroContext, hurl: KnockbackTask, flight: Trajectory) -> None:
        self.context, self.hurl, self.flight = context, hurl, flight
        self.thing: MapObject | None = context.board.objects.get(hurl.target)
        self.who: Name | str = self.thing.id if self.thing else context.tokens[hurl.target].named
        self.name: Part = f"the {display_name(self.thing)}" if self.thing else self.who
        self.impacts: list[Impact] = []
        self.results: list[dict[str, Any]] = []
        # Whether Breakfall halves the damage; None until it has been tried.
        self.halved: bool | None = None

    def play(self, is_main: bool = True) -> None:
        self.come_down()
        knockback = {"hexes": self.hurl.hexes, "impacts": self.results}
        report_knockback(self.context, self.hurl.target, knockback, is_main)

    def come_down(self) -> None:
        context, flight, hexes = self.context, self.flight, self.hurl.hexes
        cue = len(context.events)
        context.update(board=flight.board)
        if self.thing:
            context.update(board=context.board.with_object(self.thing.moved_to(flight.landing)))
        else:
            flier = context.tokens[self.hurl.target].after_forced_move()
            support = support_after(flight)
            context.put(flier, at=flight.landing, altitude=flight.altitude, support=support)
            health.spoil_haymaker(context, flier.id)
        for collision in flight.collisions:
            self._collide(collision)
        if flight.fall:
            self._fall()
        elif not hexes and len(flight.path) > 1:
            context.log(self.name, f' is sent {len(flight.path) - 1}" back.', tone="impact")
        on_feet = flight.airborne or self._breaks_fall()
        if not on_feet and ends_on_open_ground(flight, hexes):
            self._land(
                "ground",
                ground_dice(hexes, context.fight.edition),
                f' lands {len(flight.path) - 1}" away',
            )
        if not (on_feet or self.thing):
            context.put(context.tokens[self.hurl.target].with_condition("prone"))
        context.events.insert(cue, KnockbackEvent(self.who, flight.path, tuple(self.impacts)))
        if flight.airborne and hexes and not flight.collisions:
            context.log(self.name, f" tumbles through the air, at altitude {flight.altitude:g}.")

    def _breaks_fall(self) -> bool:
        hurl = self.hurl
        if hurl.is_a_throw or self.flight.collisions or self.flight.fall:
            return False
        success = " rolls with it, and stays up."
        return breakfall.attempt(self.context, hurl.target, hurl.hexes // 2, success)

    def _fall(self) -> None:
        """An object below takes as many dice as its toughness, and breaks if any are left."""
        context, flight = self.context, self.flight
        dice, action = fall_dice(flight.fall), f' falls {flight.fall:g}"'
        self.halved = breakfall.halves_fall(context, self.hurl.target, flight.fall)
        if not (hit := flight.collision_below(dice.dice)):
            self._land("fall", dice, action)
            return
        context.log(self.name, action, ".", tone="impact")
        self._collide(hit)
        thing = context.board.objects[hit.id]
        if not (hit.through or thing.broken):
            return
        context.update(board=context.board.with_object(thing.with_body_left(0)))
        if not self.thing:
            context.put(context.tokens[self.hurl.target], altitude=0.0, support="ground")
        further = fall_dice(thing.height).dice if thing.height >= 1 else 0
        if left := max(dice.dice - hit.strength, further):
            self._land("fall", Formula(left), " falls on to the ground")

    def _collide(self, hit: Collision) -> None:
        context = self.context
        rolled = damage.roll(context, "impact", *collision_dice(context, hit))
        other = context.tokens[hit.id] if hit.kind == "character" else None
        # The dice of a collision with a character can be their PD + BODY.
        given_away = (other.named,) if other else ()
        struck: Sequence[Crossing | MapObject] = hit.walls
        if hit.kind == "object":
            struck = [context.board.objects[hit.id]]
        is_as_ruled = hit.through or hit.id in self.hurl.toughness
        worn = (
            []
            if is_as_ruled
            else [damage_obstacle(context, each, rolled.damage.body) for each in struck]
        )
        broke = hit.through or any(each.broke for each in worn)
        verb = " smashes through " if hit.through else " slams into "
        why = (_strength(hit, given_away), *(each.reason for each in worn))
        taken = self._take(rolled, (verb, knockback.obstacle_name(context, hit)), why, given_away)
        if other:
            _hurt(context, other.id, rolled, " is struck by ", self.name, given_away=given_away)
        marked = (hit.id,) if hit.kind == "object" else tuple(met.wall.id for met in hit.walls)
        word = "Crash!" if broke else "Wham!"
        caption = self._caption(rolled, taken, given_away)
        self.impacts.append(Impact(hit.point, hit.after, word, caption, marked, broke))
        self._result(other.named if other else hit.id, rolled, taken, broke, given_away)

    def _land(self, kind: str, formula: Formula, action: str) -> None:
        rolled = damage.roll(self.context, "impact", formula)
        rule = "A fall" if kind == "fall" else f'Open ground: half of {self.hurl.hexes}"'
        taken = self._take(rolled, (action,), (Reason((f"{rule} is {formula}",)),))
        point, steps = self.flight.landing.centre, len(self.flight.path) - 1
        self.impacts.append(Impact(point, steps, "Thud!", self._caption(rolled, taken)))
        self._result(kind, rolled, taken)

    def _take(
        self,
        rolled: DamageRoll,
        action: tuple[Part, ...],
        why: tuple[Reason, ...],
        given_away: tuple[Name, ...] = (),
    ) -> Damage:
        context, hurl = self.context, self.hurl
        if not self.thing:
            if hurl.is_a_throw and self.halved is None:
                self.halved = breakfall.halves_throw(context, hurl.target, rolled.formula)
            return _hurt(
                context,
                hurl.target,
                rolled,
                *action,
                was_out=hurl.was_out,
                why=why,
                given_away=given_away,
                halved=bool(self.halved),
            )
        worn = damage_obstacle(context, context.board.objects[hurl.target], rolled.damage.body)
        why = (*why, *log.dice(rolled, given_away), worn.reason)
        context.log(f"The {worn.name}", *action, ".", tone="impact", why=why)
        return Damage(0, worn.lost)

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
