"""What the hits of one action do, by the kind of attack."""

from collections.abc import Iterable
from fractions import Fraction

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.things import MapObject
from hexfall_rules.hero5 import adjustments, damage, health, telling
from hexfall_rules.hero5.attacks import told
from hexfall_rules.hero5.attacks.aim import Shot
from hexfall_rules.hero5.attacks.blow import PUNCH
from hexfall_rules.hero5.attacks.knockback import Knock
from hexfall_rules.hero5.attacks.obstacles import wear
from hexfall_rules.hero5.damage import NO_DAMAGE, Damage, Rolled
from hexfall_rules.hero5.defense import defense_of
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.locations import PLACES, Place, place_at
from hexfall_rules.hero5.rounding import scaled_damage
from hexfall_rules.hero5.state import Character, Entangle
from hexfall_rules.play.events import Flew, Reason, Secret
from hexfall_rules.play.fight import Toward

HARMFUL = ("normal", "killing", "nnd", "avld", "ego")
KNOCKS_BACK = ("normal", "killing")


def dealt(shot: Shot, rolled: Damage) -> Damage:
    """What the dice come to for this attack, before anything is in the way."""
    if shot.power.kind in ("nnd", "avld", "ego"):
        return Damage(rolled.stun, 0)
    if shot.maneuver.effect == "pull":
        return Damage(rolled.stun, scaled_damage(rolled.body, Fraction(1, 2)))
    return rolled


def barriers_to(shot: Shot, barriers: tuple[Crossing, ...]) -> tuple[Crossing, ...]:
    return () if shot.power.kind in ("ego", "flash") else barriers


def past_barriers(rolled: Damage, barriers: Iterable[Crossing]) -> tuple[Damage | None, int]:
    """What gets through, if anything, and how many of the barriers it breaks."""
    broken = 0
    for barrier in barriers:
        if rolled.body <= barrier.toughness:
            return None, broken
        rolled, broken = rolled.less(barrier.toughness), broken + 1
    return rolled, broken


def uses_locations(scene: HeroScene, shot: Shot) -> bool:
    """Whether a shot that was not aimed still rolls for one."""
    is_single = shot.victim and not shot.power.area and shot.power.kind in KNOCKS_BACK
    return bool(is_single) and scene.fight.options.hit_locations == "always"


class Hits:
    def __init__(self, scene: HeroScene) -> None:
        self.scene = scene
        self.before = scene.tokens
        self.blows: dict[str, Knock] = {}
        """Several hits on one target get one knockback roll, on the highest BODY."""
        self.last: Rolled | None = None
        self.broke = False

    def roll(self, shot: Shot, place: Place | None = None) -> Rolled:
        blow = shot.blow
        self.last = damage.roll(
            self.scene, "damage", blow.formula, blow.counting, place.killing_stun if place else None
        )
        self.scene.result.update(
            dice=str(blow.formula), rolled=dealt(shot, self.last.damage).as_result()
        )
        return self.last

    def land(self, shot: Shot, rolled_with: bool = False) -> None:
        """One hit on the one target."""
        target, place = shot.line.target, self._place(shot)
        rolled = self.roll(shot, place)
        if isinstance(target, Character):
            self.on(
                target.id, shot, rolled, shot.line.sight.barriers, shot.toward, place, rolled_with
            )
        elif isinstance(target, Crossing | MapObject) and (
            passing := self._through(shot, rolled, shot.line.sight.barriers)
        ):
            worn = wear(self.scene, self._as_it_is(target), passing.body)
            self.broke |= worn.broke
            self.scene.result.update(broke=self.broke, taken=Damage(0, worn.lost).as_result())
            told.battered(self.scene, shot, rolled, worn)

    def on(
        self,
        victim_id: str,
        shot: Shot,
        rolled: Rolled,
        barriers: tuple[Crossing, ...],
        toward: Toward | None,
        place: Place | None = None,
        rolled_with: bool = False,
    ) -> None:
        scene, victim, kind = self.scene, self.scene.tokens[victim_id], shot.power.kind
        taken = NO_DAMAGE
        if (passing := self._through(shot, rolled, barriers)) is None:
            pass
        elif kind in HARMFUL:
            was_out = self.before[victim_id].knocked_out
            defense = defense_of(scene.fight, victim, shot.power, was_out, place, rolled_with)
            taken = defense.against(passing, rolled.count_of_body)
            told.wounded(scene, shot, victim, rolled, passing, defense)
            health.injure(scene, victim_id, taken)
            knock = Knock(shot, self.before[victim_id], passing.body, toward, rolled_with)
            if kind in KNOCKS_BACK and not victim.intangible and shot.maneuver.effect != "squeeze":
                self.blows[victim_id] = max(
                    self.blows.get(victim_id, knock), knock, key=lambda k: k.body
                )
        elif victim.intangible and kind == "entangle":
            told.affected(scene, shot, victim, rolled, " is Desolid, and slips through.")
        else:
            {"entangle": self._entangle, "flash": self._flash}.get(kind, self._adjust)(
                shot, victim, rolled
            )
        if scene.knowledge.sees(victim_id):
            scene.result["taken"] = Secret((victim.named,), taken.as_result())

    def _place(self, shot: Shot) -> Place | None:
        if shot.attack.location and shot.victim:
            return PLACES[shot.attack.location]
        if not uses_locations(self.scene, shot):
            return None
        faces = self.scene.dice.roll("location", 3)
        place = place_at(sum(faces))
        self.scene.tell(
            "It lands on ",
            shot.line.named,
            f"'s {place.name}.",
            why=[Reason((f"Hit location {sum(faces)}",), faces)],
        )
        return place

    def _as_it_is(self, target: Crossing | MapObject) -> Crossing | MapObject:
        """An earlier hit of the same action may have worn it."""
        if isinstance(target, MapObject):
            return self.scene.board.objects[target.id]
        wall = self.scene.board.walls[target.wall.id]
        return target._replace(wall=wall, body=wall.body_at(wall.project(target.point)[0]) or 0)

    def _through(self, shot: Shot, rolled: Rolled, barriers: tuple[Crossing, ...]) -> Damage | None:
        scene, barriers = self.scene, barriers_to(shot, barriers)
        if not shot.power.area:  # an area meets each barrier once, for all who are behind it
            barriers = tuple(each for each in barriers if self._stands(each))
        force = dealt(shot, rolled.damage)
        passing, broken = past_barriers(
            force if shot.power.kind in HARMFUL else force._replace(body=0), barriers
        )
        for barrier in filter(self._stands, barriers[:broken]):
            scene.update(board=scene.board.worn_at(barrier, 0))
            told.barrier_broken(scene, barrier)
        if passing is None:
            told.barrier_held(scene, shot, rolled, barriers[broken])
        return passing

    def _stands(self, barrier: Crossing) -> bool:
        wall = self.scene.board.walls[barrier.wall.id]
        return wall.body_at(wall.project(barrier.point)[0]) is not None

    def _entangle(self, shot: Shot, victim: Character, rolled: Rolled) -> None:
        """A second Entangle adds 1 BODY to the better of the two."""
        new, old = Entangle(rolled.formula.dice, rolled.count_of_body), victim.now.entangle
        if not new.body:
            told.affected(self.scene, shot, victim, rolled, " shakes off the Entangle.")
            return
        if old:
            new = Entangle(max(old.defense, new.defense), max(old.body, new.body) + 1)
        self.scene.put(victim.with_now(entangle=new))
        told.affected(
            self.scene, shot, victim, rolled, f" is Entangled: DEF {new.defense}, BODY {new.body}."
        )

    def _flash(self, shot: Shot, victim: Character, rolled: Rolled) -> None:
        defense = victim.sheet.special_defense(shot.power.defense)
        segments = max(0, rolled.count_of_body - defense)
        self.scene.put(victim.with_now(flashed=max(victim.now.flashed, segments)))
        told.affected(
            self.scene, shot, victim, rolled,
            " is blind" if segments else " is not dazzled",
            Secret((victim.named,), f" for {segments} Segments" if segments else ""), ".",
            sums=f"{rolled.count_of_body} BODY − {defense} Flash Defense",
        )  # fmt: skip

    def _adjust(self, shot: Shot, victim: Character, rolled: Rolled) -> None:
        """An Aid builds up to the most that its dice can roll."""
        power, formula, total = shot.power, rolled.formula, rolled.damage.stun
        before, defense = adjustments.points_on(victim, power.affects), 0
        if power.kind == "aid":
            points = max(
                before, min(before + total, 6 * formula.dice + 3 * formula.half + formula.plus)
            )
        else:
            defense = victim.sheet.special_defense(power.defense)
            points = before - max(0, total - defense)
        what = f" {abs(points - before)} Character Points of {power.affects.upper()}."
        verb, plainly = (
            (" gains", " is Aided.") if power.kind == "aid" else (" loses", " is hit by a Drain.")
        )
        told.affected(
            self.scene, shot, victim, rolled, Secret((victim.named,), verb + what, plainly),
            sums=f"{total} − {defense} Power Defense" if defense else "",
        )  # fmt: skip
        health.change(self.scene, adjustments.adjusted(victim, power.affects, points))

    def trip(self, shot: Shot, victim: Character) -> None:
        fallen = [victim.id, *[shot.attacker.id] * (shot.maneuver.falls == "both")]
        for character in map(self.scene.tokens.__getitem__, fallen):
            if not character.altitude:
                self.scene.put(character.given("prone"))
                self.scene.tell(character.named, " falls.", tone="impact")

    def rebound(self, shot: Shot, knocked_back: bool) -> None:
        """What the attacker takes of a Move By or a Move Through."""
        if not (self.last and shot.maneuver.moving and shot.maneuver.effect == "strike"):
            return
        share = (
            Fraction(1, 3)
            if shot.maneuver.moving == "by"
            else Fraction(1, 2 if knocked_back or self.broke else 1)
        )
        back = Damage(*(scaled_damage(amount, share) for amount in self.last.damage))
        self._jar(shot.attacker.id, back, f"{'All' if share == 1 else share} of the roll")

    def _jar(self, character_id: str, force: Damage, because: str) -> None:
        scene, character = self.scene, self.scene.tokens[character_id]
        defense = defense_of(scene.fight, character, PUNCH, was_out=False)
        why = [
            Reason((f"{because}: {force}",)),
            *(telling.private(character, line) for line in defense.explained(force)),
        ]
        taken = Secret((character.named,), f", and takes {defense.against(force)}")
        scene.tell(character.named, " feels the impact too", taken, ".", tone="impact", why=why)
        health.injure(scene, character_id, defense.against(force))

    def bring_down_missile(self, shot: Shot) -> None:
        """What was thrown takes the damage too, and ends beside where it was aimed."""
        scene, missile = self.scene, str(shot.attack.thing)
        thing, start = scene.board.objects.get(missile), shot.attacker.at
        mark = Hex.containing(shot.line.point)
        crowd, board = scene.fight.crowd(), scene.board

        def is_free(at: Hex) -> bool:
            cells = thing.moved_to(at).hexes if thing else (at,)
            apart = board.walls_across(mark, at, board.elevation(mark))
            return not apart and all(
                c in board and not crowd(c) and board.object_at(c) in (None, thing) for c in cells
            )

        was_at = thing.at if thing else scene.tokens[missile].at
        at = min(filter(is_free, mark.neighbours()), key=start.steps_to, default=was_at)
        scene.events.append(
            Flew(missile if thing else scene.tokens[missile].named, (was_at, at), ())
        )
        if thing:
            scene.update(board=board.with_object(thing.moved_to(at)))
            if self.last:
                worn = wear(scene, scene.board.objects[missile], self.last.damage.body)
                scene.tell(
                    f"The {worn.name} {'breaks' if worn.broke else 'comes down'}.",
                    why=[worn.reason],
                )
            return
        scene.put(scene.tokens[missile].given("prone").with_now(grip=None), at=at, altitude=0)
        if self.last:
            self._jar(missile, self.last.damage, "The same roll")
