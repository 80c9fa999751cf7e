"""Rolls how far an attack knocks its target back."""

from typing import NamedTuple

from hexfall_rules.engine.fight import Toward
from hexfall_rules.hero.attacks import attack_log
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.fight import HeroContext, KnockbackTask
from hexfall_rules.hero.knockback.collisions import report_knockback
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.state import Character

DEFAULT_DICE = 2


class KnockbackRoll(NamedTuple):
    prepared: PreparedAttack
    target: Character
    """The target's state before the hit."""
    body: int
    toward: Toward | None
    rolled_with: bool = False
    is_main_target: bool = True

    @property
    def dice(self) -> int:
        target = self.target
        more = (
            self.prepared.power.is_killing,
            self.prepared.maneuver.martial,
            target.has("underwater") or target.is_under("clinging"),
        )
        fewer = (target.is_aloft, self.rolled_with)
        return DEFAULT_DICE + more.count(True) - fewer.count(True)

    @property
    def resistance(self) -> int:
        """The whole hexes that come off the knockback."""
        braced = self.target.stats.strength // 5 if self.target.has("bracing") else 0
        sheet = self.target.stats
        return sheet.kb_resistance // sheet.played_by.units_per_hex + braced


def can_knock_back(prepared: PreparedAttack, victim: Character) -> bool:
    is_touched = (
        not victim.despite(prepared.attack.unmet).intangible or prepared.power.affects_desolid
    )
    return prepared.power.knocks_back and is_touched and prepared.maneuver.rule.knocks_back


def distance_of(body: int, multiple: float, less: int, options: Options) -> int | None:
    """Returns the hexes of knockback, or None if there is no effect."""
    total = int(multiple * body) - less
    if total < 0 or options.knockback == "off":
        return None
    return 0 if options.knockback == "knockdown" else total


def is_always_moved(target: Character, options: Options) -> bool:
    """Whether Shrinking moves the target even on a knockback roll of 0 or less."""
    return target.stats.shrinking > 0 and options.knockback == "full"


def roll_for_all(context: HeroContext, rolls: dict[str, KnockbackRoll]) -> bool:
    """Rolls each knockback and adds it to the agenda. Returns whether anybody is knocked back."""
    if not rolls or context.fight.options.knockback == "off":
        return False
    rolled = [_roll(context, rolls[key]) for key in context.tokens if key in rolls]
    tasks = [task for task in rolled if task]
    context.push_tasks(*tasks)
    return any(task.hexes for task in tasks)


def _roll(context: HeroContext, roll: KnockbackRoll) -> KnockbackTask | None:
    target, multiple = roll.target, roll.prepared.power.modifiers.knockback_multiple
    faces = context.dice.roll("knockback", roll.dice)
    hexes = distance_of(roll.body, multiple, sum(faces) + roll.resistance, context.fight.options)
    if hexes is None and is_always_moved(target, context.fight.options):
        hexes = 0
    times = "" if multiple == 1 else f" × {multiple}"
    sums = f"{roll.body} BODY{times} − {sum(faces)} on {len(faces)}d6"
    if roll.resistance:
        sums += f" − {roll.resistance} resistance"
    if (edition := context.fight.edition).units_per_hex > 1:
        sums += f", at {edition.distance(1)} a point"
    attack_log.knockback(context, target, sums, faces, hexes)
    if hexes is None or roll.toward is None:
        return None
    report_knockback(context, target.id, {"hexes": hexes}, roll.is_main_target)
    return KnockbackTask(
        target.id,
        hexes,
        roll.toward,
        was_knocked_out=target.knocked_out,
        is_main_target=roll.is_main_target,
    )
