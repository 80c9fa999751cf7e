"""What a knockback flight or a fall does to everything in it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.flight import Collision, Flight, Launch
from hexfall_rules.board.things import MapObject, called
from hexfall_rules.hero5 import damage, health, telling
from hexfall_rules.hero5.attacks.obstacles import wear
from hexfall_rules.hero5.damage import Counting, Damage, Rolled
from hexfall_rules.hero5.defense import defense_of
from hexfall_rules.hero5.fight import HeroScene, Hurl
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.powers import Power
from hexfall_rules.hero5.rolls import Needs
from hexfall_rules.hero5.state import Character
from hexfall_rules.play import throws
from hexfall_rules.play.commands import Knockback, Rule, Throwing
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Flew, Impact, Name, Part, Reason, Secret

SHRINKING_INCHES = 3
# A fall of more than 10": the dice for one of up to so many inches.
LONG_FALLS = ((15, 10), (30, 15), (50, 20), (75, 25))
LONGEST_FALL_DICE = 30
BLUNT, SHARP = Power(id="blunt", dice="0d6"), Power(id="sharp", dice="0d6", kind="killing")


def ground_dice(hexes: int) -> Formula:
    return Formula(hexes // 2, half=bool(hexes % 2))


def fall_dice(height: float) -> Formula:
    """
    >>> [fall_dice(height).dice for height in (1, 10, 15, 16, 75, 76)]
    [1, 10, 10, 15, 25, 30]
    """
    fallen = math.ceil(height - 0.5)
    if fallen <= 10:
        return Formula(fallen)
    return Formula(next((dice for most, dice in LONG_FALLS if fallen <= most), LONGEST_FALL_DICE))


def collision_dice(scene: HeroScene, collision: Collision) -> tuple[Formula, Counting]:
    if collision.kind == "object" and scene.board.objects[collision.id].sharp:
        minus_one = scene.fight.options.killing_steps == "minus_one"
        return Formula.killing(collision.strength, minus_one), "killing"
    return Formula(collision.strength), "normal"


def ends_on_open_ground(flight: Flight, hexes: int) -> bool:
    return bool(hexes) and not (flight.collisions or flight.fall or flight.altitude)


def launch(scene: HeroScene, hurl: Hurl) -> Launch:
    target = scene.tokens.get(hurl.target)
    shrunk = SHRINKING_INCHES * target.sheet.shrinking if target else 0
    start = throws.launch(scene, hurl, hurl.carry + shrunk)
    desolid = (key for key, each in scene.tokens.items() if each.intangible)
    return replace(start, skip=(*start.skip, *desolid))


def by_hand(scene: HeroScene, command: Throwing) -> Hurl:
    target = throws.thrown(scene, command.target)
    was_out = isinstance(target, Character) and target.knocked_out
    return Hurl(target.id, command.hexes, command.toward, command.skip, command.toughness, was_out)


def throw(scene: HeroScene, command: Knockback) -> None:
    """The GM's own throw is already a ruling, so it never waits for one."""
    require_nothing_waiting(scene)
    hurl = by_hand(scene, command)
    flying = _Flying(scene, hurl, launch(scene, hurl).fly(hurl.hexes))
    scene.tell("The GM knocks ", flying.name, f' back {hurl.hexes}".', tone="gm")
    flying.play()


def hurl(scene: HeroScene, task: Hurl) -> bool:
    if task.toward == scene.tokens[task.target].at:  # moved there while this waited its turn
        return False
    flight = launch(scene, task).fly(task.hexes)
    if throws.needs_ruling(scene, flight) and not scene.tokens[task.target].hidden:
        return True
    _Flying(scene, task, flight).play()
    return False


def rule(scene: HeroScene, command: Rule) -> None:
    scene.result["knockback"] = None
    if isinstance(ruled := throws.ruled(scene, command), Hurl):
        _Flying(scene, ruled, launch(scene, ruled).fly(ruled.hexes)).play()


def drop(scene: HeroScene, character_id: str, height: float) -> None:
    """A walker goes over an edge."""
    rolled = damage.roll(scene, "impact", fall_dice(height))
    _hurt(scene, character_id, rolled, f' drops {height:g}"')


def fall_from_the_air(scene: HeroScene, character_id: str) -> None:
    """Flight costs END, so it switches off with the rest."""
    character = scene.tokens[character_id]
    hurl = Hurl(character_id, 0, "down", was_out=False)
    falling = replace(launch(scene, hurl), flying=False)
    scene.tell(character.named, " can fly no longer.")
    _Flying(scene, hurl, falling.fly(0)).come_down()


def _strength(hit: Collision, about: tuple[Name, ...]) -> Reason:
    if hit.toughness is None:
        return Reason((f"It cannot give way: the whole impact of {hit.strength}",))
    made_of = "PD + BODY" if hit.kind == "character" else "DEF + BODY"
    limit = f"the impact, against {made_of} {hit.toughness}"
    if hit.strength == hit.toughness:
        limit = f"its {made_of}"
    return Reason((f"Strength {hit.strength}: {limit}",), about=about)


def _hurt(
    scene: HeroScene,
    character_id: str,
    rolled: Rolled,
    *deed: Part,
    was_out: bool = False,
    why: tuple[Reason, ...] = (),
    given_away: tuple[Name, ...] = (),
) -> Damage:
    character = scene.tokens[character_id]
    defense = defense_of(scene.fight, character, SHARP if rolled.multiplier else BLUNT, was_out)
    taken = defense.against(rolled.damage)
    sums = (telling.private(character, line) for line in defense.explained(rolled.damage))
    scene.tell(
        character.named,
        *deed,
        Secret(given_away, f" for {rolled.formula}{' killing' if rolled.multiplier else ''}"),
        Secret((character.named,), f", and takes {taken}"),
        ".",
        tone="impact",
        why=[*why, *telling.dice(rolled, given_away), *sums],
    )
    health.injure(scene, character_id, taken)
    return taken


class _Flying:
    """Rolls and applies one flight, impact by impact."""

    def __init__(self, scene: HeroScene, hurl: Hurl, flight: Flight) -> None:
        self.scene, self.hurl, self.flight = scene, hurl, flight
        self.thing: MapObject | None = scene.board.objects.get(hurl.target)
        self.who: Name | str = self.thing.id if self.thing else scene.tokens[hurl.target].named
        self.name: Part = f"the {called(self.thing)}" if self.thing else self.who
        self.impacts: list[Impact] = []
        self.results: list[dict[str, Any]] = []

    def play(self) -> None:
        self.come_down()
        if self.scene.knowledge.sees(self.hurl.target):
            self.scene.result["knockback"] = {"hexes": self.hurl.hexes, "impacts": self.results}

    def come_down(self) -> None:
        scene, flight, hexes = self.scene, self.flight, self.hurl.hexes
        cue = len(scene.events)
        scene.update(board=flight.board)
        if self.thing:
            scene.update(board=scene.board.with_object(self.thing.moved_to(flight.landing)))
        else:
            flier = scene.tokens[self.hurl.target].dislodged()
            scene.put(flier, at=flight.landing, altitude=flight.altitude)
            health.spoil_haymaker(scene, flier.id)
        for collision in flight.collisions:
            self._collide(collision)
        if flight.fall:
            self._land("fall", fall_dice(flight.fall), f' falls {flight.fall:g}"')
        on_feet = bool(flight.altitude) or self._breaks_fall()
        if not on_feet and ends_on_open_ground(flight, hexes):
            self._land("ground", ground_dice(hexes), f' lands {len(flight.path) - 1}" away')
        if not (on_feet or self.thing):
            scene.put(scene.tokens[self.hurl.target].given("prone"))
        scene.events.insert(cue, Flew(self.who, flight.path, tuple(self.impacts)))
        if flight.altitude and hexes and not flight.collisions:
            scene.tell(self.name, f" tumbles through the air, at altitude {flight.altitude:g}.")

    def _breaks_fall(self) -> bool:
        flier = self.scene.tokens.get(self.hurl.target)
        needs = flier.sheet.rolls.get("breakfall") if flier else None
        if not flier or needs is None or self.flight.collisions or self.flight.fall:
            return False
        if flier.helpless:
            return False
        check = Needs(needs - self.hurl.hexes // 2).roll(self.scene.dice, "breakfall")
        outcome = " rolls with it, and stays up." if check.succeeds else " fails to break the fall."
        self.scene.tell(flier.named, outcome, why=[telling.skill(flier, "Breakfall", check)])
        return check.succeeds

    def _collide(self, hit: Collision) -> None:
        scene = self.scene
        rolled = damage.roll(scene, "impact", *collision_dice(scene, hit))
        other = scene.tokens[hit.id] if hit.kind == "character" else None
        # The dice of a collision with a character can be their PD + BODY.
        given_away = (other.named,) if other else ()
        struck: Sequence[Crossing | MapObject] = hit.walls
        if hit.kind == "object":
            struck = [scene.board.objects[hit.id]]
        is_as_ruled = hit.through or hit.id in self.hurl.toughness
        worn = [] if is_as_ruled else [wear(scene, each, rolled.damage.body) for each in struck]
        broke = hit.through or any(each.broke for each in worn)
        verb = " smashes through " if hit.through else " slams into "
        why = (_strength(hit, given_away), *(each.reason for each in worn))
        taken = self._take(rolled, (verb, throws.obstacle_name(scene, hit)), why, given_away)
        if other:
            _hurt(scene, other.id, rolled, " is struck by ", self.name, given_away=given_away)
        marked = (hit.id,) if hit.kind == "object" else tuple(met.wall.id for met in hit.walls)
        word = "Crash!" if broke else "Wham!"
        caption = self._caption(rolled, taken, given_away)
        self.impacts.append(Impact(hit.point, hit.after, word, caption, marked, broke))
        self._result(other.named if other else hit.id, rolled, taken, broke, given_away)

    def _land(self, kind: str, formula: Formula, deed: str) -> None:
        rolled = damage.roll(self.scene, "impact", formula)
        rule = "A fall" if kind == "fall" else f'Open ground: half of {self.hurl.hexes}"'
        taken = self._take(rolled, (deed,), (Reason((f"{rule} is {formula}",)),))
        point, steps = self.flight.landing.centre, len(self.flight.path) - 1
        self.impacts.append(Impact(point, steps, "Thud!", self._caption(rolled, taken)))
        self._result(kind, rolled, taken)

    def _take(
        self,
        rolled: Rolled,
        deed: tuple[Part, ...],
        why: tuple[Reason, ...],
        given_away: tuple[Name, ...] = (),
    ) -> Damage:
        scene, hurl = self.scene, self.hurl
        if not self.thing:
            key, was_out = hurl.target, hurl.was_out
            return _hurt(scene, key, rolled, *deed, was_out=was_out, why=why, given_away=given_away)
        worn = wear(scene, scene.board.objects[hurl.target], rolled.damage.body)
        why = (*why, *telling.dice(rolled, given_away), worn.reason)
        scene.tell(f"The {worn.name}", *deed, ".", tone="impact", why=why)
        return Damage(0, worn.lost)

    def _caption(
        self, rolled: Rolled, taken: Damage, given_away: tuple[Name, ...] = ()
    ) -> tuple[Part, ...]:
        if isinstance(self.who, str):
            return ()
        otherwise = "" if given_away else f"{rolled.damage.stun} STUN rolled"
        return (telling.lost(self.who, taken, otherwise),)

    def _result(
        self,
        obstacle: Name | str,
        rolled: Rolled,
        taken: Damage,
        broke: bool = False,
        given_away: tuple[Name, ...] = (),
    ) -> None:
        about = (self.who,) if isinstance(self.who, Name) else ()
        dice, lost = Secret(given_away, str(rolled.formula)), Secret(about, taken.as_result())
        self.results.append({"with": obstacle, "dice": dice, "broke": broke, "taken": lost})
