"""Making an offer out of a command and its rule."""

from collections.abc import Callable
from typing import Any

from hexfall_rules.board.hexes import within
from hexfall_rules.hero5 import cv
from hexfall_rules.hero5.attacks.blow import throwing_range
from hexfall_rules.hero5.clock.phase import half_move
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving.ways import mover_for, usual_mode
from hexfall_rules.hero5.options import Options
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.commands import Command
from hexfall_rules.play.showing import FARTHEST_SHADED, ready_to_send
from hexfall_rules.play.views import Field, Offer, Pick

MODIFIER = Field("modifier", "Modifier", 0)

Rule = Callable[[HeroScene, Any], object]


def button(
    scene: HeroScene, label: str, rule: Rule, command: Command, detail: str = "", **more: Any
) -> Offer:
    why_not = scene.objection(rule, command)
    return Offer(label, ready_to_send(command), detail, why_not=why_not, **more)


def dive_to(scene: HeroScene, character: Character) -> Pick:
    mode, feet = usual_mode(character), character.figure.feet(scene.board)
    mover = mover_for(scene, character, mode, feet)
    reach = mover.reach(min(half_move(character, mode, scene.fight.options), FARTHEST_SHADED))
    label = (
        f"Click the hex to dive into. The roll is {character.sheet.rolls['dex']}-, less 1 an inch."
    )
    return Pick("to", label, "hex", among=tuple(cell for cell, cost in reach.items() if cost))


def throw_to(scene: HeroScene, thrower: Character, victim: Character) -> Pick:
    inches, board = throwing_range(thrower), scene.knowledge.board(scene.board)
    reach = tuple(cell for cell in within(victim.at, min(inches, FARTHEST_SHADED)) if cell in board)
    return Pick("to", f'Click where they should land, up to {inches}" away.', "hex", among=reach)


def terms_of(maneuver: Maneuver, options: Options) -> str:
    terms = []
    if maneuver.moving == "through":
        terms.append("-v/5 OCV")
    elif maneuver.ocv:
        terms.append(f"{maneuver.ocv:+} OCV")
    if maneuver.half_dcv:
        terms.append("½ DCV")
    elif bonus := cv.dcv_bonus(maneuver, options):
        terms.append(f"{bonus:+} DCV")
    if maneuver.dc:
        terms.append(f"+{maneuver.dc} DC")
    return " · ".join(terms)
