"""The move that is part of an attack: a Move By's or Move Through's run, a Snap Shot's step."""

from typing import NamedTuple

from hexfall_rules.board.board import Body
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.things import MapObject
from hexfall_rules.hero5.attacks.aim import line_to
from hexfall_rules.hero5.commands import Attacking, Move
from hexfall_rules.hero5.fight import HeroScene, RunOn
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.targets import Bearing


class Way(NamedTuple):
    inches: int
    move: Move


def approach(scene: HeroScene, attack: Attacking, maneuver: Maneuver) -> bool:
    """Brings the attacker to where the blow is struck. False if something stopped them short."""
    if maneuver.effect == "snap":
        return _step_out(scene, attack)
    if not maneuver.moving or line_to(scene, attack, attack.target).range <= 1:
        return True
    return moves.go(scene, _run(scene, attack))


def _line_from(scene: HeroScene, attack: Attacking, move: Move) -> Bearing[Character]:
    """The line to the target from where a move would end."""
    there, attacker = scene.scratch(), scene.tokens[attack.by]
    altitude = move.altitude
    if altitude is None:
        level = attacker.figure.feet(scene.board) - scene.board.elevation(move.to)
        altitude = max(0.0, level) if attacker.flying else 0.0
    there.put(attacker, at=move.to, altitude=altitude)
    return line_to(there, attack, attack.target)


def _ways(scene: HeroScene, attack: Attacking, wanted: list[Move]) -> list[Way]:
    attacker, found = scene.tokens[attack.by], []
    for move in wanted:
        try:
            found.append(Way(moves.plan(scene, attacker, move).inches, move))
        except Refusal:
            continue
    return found


def _run(scene: HeroScene, attack: Attacking) -> Move:
    """To the hex beside the target that makes the whole run shortest, and then straightest."""
    line = line_to(scene, attack, attack.target)
    mark = Hex.containing(line.point)
    body = line.target.figure if isinstance(line.target, Character) else Body("", mark)
    around = (mark, *body.beside(scene.tokens[attack.by].size))
    level = [Move(attack.by, cell, mode=attack.mode) for cell in around]
    ways = _ways_in_reach(scene, attack, level) or _ways_by_air(scene, attack, around, line)
    if not ways:
        raise Refusal("There is no way to run at ", line.named, ".")

    def rank(way: Way) -> tuple[int, int]:
        rest = way.move.to.steps_to(attack.to) if attack.to else 0
        run = way.move.to.minus(scene.tokens[attack.by].at)
        return way.inches + rest, run.dot(run)

    return min(ways, key=rank).move


def _ways_in_reach(scene: HeroScene, attack: Attacking, wanted: list[Move]) -> list[Way]:
    lines = ((move, _line_from(scene, attack, move)) for move in wanted)
    return _ways(
        scene, attack, [move for move, line in lines if line.range <= 1 and not line.walled_off]
    )


def _ways_by_air(
    scene: HeroScene, attack: Attacking, ends: tuple[Hex, ...], line: Bearing[Character]
) -> list[Way]:
    """A flyer climbs or dives to the target's level, or to within 1" if that is too far."""
    attacker, board, target = scene.tokens[attack.by], scene.board, line.target
    if not attacker.sheet.flight or attack.mode not in (None, "flight"):
        return []
    low = high = board.elevation(Hex.containing(line.point))
    if isinstance(target, Character):
        low = target.figure.feet(board)
        high = low + target.size - 1
    elif isinstance(target, MapObject):
        high = low + max(0.0, target.height - 1)
    feet = attacker.figure.feet(board)
    level = min(max(feet, low), high)

    def ways_at(height: float) -> list[Way]:
        altitudes = ((end, max(0.0, round(height - board.elevation(end), 6))) for end in ends)
        wanted = [Move(attack.by, end, mode="flight", altitude=up) for end, up in altitudes]
        return _ways_in_reach(scene, attack, wanted)

    ways = ways_at(level)
    _, left = moves.inches_left(attacker, "flight", scene.fight.options)
    if any(way.inches <= left or not scene.fight.clock for way in ways):
        return ways
    return ways_at(level + 1 if feet > level else level - 1) or ways


def _step_out(scene: HeroScene, attack: Attacking) -> bool:
    start, to = scene.tokens[attack.by].at, attack.to or _best_step(scene, attack)
    if start.steps_to(to) != 1:
        raise Refusal("A Snap Shot steps out by one hex.")
    arrived = moves.go(scene, Move(attack.by, to, mode=attack.mode))
    if scene.fight.clock:
        scene.put(scene.tokens[attack.by].with_now(back_to=start))
    return arrived


def _best_step(scene: HeroScene, attack: Attacking) -> Hex:
    """To the clearest shot, and sideways if that is as good."""
    attacker, inches = scene.tokens[attack.by], line_to(scene, attack, attack.target).range

    def rank(cell: Hex) -> tuple[int, int]:
        line = _line_from(scene, attack, Move(attack.by, cell))
        return line.sight.cover, abs(line.range - inches)

    ways = _ways(
        scene,
        attack,
        [Move(attack.by, cell, mode=attack.mode) for cell in attacker.at.neighbours()],
    )
    if not (steps := [way.move.to for way in ways if way.inches == 1]):
        raise Refusal(attacker.named, " has nowhere to step out to.")
    return min(steps, key=rank)


def onward(attack: Attacking, maneuver: Maneuver) -> Move | None:
    """The rest of the run, after a Move By or a Grab By."""
    if maneuver.moving == "by" and attack.to:
        return Move(attack.by, attack.to, mode=attack.mode)
    return None


def run_on(scene: HeroScene, task: RunOn) -> None:
    runner = scene.tokens[task.move.by]
    if not runner.has("stunned") and scene.allows(moves.go, task.move):
        moves.go(scene, task.move)
