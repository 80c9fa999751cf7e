"""Areas: their shapes, who is caught, and the drift of a miss."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hexfall_rules.board.board import Board, Crossing
from hexfall_rules.board.hexes import DIRECTIONS, ORIGIN, Hex, distance, ray
from hexfall_rules.board.things import LOW_WALL
from hexfall_rules.hero5.attacks import told
from hexfall_rules.hero5.attacks.aim import Shot
from hexfall_rules.hero5.attacks.hits import Hits
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.powers import AreaSize
from hexfall_rules.hero5.rolls import Check
from hexfall_rules.hero5.rounding import in_favour
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import Reason
from hexfall_rules.play.throws import line_of_blow

WIDEST_PREVIEW = 25


class Spread(NamedTuple):
    """An area at one place. A cone or a line runs on from its hex, away from the attacker."""

    board: Board
    centre: Hex
    height: float
    shape: str
    size: int
    heading: Hex
    walls: list[str]

    def inside(self, cell: Hex, height: float) -> bool:
        if distance(self.centre, cell, height - self.height) >= self.size:
            return False
        step = cell.minus(self.centre)
        if self.shape == "cone":  # within 30° of the heading
            along = step.dot(self.heading)
            return along >= 0 and 4 * along**2 >= 3 * step.dot(step) * self.heading.dot(
                self.heading
            )
        if self.shape == "line" and step != ORIGIN:
            along_line = islice(ray(self.centre, self.heading), ORIGIN.steps_to(step) - 1, None)
            return next(along_line)[0] == cell and abs(height - self.height) < 1
        return True

    def barriers(self, cell: Hex, height: float) -> tuple[Crossing, ...] | None:
        """The panes between the centre and a hex, or None if a wall stops the area."""
        crossed = (
            self.board.crossings(self.centre.centre, cell.centre, self.walls)
            if cell != self.centre
            else []
        )
        high = [met for met in crossed if met.top - max(height, self.height) > LOW_WALL]
        return tuple(high) if all(met.wall.see_through for met in high) else None

    def hexes(self) -> Iterator[Hex]:
        span = min(self.size, WIDEST_PREVIEW)
        for q in range(-span, span + 1):
            for r in range(-span, span + 1):
                cell = self.centre.plus(Hex(q, r))
                if (
                    cell in self.board
                    and self.inside(cell, self.height)
                    and self.barriers(cell, self.height) is not None
                ):
                    yield cell


def aimed_at(shot: Shot) -> Hex:
    return Hex.containing(shot.line.point)


def _shape(shot: Shot) -> tuple[str, int]:
    area, points = shot.power.area, shot.power.active_points
    if isinstance(area, AreaSize):
        return next(
            (shape, size) for shape in AreaSize.__struct_fields__ if (size := getattr(area, shape))
        )
    sizes = {
        "radius": max(1, in_favour(points, 10)),
        "cone": 1 + in_favour(points, 5),
        "line": max(1, 2 * in_favour(points, 5)),
        "explosion": max(1, shot.blow.formula.faces),
    }
    return str(area), sizes[str(area)]


def spread(scene: HeroScene, shot: Shot, centre: Hex) -> Spread:
    board, (shape, size) = scene.board, _shape(shot)
    heading = aimed_at(shot).minus(shot.attacker.at)
    if isinstance(shot.attack.toward, Hex):
        heading = shot.attack.toward.minus(aimed_at(shot))
    heading = DIRECTIONS[shot.attacker.facing] if heading == ORIGIN else heading
    height = shot.victim.figure.feet(board) if shot.victim else board.elevation(centre)
    walls = board.wall_index.near(centre.centre, centre.centre, size)
    return Spread(board, centre, height, shape, size, heading, walls)


def caught(
    scene: HeroScene, shot: Shot, centre: Hex
) -> list[tuple[Character, tuple[Crossing, ...]]]:
    """An area that is not ranged spares the one who makes it."""
    area, found = spread(scene, shot, centre), []
    for character in scene.tokens.values():
        feet = character.figure.feet(scene.board)
        is_spared = character.id == shot.attacker.id and not shot.power.ranged
        if not is_spared and area.inside(character.at, feet):
            barriers = area.barriers(character.at, feet)
            found += [] if barriers is None else [(character, barriers)]
    return found


def burst(scene: HeroScene, shot: Shot, check: Check | None, count: int, hits: Hits) -> None:
    """One damage roll, always made, serves for everyone in it."""
    centre = aimed_at(shot) if count or not check else _drift(scene, shot, max(1, -check.margin))
    scene.result["centre"] = centre
    area = spread(scene, shot, centre)
    told.burst(scene, shot, centre, tuple(area.hexes()))
    for _ in range(max(count, 1)):
        rolled = hits.roll(shot)
        for victim, barriers in caught(scene, shot, centre):
            away = distance(centre, victim.at, victim.figure.feet(scene.board) - area.height)
            toward = line_of_blow(scene, shot.attacker, victim, None)
            if area.shape == "explosion" and victim.at != centre:
                toward = victim.at.plus(victim.at.minus(centre))
            if left := rolled.less_highest(away if area.shape == "explosion" else 0):
                hits.on(victim.id, shot, left, barriers, toward)


def _drift(scene: HeroScene, shot: Shot, missed_by: int) -> Hex:
    """It stops short of a wall, and of the map's edge."""
    (face,), board, centre = scene.dice.roll("drift", 1), scene.board, aimed_at(shot)
    inches = min(missed_by, math.floor(shot.line.range / 2))
    for _ in range(inches):
        ahead = centre.plus(DIRECTIONS[face - 1])
        if ahead not in board or board.walls_across(
            centre, ahead, board.elevation(centre) + LOW_WALL
        ):
            break
        centre = ahead
    why = Reason(
        (f'Missed by {missed_by}; at most half of {shot.line.range}"; direction',),
        (face,),
        (shot.attacker.named,),
    )
    scene.tell(f'It drifts {centre.steps_to(aimed_at(shot))}".', why=[why])
    return centre
