"""Who can see whom, from which side, and who is within reach."""

import math
from typing import Literal

from hexfall_rules.board.hexes import DIRECTIONS, ORIGIN, nearest_facing
from hexfall_rules.board.sight.cover import measure_cover, silhouette_of
from hexfall_rules.engine.targets import is_at_hand
from hexfall_rules.engine.views import Arc
from hexfall_rules.openhero.fight import OpenContext, OpenFight
from hexfall_rules.openhero.options import Options
from hexfall_rules.openhero.state import Character

Side = Literal["front", "flank", "rear"]

UNAWARE = 4
ARCS = (Arc("front", "front_arc"), Arc("flank", "rear_arc"), Arc("rear", None))


def side_of(target: Character, attacker: Character, options: Options) -> Side:
    line, facing = attacker.at.minus(target.at), DIRECTIONS[target.facing]
    if line == ORIGIN:
        return "front"
    cosine = line.dot(facing) / math.sqrt(line.dot(line) * facing.dot(facing))
    degrees = round(math.degrees(math.acos(cosine)), 6)  # so that exactly 90° is the front
    if degrees <= options.front_arc:
        return "front"
    return "rear" if degrees >= options.rear_arc else "flank"


def bonus(target: Character, attacker: Character, options: Options) -> tuple[str, int]:
    if not target.alert:
        return "blind target" if target.has("blind") else "oblivious target", UNAWARE
    side = side_of(target, attacker, options)
    return f"from the {side}", {"front": 0, "flank": options.flank_bonus, "rear": UNAWARE}[side]


def facing_toward(character: Character, other: Character) -> int:
    line = other.at.minus(character.at)
    return character.facing if line == ORIGIN else nearest_facing(line)


def invisible_to(fight: OpenFight, character: Character, viewer: Character) -> bool:
    """Somebody who is unlit in the dark counts as invisible."""
    return bool(fight.why_unseen(viewer, character))


def undetected_by(fight: OpenFight, character: Character, viewer: Character) -> bool:
    is_located = character.has("located") and not fight.is_too_dark(viewer, character)
    return invisible_to(fight, character, viewer) and not is_located


def aware_of(fight: OpenFight, target: Character, attacker: Character) -> bool:
    return target.alert and not (attacker.hidden or undetected_by(fight, attacker, target))


def in_sight(context: OpenContext, viewer: Character, target: Character) -> bool:
    is_hidden = target.hidden and viewer.owner not in (None, target.owner)
    if viewer.has("blind") or is_hidden or undetected_by(context.fight, target, viewer):
        return False
    return (
        measure_cover(
            context.board, viewer.figure, silhouette_of(context.board, target.figure)
        ).cover
        < 100
    )


def within_reach(context: OpenContext, one: Character, other: Character) -> bool:
    return one.steps_to(other) <= 1 and is_at_hand(context.board, one, other)


def locate(context: OpenContext, character_id: str, how: str) -> None:
    character = context.tokens[character_id]
    if character.has("invisible") and not character.has("located"):
        context.put(character.with_condition("located").with_now(sniping=None))
        context.log(character.named, f" is located {how}.", tone="condition")
