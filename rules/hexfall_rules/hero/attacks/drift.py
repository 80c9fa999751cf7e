"""Where an area lands when its attack roll misses."""

from hexfall_rules.board.features import LOW_WALL
from hexfall_rules.board.hexes import DIRECTIONS, Hex
from hexfall_rules.board.surfaces import is_floor_between, level_beside
from hexfall_rules.hero import log
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.state import Character


def drift(
    context: HeroContext, attacker: Character, aim: Hex, hexes: int, missed_by: int, height: float
) -> Hex:
    """Returns the hex to which a miss drifts. It stops before a wall or the map's edge."""
    board, centre = context.board, aim
    (face,) = context.dice.roll("drift", 1)
    for _ in range(min(missed_by, hexes // 2)):
        ahead, level = centre.plus(DIRECTIONS[face - 1]), level_beside(board, centre, height)
        if ahead not in board or board.walls_across(centre, ahead, level + LOW_WALL):
            break
        if is_floor_between(board, centre, level, max(level, board.elevation(ahead))):
            break  # at the side of a cellar
        centre = ahead
    written = context.fight.edition.distance
    sums = f"Missed by {missed_by}; at most half of {written(hexes)}; direction"
    why = log.private_reason(attacker, sums, (face,))
    context.log(f"It drifts {written(centre.steps_to(aim))}.", why=[why])
    return centre
