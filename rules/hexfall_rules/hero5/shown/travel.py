"""The ways that a character can move now, and the hexes that each reaches."""

from typing import get_args

from hexfall_rules.hero5 import commands as do
from hexfall_rules.hero5.clock.phase import rate
from hexfall_rules.hero5.endurance import MOST_PUSH
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.moving.ways import mover_for, usual_mode
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.showing import FARTHEST_SHADED
from hexfall_rules.play.views import Field, Travel

PACE = (
    Field("noncombat", "Noncombat speed (OCV 0, half DCV)", False),
    Field("push", "Push (points)", 0, least=0),
)


def modes_of(character: Character) -> list[do.Mode]:
    modes = [mode for mode in get_args(do.Mode) if character.sheet.value(mode)]
    modes = [mode for mode in modes if not character.flying or mode in ("flight", "teleportation")]
    return sorted(modes, key=lambda mode: mode != usual_mode(character)) or ["running"]


def ways_to_travel(
    scene: HeroScene, character: Character, pace: do.Pace, is_shaded: bool
) -> tuple[Travel, ...]:
    pacing = moves.at_pace(character, pace.noncombat, min(pace.push, MOST_PUSH))
    has_water = any(ground.water for ground in scene.board.ground.values())
    modes = (mode for mode in modes_of(character) if mode != "swimming" or has_water)
    return tuple(_travel(scene, pacing, mode, is_shaded) for mode in modes)


def _travel(scene: HeroScene, character: Character, mode: do.Mode, is_shaded: bool) -> Travel:
    near, far = moves.inches_left(character, mode, scene.fight.options) if is_shaded else (0, 0)
    mover = mover_for(scene, character, mode, character.figure.feet(scene.board))
    reach = mover.reach(min(far, FARTHEST_SHADED))
    if mode == "leaping":
        reach = {cell: cost for cell, cost in reach.items() if cost == character.at.steps_to(cell)}
    return Travel(
        mode,
        f'{mode.capitalize()} {rate(character, mode)}"',
        airborne=mode == "flight",
        near=tuple(cell for cell, cost in reach.items() if cost <= near and far),
        far=tuple(cell for cell, cost in reach.items() if cost > near),
        legend=("half move", "full move"),
    )
