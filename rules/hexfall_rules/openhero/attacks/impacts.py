"""What a knock-back's flight, or a fall, does to everything in it."""

import dataclasses
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.flight import Collision, Flight
from hexfall_rules.board.hexes import ORIGIN
from hexfall_rules.board.things import MapObject, called
from hexfall_rules.openhero.attacks import damage, wounds
from hexfall_rules.openhero.fight import Cause, Hurl, Knock, OpenScene, Sum, Wound
from hexfall_rules.openhero.formula import Formula
from hexfall_rules.openhero.options import Options
from hexfall_rules.play import throws
from hexfall_rules.play.commands import Knockback, Rule, Throwing
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Flew, Impact, Name, Part, Reason
from hexfall_rules.play.support import support_after


def spelled(formula: Formula, options: Options) -> str:
    if not formula.highest:
        return "no damage"
    return f"{formula} × BLOCK" if options.fall_by_block else str(formula)


def by_hand(scene: OpenScene, command: Throwing) -> Hurl:
    target = throws.thrown(scene, command.target)
    return Hurl(target.id, command.hexes, command.toward, command.skip, command.toughness)


def throw(scene: OpenScene, command: Knockback) -> None:
    """The GM's own throw is already a ruling, so it never waits for one."""
    require_nothing_waiting(scene)
    flying = _Flying(scene, by_hand(scene, command))
    scene.tell("The GM knocks ", flying.name, f" back {command.hexes} m.", tone="gm")
    flying.play()


def knock(scene: OpenScene, task: Knock) -> bool:
    target, hexes = scene.tokens[task.hurl.target], task.hurl.hexes
    deed = f" is {'flung' if task.flung else 'knocked back'} {hexes} m."
    scene.tell(target.named, deed, tone="impact", why=[target.private(task.sums)])
    if scene.knowledge.sees(target.id):
        scene.result["knockback"] = {"hexes": hexes}
    scene.do_next(task.hurl)
    return False


def hurl(scene: OpenScene, task: Hurl) -> bool:
    target = scene.tokens[task.target]
    if task.toward == target.at:  # moved there while this waited its turn
        return False
    flying = _Flying(scene, task)
    if throws.needs_ruling(scene, flying.flight) and not target.hidden:
        return True
    flying.play()
    return False


def rule(scene: OpenScene, command: Rule) -> None:
    scene.result["knockback"] = None
    if isinstance(ruled := throws.ruled(scene, command), Hurl):
        _Flying(scene, ruled).play()


def drop(scene: OpenScene, character_id: str, metres: float) -> Wound | None:
    """A real fall, which can never be rolled with."""
    character, fall = scene.tokens[character_id], _Jolt(scene, metres, "fall")
    scene.tell(character.named, f" falls {metres:g} m.", tone="impact", why=fall.why)
    return fall.wound(character_id, rolls_with=False)


def fall_from_the_air(scene: OpenScene, character_id: str) -> None:
    """Straight down, onto the ground or whatever object is below."""
    start = throws.launch(scene, Hurl(character_id, 0, "down"))
    flight = dataclasses.replace(start, flying=False).fly(0)
    scene.put(scene.tokens[character_id], altitude=flight.altitude, support=support_after(flight))
    if flight.fall and (
        wound := drop(scene, character_id, _fall_onto(scene, character_id, flight))
    ):
        scene.do_next(wound)


def _fall_onto(scene: OpenScene, target: str, flight: Flight) -> float:
    """The metres fallen. An object below ends the fall, unless they exceed its toughness."""
    faller = scene.tokens.get(target)
    if not (faller and (hit := flight.collision_below(int(flight.fall)))):
        return flight.fall
    verb = " smashes down through " if hit.through else " comes down on "
    scene.tell(faller.named, verb, throws.obstacle_name(scene, hit), ".", tone="impact")
    if not hit.through:
        return flight.fall
    scene.update(board=scene.board.with_object(scene.board.objects[hit.id].worn_to(0)))
    scene.put(faller, altitude=0.0, support="ground")
    return round(flight.fall + flight.altitude, 6)


class _Jolt:
    """One roll on the table of falls, for everything that takes it."""

    def __init__(self, scene: OpenScene, metres: float, cause: Cause) -> None:
        self.scene, self.cause = scene, cause
        self.formula = scene.fight.options.fall_dice(metres)
        self.rolled, faces = self.formula.roll(scene.dice, "impact")
        text = f"As a fall of {metres:g} m: {spelled(self.formula, scene.fight.options)}"
        self.why = [Reason((f"{text}, and rolls {self.rolled}" if faces else text,), faces)]

    def times(self, block: int) -> int:
        return self.rolled * block if self.scene.fight.options.fall_by_block else self.rolled

    def wound(
        self, character_id: str, rolls_with: bool | None, is_reported: bool = False
    ) -> Wound | None:
        if not self.rolled:
            return None
        character = self.scene.tokens[character_id]
        arriving = self.times(character.sheet.block)
        left, sums = wounds.defend(self.scene, character_id, arriving)
        sums.insert(0, Sum(f"At BLOCK {character.sheet.block}, that is {arriving}"))
        wound = Wound(character_id, left, self.cause, rolls_with, sums=tuple(sums))
        return replace(wound, reported_in="knockback") if is_reported else wound


class _Flying:
    """One flight: where it goes, what it breaks, and who is hurt."""

    def __init__(self, scene: OpenScene, hurl: Hurl) -> None:
        self.scene, self.hurl = scene, hurl
        self.flight: Flight = throws.launch(scene, hurl).fly(hurl.hexes)
        self.thing: MapObject | None = scene.board.objects.get(hurl.target)
        self.who: Name | str = self.thing.id if self.thing else scene.tokens[hurl.target].named
        self.name: Part = f"the {called(self.thing)}" if self.thing else self.who
        self.subject: Part = f"The {called(self.thing)}" if self.thing else self.who
        self.impacts: list[Impact] = []
        self.results: list[dict[str, Any]] = []
        self.wounds: list[Wound] = []
        self.knocks: list[Knock] = []

    def play(self) -> None:
        scene, flight, hexes = self.scene, self.flight, self.hurl.hexes
        if not hexes:
            scene.result["knockback"] = None
            self._knock_down(scene.fight.options.knocked_down_at_zero)
            return
        cue = len(scene.events)
        self._arrive()
        # A fall takes the place of hitting the ground, but not of hitting something on the way.
        if flight.collisions or not flight.fall:
            self._jolt(_Jolt(scene, hexes / 2, "knockback"))
        if flight.fall:
            self._fall(_fall_onto(scene, self.hurl.target, flight))
        self._knock_down(scene.fight.options.ends_prone)
        scene.events.insert(cue, Flew(self.who, flight.path, tuple(self.impacts)))
        scene.do_next(*self.wounds, *self.knocks)
        if scene.knowledge.sees(self.hurl.target):
            scene.result["knockback"] = {"hexes": hexes, "impacts": self.results}
            if flier := scene.tokens.get(self.hurl.target):
                scene.result["knockback"]["taken"] = wounds.taken(flier, damage.Loss(0, 0))

    def _arrive(self) -> None:
        scene, flight = self.scene, self.flight
        if self.thing:
            scene.update(board=flight.board.with_object(self.thing.moved_to(flight.landing)))
        else:
            scene.update(board=flight.board)
            flier = scene.tokens[self.hurl.target].with_now(travel=ORIGIN)
            scene.put(
                flier, at=flight.landing, altitude=flight.altitude, support=support_after(flight)
            )

    def _knock_down(self, applies: bool) -> None:
        flier = self.scene.tokens.get(self.hurl.target)
        if applies and flier and not flier.flying:
            self.scene.put(flier.given("prone"))

    def _jolt(self, jolt: _Jolt) -> None:
        scene, flight = self.scene, self.flight
        for collision in flight.collisions:
            self._collide(collision, jolt)
        metres = len(flight.path) - 1
        deed = "tumbles through the air, and stops" if flight.airborne else "lands"
        scene.tell(self.subject, f" {deed} {metres} m away.", tone="impact", why=jolt.why)
        if not flight.collisions or flight.collisions[-1].through:
            self.impacts.append(Impact(flight.landing.centre, metres, "Thud!", ()))
        struck = {hit.id for hit in flight.collisions if hit.kind == "character"}
        if self.thing:
            self._batter(jolt)
        for key in scene.tokens:
            if key == self.hurl.target:
                self._take(jolt, self.hurl.rolls_with)
            elif key in struck and (wound := jolt.wound(key, rolls_with=None)):
                self.wounds.append(wound)
                if scene.fight.options.knocks_on:
                    self._knock_on(wound)

    def _knock_on(self, wound: Wound) -> None:
        """Onward only, so that a chain must end."""
        struck, toward = self.scene.tokens[wound.by], self.hurl.toward
        hexes, sums = damage.knockback(struck, wound.damage, wound.damage, flung=False)
        if not isinstance(toward, str):
            toward = struck.at.plus(toward.minus(self.flight.path[0]))
        if hexes:
            self.knocks.append(Knock(Hurl(struck.id, hexes, toward), False, f"{sums} = {hexes}"))

    def _fall(self, metres: float) -> None:
        flight, jolt = self.flight, _Jolt(self.scene, metres, "fall")
        self.scene.tell(self.subject, f" falls {metres:g} m.", tone="impact", why=jolt.why)
        self.impacts.append(Impact(flight.landing.centre, len(flight.path) - 1, "Thud!", ()))
        if self.thing:
            self._batter(jolt)
        else:
            self._take(jolt, rolls_with=False)

    def _take(self, jolt: _Jolt, rolls_with: bool | None) -> None:
        if wound := jolt.wound(self.hurl.target, rolls_with, is_reported=True):
            self.wounds.append(wound)
            caption = wounds.caption(self.scene.tokens[wound.by], wound.damage, "")
            self.impacts[-1] = replace(self.impacts[-1], caption=(caption,))

    def _batter(self, jolt: _Jolt) -> None:
        scene = self.scene
        thing, amount = scene.board.objects[self.hurl.target], self._on_a_thing(jolt)
        if amount and not thing.broken:
            board, sums, broke = damage.worn(scene.board, thing, amount)
            scene.update(board=board)
            fate = " breaks." if broke else " stays in one piece."
            scene.tell(self.subject, fate, tone="impact", why=[Reason((sums,))])

    def _on_a_thing(self, jolt: _Jolt) -> int:
        return jolt.times(self.scene.fight.options.object_block)

    def _collide(self, hit: Collision, jolt: _Jolt) -> None:
        scene, broke, why = self.scene, hit.through, []
        if hit.toughness is not None:
            verdict = "is more than" if hit.through else f"of {hit.strength} is no more than"
            why.append(Reason((f"The impact {verdict} its toughness of {hit.toughness}",)))
        if scene.fight.options.obstacles_wear and not hit.through:
            struck: Sequence[Crossing | MapObject] = hit.walls
            if hit.kind == "object":
                struck = [scene.board.objects[hit.id]]
            for each in struck:
                board, sums, gave_way = damage.worn(scene.board, each, self._on_a_thing(jolt))
                scene.update(board=board)
                broke |= gave_way
                why.append(Reason((sums,)))
        obstacle = throws.obstacle_name(scene, hit)
        verb = " smashes through " if hit.through else " slams into "
        scene.tell(self.subject, verb, obstacle, ".", tone="impact", why=why)
        marked = (hit.id,) if hit.kind == "object" else tuple(met.wall.id for met in hit.walls)
        word = "Crash!" if broke else "Wham!"
        self.impacts.append(Impact(hit.point, hit.after, word, (), marked, broke))
        if hit.kind != "ground":
            name = obstacle if hit.kind == "character" else hit.id
            self.results.append({"with": name, "broke": broke})
