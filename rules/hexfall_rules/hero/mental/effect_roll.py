"""Resolves a hit by a mental power: its total against the target's EGO and the declared level."""

import math

from msgspec.structs import replace

from hexfall_rules.board.decor import FLAT_TOP_ROTATION, rotate_point
from hexfall_rules.engine.events import LogLine, Secret
from hexfall_rules.hero.actions.powers import keep_on
from hexfall_rules.hero.attacks import attack_log
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import Damage, DamageRoll
from hexfall_rules.hero.defenses import defense_rolls
from hexfall_rules.hero.defenses.mitigation import DiceCount
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.mental import holds
from hexfall_rules.hero.mental.mental_hold import LEVEL_FOR_EXACT_PLACE, MentalHold
from hexfall_rules.hero.powers.attack_power import Outcome
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.state import Character

POINTS_PER_BREAKOUT_PENALTY = 5
COMPASS = (
    "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east",
)  # fmt: skip


def has_mind(character: Character) -> bool:
    return character.sheet.nature not in ("vehicle", "base") and not character.dead


def earlier_total(prepared: PreparedAttack, victim: Character) -> int:
    """Returns what a Cumulative power has built up on the target so far."""
    if not prepared.power.modifiers.cumulative:
        return 0
    hold = holds.find(victim, prepared.attacker.id, prepared.power.id)
    return hold.total if hold else 0


def total_with(prepared: PreparedAttack, power: MentalPower, earlier: int, effect: int) -> int:
    """Returns the effect that counts against EGO, given one roll's effect after Mental Defense."""
    if not power.modifiers.cumulative:
        return effect
    return min(earlier + effect, power.highest_total(prepared.dice.formula.highest))


def affect(
    context: HeroContext,
    prepared: PreparedAttack,
    power: MentalPower,
    victim: Character,
    rolled: DamageRoll,
) -> None:
    attacker, attack = prepared.attacker, prepared.attack
    if victim.id == attacker.id:  # caught in their own area
        return
    if not has_mind(victim):
        attack_log.affected(context, prepared, rolled, Outcome(victim, " is not affected."))
        _report(context, prepared, victim, 0, succeeds=False)
        return
    defense = defense_rolls.meet_effect(context, victim, power, rolled.damage, attack.unmet)
    victim = context.tokens[victim.id]
    roll, earlier = Damage(rolled.damage.stun, 0), earlier_total(prepared, victim)
    effect = defense.against(roll, DiceCount(rolled.count_of_body)).stun
    total = total_with(prepared, power, earlier, effect)
    spare = total - victim.stats.ego - attack.level

    hold = MentalHold(attacker.id, power.id, power.label, total)
    if succeeds := spare >= 0:
        modifier = -(spare // POINTS_PER_BREAKOUT_PENALTY)
        hold = replace(hold, level=attack.level, text=attack.text.strip(), modifier=modifier)
        holds.store(context, victim.id, replace(hold, condition=power.target_condition))
    elif power.modifiers.cumulative:
        before = holds.find(victim, attacker.id, power.id) or hold
        holds.store(context, victim.id, replace(before, total=total))

    sums = f"{roll.stun} − {roll.stun - effect} Mental Defense = {effect}"
    if earlier:
        capped = ", its most" if total < earlier + effect else ""
        sums += f"; with {earlier} from before, {total}{capped}"
    sums += f"; needs EGO {victim.stats.ego} + {attack.level}"
    if succeeds and hold.modifier:
        sums += f"; Breakout rolls are at {hold.modifier}"
    text = power.outcome if succeeds else f" resists the {power.label}."
    attack_log.affected(context, prepared, rolled, Outcome(victim, text, sums))
    _report(context, prepared, victim, total, succeeds)
    if succeeds:
        _tell_owners(context, power, attacker, victim, hold)
    if succeeds and power.must_stay_on:
        keep_on(context, attacker.id, power)


def _report(
    context: HeroContext, prepared: PreparedAttack, victim: Character, total: int, succeeds: bool
) -> None:
    """Sets the result. An area's is about whoever it was aimed at, or else the last one caught."""
    is_aimed_elsewhere = prepared.victim and prepared.victim.id != victim.id
    if context.knowledge.sees(victim.id) and not is_aimed_elsewhere:
        context.result["effect"] = Secret((victim.named,), total)
        context.result["succeeds"] = succeeds


def _tell_owners(
    context: HeroContext,
    power: MentalPower,
    attacker: Character,
    victim: Character,
    hold: MentalHold,
) -> None:
    level = f"EGO + {hold.level}, {power.effect_levels[hold.level].lower()}"
    if power.locates:
        where = _whereabouts(context, attacker, victim, hold.level)
        context.log(holds.for_owners(f"{attacker.name} senses the mind {where}.", attacker))
        return
    # It names nobody, since either of the two may be hidden from the other's player.
    told = f"{power.text_label} ({level}): “{hold.text}”" if hold.text else f"Level: {level}."
    is_known = not victim.hidden and context.knowledge.sees(victim.id)
    owners = (attacker, victim) if is_known else (victim,)
    if (line := LogLine((holds.for_owners(told, *owners),), "condition")) not in context.events:
        context.events.append(line)  # an area says it once


def _whereabouts(context: HeroContext, attacker: Character, victim: Character, level: int) -> str:
    if victim.at == attacker.at:
        return "in the same hex"
    line = victim.at.minus(attacker.at).centre
    x, y = rotate_point(line, FLAT_TOP_ROTATION) if context.board.flat_topped else line
    eighths = round(math.atan2(y, x) / (math.tau / len(COMPASS)))
    direction = f"to the {COMPASS[eighths % len(COMPASS)]}"
    if level < LEVEL_FOR_EXACT_PLACE:
        return direction
    distance = context.fight.edition.distance(attacker.at.steps_to(victim.at))
    return f"{distance} {direction}, in hex [{victim.at.q}, {victim.at.r}]"
