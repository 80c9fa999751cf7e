"""Rolls how far an attack knocks its target back."""

from typing import NamedTuple

from hexfall_rules.engine.fight import Toward
from hexfall_rules.hero.attacks import attack_log
from hexfall_rules.hero.attacks.collisions import report_knockback
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.fight import HeroContext, KnockbackTask
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.state import Character

DEFAULT_DICE = 2


class KnockbackRoll(NamedTuple):
    shot: PreparedAttack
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
            self.shot.power.is_killing,
            self.shot.maneuver.martial,
            target.has("underwater") or target.has("clinging"),
        )
        fewer = (target.altitude > 0, self.rolled_with)
        return DEFAULT_DICE + more.count(True) - fewer.count(True)

    @property
    def resistance(self) -> int:
        braced = self.target.stats.strength // 5 if self.target.has("bracing") else 0
        return self.target.sheet.kb_resistance + braced


def can_knock_back(shot: PreparedAttack, victim: Character) -> bool:
    return shot.power.does_body and not victim.intangible and shot.maneuver.rule.knocks_back


def inches(body: int, doubled: bool, less: int, options: Options) -> int | None:
    """Returns the inches of knockback, or None if there is no effect."""
    total = (2 * body if doubled else body) - less
    if total < 0 or options.knockback == "off":
        return None
    return 0 if options.knockback == "knockdown" else total


def is_always_moved(target: Character, options: Options) -> bool:
    """Shrinking adds its inches even to a `K` of 0 or less."""
    return target.sheet.shrinking > 0 and options.knockback == "full"


def roll_for_all(context: HeroContext, knocks: dict[str, KnockbackRoll]) -> bool:
    """Rolls each knockback and adds it to the agenda. Returns whether anybody is knocked back."""
    if not knocks or context.fight.options.knockback == "off":
        return False
    rolled = [_roll(context, knocks[key]) for key in context.tokens if key in knocks]
    hurls = [hurl for hurl in rolled if hurl]
    context.push_tasks(*hurls)
    return any(hurl.hexes for hurl in hurls)


def _roll(context: HeroContext, knock: KnockbackRoll) -> KnockbackTask | None:
    target, doubled = knock.target, knock.shot.power.modifiers.double_knockback
    faces = context.dice.roll("knockback", knock.dice)
    hexes = inches(knock.body, doubled, sum(faces) + knock.resistance, context.fight.options)
    if hexes is None and is_always_moved(target, context.fight.options):
        hexes = 0
    sums = f"{knock.body} BODY{' × 2' if doubled else ''} − {sum(faces)} on {len(faces)}d6"
    if knock.resistance:
        sums += f" − {knock.resistance} resistance"
    attack_log.knockback(context, target, sums, faces, hexes)
    if hexes is None or knock.toward is None:
        return None
    report_knockback(context, target.id, {"hexes": hexes}, knock.is_main_target)
    return KnockbackTask(
        target.id,
        hexes,
        knock.toward,
        was_out=target.knocked_out,
        is_main_target=knock.is_main_target,
    )
