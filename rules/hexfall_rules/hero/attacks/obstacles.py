"""Damages walls, floors and objects, which take BODY less their DEF."""

from typing import NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.board import Barrier, Crossing, FloorSpot
from hexfall_rules.board.features import MapObject
from hexfall_rules.board.known.secret_doors import public_name
from hexfall_rules.engine.events import Reason
from hexfall_rules.hero.fight import HeroContext


class ObstacleDamage(NamedTuple):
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


def damage_obstacle(
    context: HeroContext, target: Barrier | MapObject, body_rolled: int
) -> ObstacleDamage:
    thing = target.thing if isinstance(target, Barrier) else target
    lost = max(0, body_rolled - thing.defense)
    left = max(0, target.body - lost)
    if lost and isinstance(target, Barrier):
        context.update(board=context.board.with_damage_at(target, left))
    elif lost and isinstance(target, MapObject):
        context.update(board=context.board.with_object(target.with_body_left(left)))
    return ObstacleDamage(public_name(context.board, thing), thing.defense, lost, left)


def as_met_by(met: Barrier, vs: str) -> Barrier:
    """Returns a barrier with the DEF that it has against PD or ED attacks."""
    if vs != "ed" or not isinstance(met, Crossing) or met.wall.ed is None:
        return met
    return met._replace(wall=replace(met.wall, defense=met.wall.ed))


def wear(context: HeroContext, met: Barrier, body: int) -> list[Reason]:
    """Damages the Barrier power by an attack that it has stopped. Other panes hold or shatter."""
    if not isinstance(met, Crossing) or met.wall.ed is None:
        return []
    return [damage_obstacle(context, met, body).reason]


def is_standing(context: HeroContext, met: Barrier) -> bool:
    return _body_left(context, met) is not None


def current_state(context: HeroContext, target: Barrier | MapObject) -> Barrier | MapObject:
    """Returns an obstacle's current state, since an earlier hit may have damaged it."""
    if isinstance(target, MapObject):
        return context.board.objects[target.id]
    return current_barrier(context, target)


def current_barrier(context: HeroContext, met: Barrier) -> Barrier:
    if isinstance(met, FloorSpot):
        return met._replace(body=_body_left(context, met) or 0)
    return met._replace(wall=context.board.walls[met.wall.id], body=_body_left(context, met) or 0)


def _body_left(context: HeroContext, met: Barrier) -> int | None:
    if isinstance(met, FloorSpot):
        return context.board.floors[met.floor.id].body_at(met.cell)
    wall = context.board.walls[met.wall.id]
    along, _ = wall.project(met.point)
    return wall.body_at(along)
