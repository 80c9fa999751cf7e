"""Extra Time: powers that take a whole Phase, or that go off some time after they are begun."""

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import log
from hexfall_rules.hero.clock.phase import spend_time
from hexfall_rules.hero.clock.speed import has_phase
from hexfall_rules.hero.clock.time_chart import MINUTE, TIME_CHART, TURN, span_text
from hexfall_rules.hero.combat_state import DelayedUse
from hexfall_rules.hero.commands import Attack, UsePower
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import power_use

MAX_DELAY_IN_COMBAT = 5 * MINUTE


def halves_for(power: Power | None) -> int:
    """Returns the half Phases that Extra Time takes when a power is begun."""
    time = power.modifiers.extra_time if power else None
    return 0 if time is None else 2 if time == "full_phase" else 1


def delay_for(context: HeroContext, character: Character, power: Power) -> int:
    """Returns the Segments until a power goes off. Outside combat nothing waits."""
    time, clock = power.modifiers.extra_time, context.fight.clock
    if time is None or time == "full_phase" or not clock:
        return 0
    if time == "phase":
        later = range(1, TURN + 1)
        return next(
            (n for n in later if has_phase(character, (clock.segment + n - 1) % 12 + 1)), TURN
        )
    if TIME_CHART[time] > MAX_DELAY_IN_COMBAT:
        rule = f"'s {power.title} takes {span_text(time)}, which is too long for a combat."
        log.forbid(context, character, rule)
        return 0
    return TIME_CHART[time]


def begin(context: HeroContext, command: Attack | UsePower, power: Power, delay: int) -> None:
    """Ends the Phase, and leaves the command to be carried out after so many Segments."""
    assert context.fight.clock
    delayed = DelayedUse(command, context.fight.clock.moment + delay)
    character = power_use.concentrating(spend_time(context, command.by, 1), power)
    name = context.put(character.with_now(delayed=delayed)).named
    turn, segment = divmod(delayed.due_at - 1, 12)
    when = f"{power.title}, for the end of Segment {segment + 1} of Turn {turn}"
    context.log(name, " begins to prepare ", Secret((name,), when, "a power"), ".")
    context.push_tasks(EndPhase(command.by))
