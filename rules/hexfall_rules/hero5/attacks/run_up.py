"""The move that is part of an attack: a Move By's or Move Through's run, a Snap Shot's step."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero5.attacks.aim import line_to
from hexfall_rules.hero5.commands import Attacking, Move
from hexfall_rules.hero5.fight import HeroScene, RunOn
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving import moves
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.targets import bearing


def approach(scene: HeroScene, attack: Attacking, maneuver: Maneuver) -> bool:
    """Brings the attacker to where the blow is struck. False if something stopped them short."""
    attacker = scene.tokens[attack.by]
    if maneuver.effect == "snap":
        to = attack.to or _best_step(scene, attack)
        if attacker.at.steps_to(to) != 1:
            raise Refusal("A Snap Shot steps out by one hex.")
        arrived = moves.go(scene, Move(attack.by, to, mode=attack.mode))
        scene.put(
            scene.tokens[attack.by].with_now(back_to=attacker.at if scene.fight.clock else None)
        )
        return arrived
    if not maneuver.moving or line_to(scene, attack, attack.target).range <= 1:
        return True
    return moves.go(scene, _run(scene, attack))


def _ways(scene: HeroScene, attack: Attacking, ends: list[Hex]) -> list[tuple[int, Move]]:
    attacker, found = scene.tokens[attack.by], []
    for end in ends:
        move = Move(attack.by, end, mode=attack.mode)
        try:
            found.append((moves.plan(scene, attacker, move).inches, move))
        except Refusal:
            continue
    return found


def _run(scene: HeroScene, attack: Attacking) -> Move:
    """To the hex beside the target that makes the whole run shortest, and then straightest."""
    attacker = scene.tokens[attack.by]
    line = line_to(scene, attack, attack.target)
    mark = Hex.containing(line.point)
    target = scene.thing(str(attack.target)) or scene.tokens.get(str(attack.target)) or mark
    beside = [
        cell
        for cell in (mark, *mark.neighbours())
        if not bearing(scene.board, replace(attacker, at=cell), target, attack.spot).walled_off
    ]
    if not (ways := _ways(scene, attack, beside)):
        raise Refusal("There is no way to run at ", line.named, ".")

    def rank(way: tuple[int, Move]) -> tuple[int, int]:
        inches, move = way
        onward = move.to.steps_to(attack.to) if attack.to else 0
        step = move.to.minus(attacker.at)
        return inches + onward, step.dot(step)

    return min(ways, key=rank)[1]


def _best_step(scene: HeroScene, attack: Attacking) -> Hex:
    attacker = scene.tokens[attack.by]

    def cover_from(way: tuple[int, Move]) -> int:
        there = scene.scratch()
        there.put(attacker, at=way[1].to)
        return line_to(there, attack, attack.target).sight.cover

    steps = [way for way in _ways(scene, attack, attacker.at.neighbours()) if way[0] == 1]
    if not steps:
        raise Refusal(attacker.named, " has nowhere to step out to.")
    return min(steps, key=cover_from)[1].to


def onward(attack: Attacking, maneuver: Maneuver) -> Move | None:
    """The rest of the run, after a Move By or a Grab By."""
    return (
        Move(attack.by, attack.to, mode=attack.mode)
        if maneuver.moving == "by" and attack.to
        else None
    )


def run_on(scene: HeroScene, task: RunOn) -> None:
    runner = scene.tokens[task.move.by]
    if not runner.has("stunned") and scene.allows(moves.go, task.move):
        moves.go(scene, task.move)
