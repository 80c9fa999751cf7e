"""Cuts the lit ground of a dark map down to what one seat may be sent."""

from typing import Any

from hexfall_rules.board.light.lit_ground import LitGround, level_key
from hexfall_rules.board.sight.cell_mask import intersect, layer
from hexfall_rules.engine.fight import Fight
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.engine.visibility.lighting import lighting_of


def lit_ground(fight: Fight[Any], knowledge: Knowledge) -> LitGround:
    unseen = [key for key in fight.carried_lights if not knowledge.sees(key)]
    if not (memory := knowledge.memory):
        # The pool of light around an unseen carrier would say where they are.
        return lighting_of(fight, unseen).masks
    # Under fog a light shows round a corner, before its carrier does.
    masks = lighting_of(fight, [key for key in unseen if fight.tokens[key].invisible]).masks
    in_sight = knowledge.in_sight
    levels = {level_key(level): level for level in (None, *memory.board.floor_levels)}
    parts = (
        (key, intersect(masks[key], layer(in_sight, levels[key]))) for key in levels if key in masks
    )
    return {key: part for key, part in parts if part}
