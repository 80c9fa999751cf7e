"""Walls and objects take BODY, less their DEF."""

from typing import NamedTuple

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.disguise import known_as
from hexfall_rules.board.things import MapObject
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.play.events import Reason


class Worn(NamedTuple):
    name: str
    defense: int
    lost: int
    left: int

    @property
    def broke(self) -> bool:
        return bool(self.lost) and not self.left

    @property
    def reason(self) -> Reason:
        fate = "breaks" if self.broke else f"has {self.left} left"
        return Reason((f"The {self.name} (DEF {self.defense}) loses {self.lost} BODY, and {fate}",))


def wear(scene: HeroScene, target: Crossing | MapObject, body_rolled: int) -> Worn:
    thing = target.wall if isinstance(target, Crossing) else target
    lost = max(0, body_rolled - thing.defense)
    left = max(0, target.body - lost)
    if lost and isinstance(target, Crossing):
        scene.update(board=scene.board.worn_at(target, left))
    elif lost and isinstance(target, MapObject):
        scene.update(board=scene.board.with_object(target.worn_to(left)))
    return Worn(known_as(scene.board, thing), thing.defense, lost, left)


def stands(scene: HeroScene, met: Crossing) -> bool:
    return _body_left(scene, met) is not None


def as_it_is(scene: HeroScene, target: Crossing | MapObject) -> Crossing | MapObject:
    """An earlier hit of the same action may have worn it."""
    if isinstance(target, MapObject):
        return scene.board.objects[target.id]
    wall = scene.board.walls[target.wall.id]
    return target._replace(wall=wall, body=_body_left(scene, target) or 0)


def _body_left(scene: HeroScene, met: Crossing) -> int | None:
    wall = scene.board.walls[met.wall.id]
    along, _ = wall.project(met.point)
    return wall.body_at(along)
