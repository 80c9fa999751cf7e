"""The move that is part of an attack: a Move By's or Move Through's run, a Snap Shot's step."""

from typing import NamedTuple

from hexfall_rules.board.features import MapObject
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.relocation import relocate
from hexfall_rules.engine.targets import LineOfFire
from hexfall_rules.hero.attacks.to_hit import line_to
from hexfall_rules.hero.commands import AttackFields, Move
from hexfall_rules.hero.fight import FinishMove, HeroContext
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.movement import costs, moves, planning
from hexfall_rules.hero.movement.modes import default_mode
from hexfall_rules.hero.state import Character


class Approach(NamedTuple):
    cost: int
    move: Move


def approach(context: HeroContext, attack: AttackFields, maneuver: Maneuver) -> bool:
    """Moves the attacker to where the attack is made. Returns False if something stopped them."""
    if maneuver.rule.steps_out:
        return _step_out(context, attack)
    is_a_charge = maneuver.moving and maneuver.rule.runs_to_target
    if not is_a_charge or line_to(context, attack, attack.target).range <= 1:
        return True
    return moves.make_move(context, _run(context, attack))


def _line_from(context: HeroContext, attack: AttackFields, move: Move) -> LineOfFire[Character]:
    """Returns the line of fire to the target from where a move would end."""
    there, attacker = context.scratch(), context.tokens[attack.by]
    altitude = move.altitude
    if altitude is None:
        height = attacker.figure.feet(context.board)
        if not attacker.flying:
            height = level_beside(context.board, move.to, height)
        altitude = altitude_over(context.board, move.to, height)
    relocate(there, attacker, move.to, altitude, "placed")
    return line_to(there, attack, attack.target)


def _approaches(context: HeroContext, attack: AttackFields, wanted: list[Move]) -> list[Approach]:
    attacker, found = context.tokens[attack.by], []
    for move in wanted:
        try:
            found.append(Approach(planning.plan(context, attacker, move).cost, move))
        except Refusal:
            continue
    return found


def _run(context: HeroContext, attack: AttackFields) -> Move:
    """Returns the move to the hex beside the target with the shortest, straightest run."""
    line = line_to(context, attack, attack.target)
    mark = Hex.containing(line.point)
    body = line.target.figure if isinstance(line.target, Character) else Figure("", mark)
    around = (mark, *body.beside(context.tokens[attack.by].size))
    level = [_move_beside(context, attack, cell, line.height) for cell in around]
    ways = _ways_in_reach(context, attack, level) or _ways_by_air(context, attack, around, line)
    if not ways:
        raise Refusal("There is no way to run at ", line.named, ".")

    def rank(way: Approach) -> tuple[int, int]:
        rest = way.move.to.steps_to(attack.to) if attack.to else 0
        run = way.move.to.minus(context.tokens[attack.by].at)
        return way.cost + rest, run.dot(run)

    return min(ways, key=rank).move


def _move_beside(context: HeroContext, attack: AttackFields, cell: Hex, height: float) -> Move:
    """Returns a move to a hex. Among floors, a runner's is to the surface level with the target."""
    board, attacker = context.board, context.tokens[attack.by]
    if not board.floors or attacker.flying or attack.mode == "flight":
        return Move(attack.by, cell, mode=attack.mode)
    altitude = altitude_over(board, cell, level_beside(board, cell, height))
    return Move(attack.by, cell, mode=attack.mode or default_mode(attacker), altitude=altitude)


def _ways_in_reach(
    context: HeroContext, attack: AttackFields, wanted: list[Move]
) -> list[Approach]:
    lines = ((move, _line_from(context, attack, move)) for move in wanted)
    return _approaches(
        context, attack, [move for move, line in lines if line.range <= 1 and not line.walled_off]
    )


def _ways_by_air(
    context: HeroContext, attack: AttackFields, ends: tuple[Hex, ...], line: LineOfFire[Character]
) -> list[Approach]:
    """Returns a flyer's approaches at the target's level, or within 1" if that is too far."""
    attacker, board, target = context.tokens[attack.by], context.board, line.target
    if not attacker.stats.flight or attack.mode not in (None, "flight"):
        return []
    low = high = line.height
    if isinstance(target, Character):
        low = target.figure.feet(board)
        high = low + target.size - 1
    elif isinstance(target, MapObject):
        high = low + max(0.0, target.height - 1)
    feet = attacker.figure.feet(board)
    level = min(max(feet, low), high)

    def ways_at(height: float) -> list[Approach]:
        altitudes = ((end, altitude_over(board, end, height)) for end in ends)
        wanted = [Move(attack.by, end, mode="flight", altitude=up) for end, up in altitudes]
        return _ways_in_reach(context, attack, wanted)

    ways = ways_at(level)
    _, left = costs.inches_left(attacker, "flight", context.fight.options)
    if any(way.cost <= left or not context.fight.clock for way in ways):
        return ways
    return ways_at(level + 1 if feet > level else level - 1) or ways


def _step_out(context: HeroContext, attack: AttackFields) -> bool:
    start, to = context.tokens[attack.by].at, attack.to or _best_step(context, attack)
    if start.steps_to(to) != 1:
        raise Refusal("A Snap Shot steps out by one hex.")
    arrived = moves.make_move(context, Move(attack.by, to, mode=attack.mode))
    if context.fight.clock:
        context.put(context.tokens[attack.by].with_now(snap_shot_cover=start))
    return arrived


def _best_step(context: HeroContext, attack: AttackFields) -> Hex:
    """Returns the adjacent hex with the clearest shot, preferring a sideways step in a tie."""
    attacker, hexes = context.tokens[attack.by], line_to(context, attack, attack.target).range

    def rank(cell: Hex) -> tuple[int, int]:
        line = _line_from(context, attack, Move(attack.by, cell))
        return line.sight.cover, abs(line.range - hexes)

    ways = _approaches(
        context,
        attack,
        [Move(attack.by, cell, mode=attack.mode) for cell in attacker.at.neighbours()],
    )
    if not (steps := [way.move.to for way in ways if way.cost == 1]):
        raise Refusal(attacker.named, " has nowhere to step out to.")
    return min(steps, key=rank)


def remaining_move(attack: AttackFields, maneuver: Maneuver) -> Move | None:
    """Returns the rest of the run after a Move By or a Grab By, if any."""
    if maneuver.moving == "by" and attack.to:
        return Move(attack.by, attack.to, mode=attack.mode)
    return None


def finish_move(context: HeroContext, task: FinishMove) -> None:
    runner = context.tokens[task.move.by]
    if not runner.has("stunned") and context.allows(moves.make_move, task.move):
        moves.make_move(context, task.move)
