"""How far a blow knocks its target back."""

from typing import NamedTuple

from hexfall_rules.hero5 import telling
from hexfall_rules.hero5.aim import Shot
from hexfall_rules.hero5.state import Character, HeroScene, Hurl


class Against(NamedTuple):
    """What comes off the BODY rolled."""

    dice: int
    resistance: int


def against(shot: Shot, target: Character) -> Against:
    more = (shot.blow.kind == "killing") + (target.has("underwater") or target.has("clinging"))
    braced = target.sheet.strength // 5 if target.has("bracing") else 0
    return Against(2 + more - (target.altitude > 0), target.sheet.kb_resistance + braced)


def inches(scene: HeroScene, shot: Shot, body: int, less: int) -> int | None:
    """`K`, or None if nothing happens."""
    total = body * (1 + shot.blow.double_knockback) - less
    if total < 0 or scene.fight.options.knockback == "off":
        return None
    return 0 if scene.fight.options.knockback == "knockdown" else total


def roll_for(scene: HeroScene, shot: Shot, target: Character, body: int) -> None:
    """`target` is the character as they were before the blow."""
    if scene.fight.options.knockback == "off" or shot.toward is None:
        return
    dice, resistance = against(shot, target)
    faces = scene.dice.roll("knockback", dice)
    hexes = inches(scene, shot, body, sum(faces) + resistance)
    telling.knockback_rolled(scene, shot, target, body, faces, resistance, hexes)
    if hexes is not None:
        scene.result["knockback"] = {"hexes": hexes}
        scene.do_next(Hurl(target.id, hexes, shot.toward, was_out=target.knocked_out))
