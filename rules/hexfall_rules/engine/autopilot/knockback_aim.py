"""Aims an attack's knockback at walls, ledges and other foes, and away from friends."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import DIRECTIONS, ORIGIN
from hexfall_rules.board.trajectory import Trajectory
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.autopilot.plans import Step
from hexfall_rules.engine.autopilot.sides import is_foe
from hexfall_rules.engine.commands import CharacterCommand
from hexfall_rules.engine.fight import PendingKnockback, Token, Toward
from hexfall_rules.engine.knockback import launch, obstacle_name

# Shorter knockback does too little harm to be worth aiming.
LEAST_AIMED = 2


def best_knockback(context: AnyContext, attack: Step, hexes: int) -> Step:
    """Returns an attack with the direction in which so many hexes of knockback do most harm."""
    assert attack.target
    assert isinstance(attack.command, CharacterCommand)
    attacker, target = context.tokens[attack.command.by], context.tokens[attack.target]
    line = target.at.minus(attacker.at)
    if line == ORIGIN or hexes < LEAST_AIMED:
        return attack
    sides = sorted((each for each in DIRECTIONS if each.dot(line) >= 0), key=line.dot)[:2]
    aims: list[Toward] = [target.at.plus(each) for each in (line, *sides)]
    aims += ["down"] if target.is_aloft else []
    flights = [launch(context, PendingKnockback(target.id, hexes, aim)).fly(hexes) for aim in aims]
    safe = [n for n, flight in enumerate(flights) if not _hits_a_bystander(context, flight)]
    best = max(safe or range(len(aims)), key=lambda n: _harm(context, attacker, flights[n], hexes))
    command = replace(attack.command, toward=aims[best]) if best else attack.command
    words = attack.words + _hazard(context, flights[best])
    return attack._replace(command=command, words=words, knockback=flights[best].path)


def _hits_a_bystander(context: AnyContext, flight: Trajectory) -> bool:
    hits = (hit for hit in flight.collisions if hit.kind == "character")
    return any(not context.tokens[hit.id].side for hit in hits)


def _harm(context: AnyContext, attacker: Token, flight: Trajectory, hexes: int) -> float:
    """Returns the strength of a flight's impacts, less those on friends and bystanders."""
    harm = flight.fall if flight.collisions or flight.fall else hexes / 2
    for hit in flight.collisions:
        is_friend = hit.kind == "character" and not is_foe(attacker, context.tokens[hit.id])
        harm += -hexes if is_friend else hit.strength * (2 if hit.kind == "character" else 1)
    return harm + (hexes / 2 if flight.fall else 0)


def _hazard(context: AnyContext, flight: Trajectory) -> str:
    if flight.fall:
        return ", may fall"
    if not flight.collisions:
        return ""
    hit = flight.collisions[0]
    name = context.knowledge.text([obstacle_name(context, hit)])
    return f", may go {'through' if hit.through and hit.kind != 'character' else 'into'} {name}"
