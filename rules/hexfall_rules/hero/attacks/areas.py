"""Area attacks: their shapes, who is caught in them, and how a miss drifts."""

import math
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from hexfall_rules.board.board import Barrier, Board, Crossing, FloorSpot
from hexfall_rules.board.features import EPSILON, LOW_WALL
from hexfall_rules.board.hexes import DIRECTIONS, ORIGIN, Hex, distance, ray
from hexfall_rules.board.surfaces import floors_across, is_cut_off_by_earth, level_beside
from hexfall_rules.board.wall_fan import WallFan
from hexfall_rules.engine.fight import Toward
from hexfall_rules.engine.knockback import knockback_direction
from hexfall_rules.hero.attacks import attack_log, selective
from hexfall_rules.hero.attacks.barriers import in_the_line_of_fire
from hexfall_rules.hero.attacks.damage_classes import power_for
from hexfall_rules.hero.attacks.drift import drift
from hexfall_rules.hero.attacks.hits import Hit, Hits
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, is_aloft, line_to
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.damage import DamageRoll
from hexfall_rules.hero.defenses import negation
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.area_sizes import implied_area_size
from hexfall_rules.hero.powers.modifiers import AreaSize, Shape
from hexfall_rules.hero.rolls import RollResult
from hexfall_rules.hero.state import Character

MAX_PREVIEW_SIZE = 25

A = TypeVar("A", bound=AttackFields)


class PlacedArea(NamedTuple):
    """An area at one position. A cone or a line extends from its hex, away from the attacker."""

    board: Board
    centre: Hex
    height: float
    shape: Shape
    size: int
    heading: Hex
    walls: WallFan
    is_explosion: bool
    width: int = 1
    """A line's, in hexes."""
    further: tuple[Hex, ...] = ()
    """The other hexes of an Any Area."""

    @property
    def extent(self) -> int:
        return _extent(self.centre, self.size, self.width, self.further)

    @property
    def placement(self) -> tuple[object, ...]:
        """Everything besides the board that decides its hexes."""
        return (
            self.centre,
            self.height,
            self.shape,
            self.size,
            self.heading,
            self.width,
            self.further,
        )

    def _is_in_wide_line(self, step: Hex) -> bool:
        """Whether a hex's centre is in the rectangle that starts at the first hex's near edge."""
        along = step.dot(self.heading) / math.sqrt(2 * self.heading.dot(self.heading))
        across = math.sqrt(max(0.0, step.dot(step) / 2 - along**2))
        return 0 <= along + 0.5 + EPSILON < self.size and across < self.width / 2

    def inside(self, cell: Hex, height: float) -> bool:
        if self.width > 1 or cell in self.further:
            is_covered = cell in self.further or self._is_in_wide_line(cell.minus(self.centre))
            return is_covered and abs(height - self.height) < 1
        if distance(self.centre, cell, height - self.height) >= self.size:
            return False
        step = cell.minus(self.centre)
        if self.shape == "cone":  # within 30° of the heading
            along, heading = step.dot(self.heading), self.heading.dot(self.heading)
            return along >= 0 and 4 * along**2 >= 3 * step.dot(step) * heading
        if self.shape == "line" and step != ORIGIN:
            along_line = islice(ray(self.centre, self.heading), ORIGIN.steps_to(step) - 1, None)
            return next(along_line)[0] == cell and abs(height - self.height) < 1
        return True

    def barriers(self, cell: Hex, height: float) -> tuple[Barrier, ...] | None:
        """Returns the panes between the centre and a hex, or None if the area is stopped."""
        if self.board.floors:
            return self._barriers_among_floors(cell, height)
        if cell == self.centre:
            return ()
        crossed = self.board.crossings(
            self.centre.centre, cell.centre, self.walls.toward(cell.centre)
        )
        high = [met for met in crossed if _spans(met, max(height, self.height) + LOW_WALL)]
        return tuple(high) if all(met.wall.see_through for met in high) else None

    def _barriers_among_floors(self, cell: Hex, height: float) -> tuple[Barrier, ...] | None:
        """Returns the barriers on the line to a hex, at waist height, or None if it is blocked."""
        start, end, waist = self.centre.centre, cell.centre, self.height + LOW_WALL
        if is_cut_off_by_earth(self.board, self.centre, waist, cell, height + LOW_WALL):
            return None
        found: list[Barrier] = [*floors_across(self.board, start, waist, end, height + LOW_WALL)]
        crossed = (
            self.board.crossings(start, end, self.walls.toward(end)) if cell != self.centre else ()
        )
        found += (m for m in crossed if _spans(m, waist + (height - self.height) * m.fraction))
        if not all(met.thing.see_through for met in found):
            return None
        return tuple(sorted(found, key=lambda met: met.fraction))

    def glass_in_reach(self) -> Iterator[tuple[FloorSpot, float]]:
        """Yields each hex of glass floor in the area, with the height of feet that touch it."""
        for floor in self.board.floors.values():
            level = floor.level
            feet = max(self.height, level - 1) if level > self.height else level
            for cell in floor.hexes if floor.see_through else ():
                spot = self.inside(cell, feet) and self.board.floor_at(cell, level)
                if spot and spot.floor.id == floor.id:
                    yield spot, feet

    def reaches(self, character: Character) -> Hex | None:
        """Returns the character's nearest hex that is inside the area, or None."""
        feet = character.figure.feet(self.board)
        inside = (cell for cell in character.figure.hexes if self.inside(cell, feet))
        reached = (cell for cell in inside if self.barriers(cell, feet) is not None)
        return min(reached, key=self.centre.steps_to, default=None)

    def left_at(self, cell: Hex, height: float, rolled: DamageRoll, dice: int) -> DamageRoll | None:
        """Returns the damage at a hex. An explosion loses its highest `dice` across its size."""
        if not self.is_explosion or rolled.is_all_negated:
            return rolled
        return rolled.less_highest(
            dice * distance(self.centre, cell, height - self.height) // self.size
        )

    def hexes(self) -> Iterator[Hex]:
        span = min(self.extent, MAX_PREVIEW_SIZE)
        for q, r in product(range(-span, span + 1), repeat=2):
            cell = self.centre.plus(Hex(q, r))
            is_inside = cell in self.board and self.inside(cell, self.height)
            if is_inside and self.barriers(cell, self.height) is not None:
                yield cell


def _extent(centre: Hex, size: int, width: int, further: tuple[Hex, ...]) -> int:
    """Returns the most hexes from its centre that an area can reach."""
    return max([size + width - 1, *map(centre.steps_to, further)])


def _spans(met: Crossing, height: float) -> bool:
    return met.base <= height < met.top


def point_area(context: HeroContext, attack: A, maneuver: Maneuver) -> A:
    """Starts a cone or a line with no range in the adjacent hex, toward where it is pointed."""
    power, at = power_for(context, attack, maneuver), context.tokens[attack.by].at
    shape = power.area.shape if isinstance(power.area, AreaSize) else power.area
    if power.ranged or power.aims_with_ecv or shape not in ("cone", "line"):
        return attack
    far = Hex.containing(line_to(context, attack, attack.target).point)
    if at.steps_to(far) <= 1:
        return attack
    return replace(attack, target=next(ray(at, far.minus(at)))[0], toward=far)


def aimed_at(prepared: PreparedAttack) -> Hex:
    return Hex.containing(prepared.line.point)


def _shape(prepared: PreparedAttack) -> tuple[Shape, int]:
    area = prepared.power.area
    assert area
    if isinstance(area, AreaSize):
        return area.shape, prepared.attacker.sheet.in_hexes(area.size)
    if area == "explosion":  # added dice widen it
        return area, max(1, prepared.dice.formula.faces)
    return area, implied_area_size(prepared.power, prepared.attacker.sheet.priced_by)


def place_area(context: HeroContext, prepared: PreparedAttack, centre: Hex) -> PlacedArea:
    board, (shape, size) = context.board, _shape(prepared)
    aim = aimed_at(prepared)
    heading = aim.minus(prepared.attacker.at)
    if isinstance(prepared.attack.toward, Hex):
        heading = prepared.attack.toward.minus(aim)
    heading = DIRECTIONS[prepared.attacker.facing] if heading == ORIGIN else heading
    height = prepared.line.height
    if not (prepared.victim and prepared.victim.is_aloft):
        height = level_beside(board, centre, height)
    if not prepared.victim and is_aloft(context, prepared.attacker, prepared.power, aim):
        height = prepared.attacker.figure.feet(board)
    area = prepared.power.area
    is_explosion = area.explosion if isinstance(area, AreaSize) else shape == "explosion"
    modifiers = prepared.power.modifiers
    chosen = prepared.attack.hexes if modifiers.further_hexes else ()
    further = tuple(centre.plus(cell.minus(aim)) for cell in chosen)  # they drift with the centre
    extent = _extent(centre, size, modifiers.line_width, further)
    walls = WallFan(
        board, centre.centre, board.wall_index.near(centre.centre, centre.centre, extent)
    )
    return PlacedArea(
        board,
        centre,
        height,
        shape,
        size,
        heading,
        walls,
        is_explosion,
        modifiers.line_width,
        further,
    )


def characters_caught(
    context: HeroContext, prepared: PreparedAttack, centre: Hex, only: str | None = None
) -> list[tuple[Character, tuple[Barrier, ...]]]:
    """Returns the characters in an area. A harmful one with no range leaves out its attacker.

    With `only`, it tests just that character.
    """
    area, found = place_area(context, prepared, centre), []
    spares_attacker = not (prepared.power.ranged or prepared.power.is_helpful)
    for character in [context.tokens[only]] if only else context.tokens.values():
        feet = character.figure.feet(context.board)
        is_spared = character.id == prepared.attacker.id and spares_attacker
        is_spared |= character.id in prepared.attack.spare
        if not is_spared and prepared.can_affect(character) and (cell := area.reaches(character)):
            barriers = area.barriers(cell, feet) or ()
            found.append((character, barriers))
    return found


def resolve_area(
    context: HeroContext, prepared: PreparedAttack, check: RollResult | None, count: int, hits: Hits
) -> None:
    """Resolves an area attack. One damage roll is always made, and applies to everyone in it."""
    centre = aimed_at(prepared)
    if check and not count:
        centre = drift(
            context,
            prepared.attacker,
            centre,
            prepared.line.range,
            max(1, -check.margin),
            prepared.line.height,
        )
    context.result["centre"] = centre
    burst(context, prepared, centre, count, hits)


def burst(
    context: HeroContext, prepared: PreparedAttack, centre: Hex, count: int, hits: Hits
) -> None:
    """Applies an area's damage around its centre, once for each hit and once for a miss."""
    hexes: tuple[Hex, ...] = ()
    for _ in range(max(count, 1)):
        rolled = hits.roll(prepared)
        hit = Hit(prepared, rolled, in_the_line_of_fire(context, prepared), toward=None)
        if hits.through_barriers(hit) is None:
            continue
        hit = hit._replace(spent=sum(each.toughness for each in hit.barriers), is_spreading=True)
        area = place_area(context, prepared, centre)
        victims = characters_caught(context, prepared, centre)
        if not hexes:
            attack_log.burst(context, prepared, centre, hexes := tuple(area.hexes()))
        _break_panes(hits, area, hexes, hit)
        for victim, barriers in victims:
            cell, feet = victim.figure.nearest_to(centre), victim.figure.feet(context.board)
            own = negation.own_part(context, victim, prepared.power, rolled, prepared.attack.unmet)
            left = area.left_at(cell, feet, own, rolled.formula.faces)
            if left and selective.hits(context, prepared, victim):
                toward = _toward(context, prepared, area, victim)
                hits.on(victim.id, hit._replace(rolled=left, barriers=barriers, toward=toward))


def _break_panes(hits: Hits, area: PlacedArea, hexes: tuple[Hex, ...], hit: Hit) -> None:
    """Breaks panes even with nobody behind them, or a broken one would reveal hidden characters."""
    places: list[tuple[Hex, float, tuple[Barrier, ...]]] = [
        (spot.cell, feet, (*before, spot))
        for spot, feet in area.glass_in_reach()
        if (before := area.barriers(spot.cell, feet)) is not None
    ]
    if any(area.board.walls[key].see_through for key in area.walls.ids):
        places += ((cell, area.height, area.barriers(cell, area.height) or ()) for cell in hexes)
    for cell, height, panes in places:
        left = area.left_at(cell, height, hit.rolled, hit.rolled.formula.faces)
        if panes and left:
            hits.through_barriers(hit._replace(rolled=left, barriers=panes))


def _toward(
    context: HeroContext, prepared: PreparedAttack, area: PlacedArea, victim: Character
) -> Toward:
    """Returns the knockback's direction: from an explosion's centre, or from the attacker."""
    if area.is_explosion and victim.at != area.centre:
        return victim.at.plus(victim.at.minus(area.centre))
    return knockback_direction(context, prepared.attacker, victim, None)
