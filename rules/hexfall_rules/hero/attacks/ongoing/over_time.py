"""Damage Over Time: makes each later roll when it falls due."""

from msgspec.structs import replace

from hexfall_rules.engine.relocation import as_if_at
from hexfall_rules.hero.attacks import automatic
from hexfall_rules.hero.attacks.damage_classes import AttackDice
from hexfall_rules.hero.attacks.hits import Hits
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, line_to
from hexfall_rules.hero.combat_state import Affliction
from hexfall_rules.hero.combat_values import CV
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.damage import Damage, sum_of
from hexfall_rules.hero.fight import HeroContext, RollAffliction
from hexfall_rules.hero.formula import parse
from hexfall_rules.hero.maneuvers import STANDARD
from hexfall_rules.hero.powers.attack_power import POINTS_PER_DC, AttackPower
from hexfall_rules.hero.senses.concealment import concealing
from hexfall_rules.hero.state import Character

_UNROLLED = CV(("", 0))


def next_wait(character: Character) -> int | None:
    """Returns the number of Segment ends until a character's next roll, if they have one."""
    return min((each.wait for each in character.now.afflictions), default=None)


def counted_down(character: Character, segments: int) -> Character:
    later = (replace(each, wait=each.wait - segments) for each in character.now.afflictions)
    return character.with_now(afflictions=tuple(later))


def roll_next(context: HeroContext, task: RollAffliction) -> None:
    """Makes the roll that is due first on a character."""
    victim = context.tokens.get(task.target)
    if not (victim and victim.now.afflictions):
        return
    due, *rest = sorted(victim.now.afflictions, key=lambda each: each.wait)
    if not victim.dead:
        result, hits = context.result.copy(), Hits(context)
        prepared = _prepare(context, victim, due)
        count = f" takes damage over time: roll {due.done + 1} of {due.over_time.times}."
        context.log(victim.named, count)
        with concealing(context, prepared.attacker, due.power):
            hits.land(prepared)
        context.result = result
        if hits.last and due.done + 1 < due.over_time.times:
            rolled = sum_of((Damage(*due.rolled), hits.last.damage))
            wait = due.wait + due.over_time.segments
            rest.append(
                replace(due, done=due.done + 1, wait=wait, rolled=(rolled.stun, rolled.body))
            )
    context.put(context.tokens[victim.id].with_now(afflictions=tuple(rest)))


def _prepare(context: HeroContext, victim: Character, due: Affliction) -> PreparedAttack:
    """The rolls go on after their attacker has left the map."""
    attacker, power, formula = context.tokens.get(due.by, victim), due.power, parse(due.dice)
    assert isinstance(power, AttackPower)
    attacker = as_if_at(attacker, victim.at, victim.altitude)  # so that no shot is drawn from them
    if due.over_time.defenses_once:
        points = power.with_dice(formula).damage_points
        classes = int(points * power.plain_cost_of_a_class(context.fight.edition)) // POINTS_PER_DC
        spent = power.modifiers.reduced_negation + due.done * classes
        power = replace(power, modifiers=replace(power.modifiers, reduced_negation=spent))
    attack = AttackFields(attacker.id, victim.id, power.id, target_power=due.target_power)
    dice, line = AttackDice(power, formula, "", 0, None), line_to(context, attack, victim.id)
    prepared = PreparedAttack(
        attack, attacker, STANDARD["strike"], dice, line, _UNROLLED, _UNROLLED, None, 1, None
    )
    if due.over_time.defenses_once:
        prepared = prepared._replace(earlier=Damage(*due.rolled))
    return automatic.unobstructed(prepared)
