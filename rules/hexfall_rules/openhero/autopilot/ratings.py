"""Rates each of a character's legal attacks once on an empty map, by its exact odds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.hexes import ORIGIN, Hex
from hexfall_rules.engine.autopilot.identity import ByIdentity
from hexfall_rules.engine.autopilot.sides import planning_context
from hexfall_rules.engine.legal_commands import legal_commands
from hexfall_rules.openhero.attacks.estimate import AttackEstimate, estimate
from hexfall_rules.openhero.commands import Attack, Special
from hexfall_rules.openhero.conditions import GmCondition
from hexfall_rules.openhero.fight import OpenContext, OpenFight
from hexfall_rules.openhero.options import Options
from hexfall_rules.openhero.sheet import OpenAttack, OpenSheet
from hexfall_rules.openhero.state import Character, CombatState
from hexfall_rules.openhero.views.action_menu import legal_actions

ACTOR, TARGET = "actor", "target"
SPECIALS: tuple[Special | None, ...] = (None, "head", "armor")
# A target's HP and AR are rounded to this many steps, so that few keys occur.
STEPS = 5
_EMPTY_MAP = Board(radius=1)
_FACING_THE_ACTOR = 3

HouseRules = ByIdentity[Options]


@dataclass(frozen=True)
class Essence:
    """What decides the odds of an attack by or on a character, apart from their place."""

    sheet: ByIdentity[OpenSheet]
    hp: int
    ar: int = 0
    states: tuple[GmCondition, ...] = ()

    @classmethod
    def of_actor(cls, character: Character) -> "Essence":
        states = tuple(each for each in character.now.states if each != "prone")
        return cls(ByIdentity(character.sheet), character.sheet.hp, 0, states)

    @classmethod
    def of_target(cls, character: Character) -> "Essence":
        sheet, now = character.sheet, character.now
        hp, ar = (
            -(-left * STEPS // full) * full // STEPS if full else 0
            for left, full in ((now.hp, sheet.hp), (now.ar, sheet.ar))
        )
        return cls(ByIdentity(sheet), max(1, hp), ar, now.states)

    def placed(self, key: str, at: Hex, facing: int) -> Character:
        sheet = self.sheet.value
        now = CombatState(self.hp, sheet.pr, self.ar, self.states)
        return Character(id=key, side=key, at=at, facing=facing, sheet=sheet, now=now)


class Rating(NamedTuple):
    command: Attack
    weapon: OpenAttack
    chance: Callable[[int], float]
    """Gives the chance to hit with a modifier."""
    mean_hp: float
    worth: float
    knockback: int


def _arena(rules: HouseRules, actor: Essence, target: Essence) -> OpenContext:
    tokens = {
        ACTOR: actor.placed(ACTOR, ORIGIN, 0),
        TARGET: target.placed(TARGET, Hex(1, 0), _FACING_THE_ACTOR),
    }
    return planning_context(OpenFight(board=_EMPTY_MAP, tokens=tokens, options=rules.value))


@lru_cache(maxsize=256)
def _legal_attacks(rules: HouseRules, actor: Essence) -> tuple[Attack, ...]:
    offers = legal_actions(_arena(rules, actor, actor), ACTOR)
    legal = legal_commands(offers, Attack, {"target": TARGET})
    return tuple(each for each in legal if not (each.fling or each.special))


def _rating(found: AttackEstimate, attack: Attack, target: Essence) -> Rating:
    weapon, to_hit, wounds = found.prepared.weapon, found.prepared.to_hit, found.wounds
    lost, knocks_out = (wounds.mean_hp, wounds.knocks_out) if wounds else (target.hp, 1)

    @cache
    def chance(modifier: int) -> float:
        return to_hit._replace(number=to_hit.number + modifier).chance

    # A foe may be weaker than they are taken to be, so more dice are always worth a little.
    worth = knocks_out + (1 - knocks_out) * lost / target.hp + weapon.formula.mean / 500
    knockback = round(found.mean_knockback / (found.knocks_back or 1))
    return Rating(attack, weapon, chance, lost, worth, knockback)


def _each_special(context: OpenContext, attack: Attack, target: Essence) -> Iterator[Rating]:
    for special in SPECIALS:
        if special != "armor" or target.ar:
            variant = replace(attack, special=special)
            yield _rating(estimate(context, variant), variant, target)


@lru_cache(maxsize=4096)
def ratings(rules: HouseRules, actor: Essence, target: Essence) -> tuple[Rating, ...]:
    """Returns each attack with its best Special Attack, in the order of the menu."""
    context = _arena(rules, actor, target)
    return tuple(
        max(_each_special(context, attack, target), key=lambda rated: rated.worth)
        for attack in _legal_attacks(rules, actor)
    )
