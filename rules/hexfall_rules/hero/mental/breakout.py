"""Breakout rolls, which the clock makes by itself, and the other ways in which a hold ends."""

from msgspec.structs import replace

from hexfall_rules.hero import log
from hexfall_rules.hero.clock.time_chart import TIME_CHART, TURN, span_text
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.mental import holds
from hexfall_rules.hero.mental.mental_hold import MentalHold
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character

# The Segments from the first roll to each further one.
LATER_ROLLS = tuple(segments for segments in TIME_CHART.values() if segments >= TURN)


def at_phase_start(context: HeroContext, character_id: str) -> None:
    """Makes each first Breakout roll, and reminds the player of the orders that still hold."""
    for hold in holds.in_force(context.tokens[character_id]):
        if (hold.rolls or _roll(context, character_id, hold)) and hold.text:
            character = context.tokens[character_id]
            reminder = holds.for_owners(f"{hold.label} still holds: “{hold.text}”", character)
            context.log(reminder, tone="condition")


def at_segment_end(context: HeroContext, is_end_of_turn: bool) -> None:
    for target_id, before in holds.all_in_force(context.fight):
        if _ends_with_attacker(context, before):
            holds.end(context, target_id, before)
            continue
        hold = replace(before, is_new=False, has_lapsed=_has_lapsed(context, before))
        left = _roll(context, target_id, hold) if is_end_of_turn and _is_due(hold) else hold
        if left:
            holds.store(context, target_id, replace(left, age=left.age + 1) if left.rolls else left)


def after_time(context: HeroContext, segments: int) -> None:
    """Makes the rolls that fall due while time passes outside combat, when nobody pays END."""
    for target_id, before in holds.all_in_force(context.fight):
        if _ends_with_attacker(context, before):
            holds.end(context, target_id, before)
        elif before.rolls or segments >= TIME_CHART["phase"]:
            holds.store(context, target_id, older := replace(before, age=before.age + segments))
            left: MentalHold | None = older
            while left and (not left.rolls or _is_due(left)):
                left = _roll(context, target_id, replace(left, is_new=False, has_lapsed=True))


def next_roll_text(target: Character, hold: MentalHold) -> str:
    """Says when the next Breakout roll comes, and what it needs if it gets any +1 that is due."""
    if not hold.rolls:
        return f"Breakout next Phase, on {_needed(target, hold)}"
    if hold.rolls > len(LATER_ROLLS):
        return "no more Breakout rolls"
    span = next(key for key, n in TIME_CHART.items() if n == LATER_ROLLS[hold.rolls - 1])
    needed = _needed(target, replace(hold, modifier=hold.modifier + 1))
    return f"Breakout {span_text(span)} after the first, on {needed} unless it is kept up"


def _is_due(hold: MentalHold) -> bool:
    return 0 < hold.rolls <= len(LATER_ROLLS) and hold.age >= LATER_ROLLS[hold.rolls - 1]


def _has_lapsed(context: HeroContext, hold: MentalHold) -> bool:
    """Whether the attacker has had a Phase, since the last roll, without paying the END."""
    attacker = context.tokens.get(hold.by)
    had_phase = attacker is not None and context.fight.is_now(attacker.now.phase_began_at)
    is_unpaid = had_phase and not hold.is_new and not holds.is_kept_on(context.fight, hold)
    return hold.has_lapsed or is_unpaid


def _ends_with_attacker(context: HeroContext, hold: MentalHold) -> bool:
    power = holds.power_of(context.fight, hold)
    return bool(power and not power.outlasts_attacker and context.tokens[hold.by].helpless)


def _roll(context: HeroContext, target_id: str, hold: MentalHold) -> MentalHold | None:
    """Makes one Breakout roll, and returns the hold if it is still in force."""
    target = context.tokens[target_id]
    is_easier = hold.rolls > 0 and (hold.has_lapsed or not holds.is_kept_on(context.fight, hold))
    hold = replace(
        hold,
        modifier=hold.modifier + 1 if is_easier else hold.modifier,
        has_lapsed=hold.has_lapsed and not hold.rolls,
        rolls=hold.rolls + 1,
    )
    check = _needed(target, hold).roll(context.dice, "breakout")
    title = f"Breakout (EGO roll{f' at {hold.modifier:+}' if hold.modifier else ''})"
    outcome = "breaks out of" if check.succeeds else "fails to break out of"
    why = [log.skill(target, title, check)]
    context.log(target.named, f" {outcome} the {hold.label}.", tone="condition", why=why)
    if check.succeeds:
        holds.remove(context, target_id, hold)
        return None
    holds.store(context, target_id, hold)
    return hold


def _needed(target: Character, hold: MentalHold) -> TargetNumber:
    return TargetNumber(target.stats.rolls["ego"] + hold.modifier)
