"""The exact odds of what a hit does, over every total, cover roll and armour roll."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hexfall_rules.openhero import health
from hexfall_rules.openhero.attacks import damage
from hexfall_rules.openhero.attacks.to_hit import PreparedAttack
from hexfall_rules.openhero.commands import Special
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.formula import totals
from hexfall_rules.openhero.state import Character

# A preview of dice with more totals than this would hold up the table.
MAX_TOTALS = 600


class Odds(NamedTuple):
    """The odds for a hit, from the blow alone, if the target does not roll with it."""

    mean_hp: float
    knocks_out: float
    distances: dict[int, float]


def special_chance(context: OpenContext, prepared: PreparedAttack) -> float:
    if not prepared.attack.special:
        return 0
    return prepared.to_hit.chance if context.fight.options.special_roll else 1


def hit_odds(context: OpenContext, prepared: PreparedAttack, victim: Character) -> Odds | None:
    if prepared.weapon.formula.spread > MAX_TOTALS:
        return None
    mean_hp = knocks_out = 0.0
    distances: dict[int, float] = defaultdict(float)
    comes_off, flung = special_chance(context, prepared), prepared.attack.fling
    for special, share in ((prepared.attack.special, comes_off), (None, 1 - comes_off)):
        if not share or (special == "grapple" and not context.fight.options.grapple_damages):
            continue
        for rolled, left, chance in _outcomes(context, prepared, victim, special):
            hp, chance = damage.loss(victim, left).hp, chance * share
            mean_hp += chance * hp
            if hp:
                percent = health.knockout_chance(hp, special == "head")
                knocks_out += chance * (1 if hp == victim.now.hp else percent / 100)
            hexes, _ = damage.knockback(victim, rolled, left, flung)
            if hexes and (prepared.weapon.physical or flung):
                distances[hexes] += chance
    return Odds(mean_hp, knocks_out, distances)


def _outcomes(
    context: OpenContext, prepared: PreparedAttack, victim: Character, special: Special | None
) -> Iterator[tuple[int, int, float]]:
    """Yields each damage roll, what is left of it after defenses, and its chance."""
    sight, options = prepared.line.sight, context.fight.options
    through_glass = sum(takes for _, takes in damage.barriers(sight, options))
    shields, covered = [], 0
    for cover in damage.covers(context.board, sight, options) if special != "cover" else ():
        shields.append((cover.takes, (cover.up_to - covered) / 100))
        covered = cover.up_to
    shields.append((0, 1 - covered / 100))
    armored = 0 if special == "armor" else max(0, min(100, victim.now.ar - 1)) / 100
    armors = ((True, armored), (False, 1 - armored))
    for (takes, of_cover), (on_armor, of_armor) in product(shields, armors):
        if not of_cover * of_armor:
            continue
        for rolled, of_total in totals(prepared.weapon.formula):
            delivered = rolled // 2 if prepared.attack.fling else rolled
            arriving = max(0, delivered - through_glass - takes)
            left = damage.apply_armor(victim, arriving, on_armor, options).left
            yield rolled, left, of_total * of_cover * of_armor
