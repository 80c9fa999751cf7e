"""The `talent` command: Luck, Unluck, Susceptibility, Enraged, Detect and Defense Maneuver."""

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.hero import damage, health, log
from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.clock.phase import act, halves_left, require_awake
from hexfall_rules.hero.commands import UseTalent
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.powers.effects.defense_maneuver import DefenseManeuver
from hexfall_rules.hero.powers.effects.detect import Detect
from hexfall_rules.hero.powers.effects.enraged import Enraged
from hexfall_rules.hero.powers.effects.susceptibility import Susceptibility
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.talent import CountedDice, RolledTalent
from hexfall_rules.hero.rolls import RollResult, TargetNumber
from hexfall_rules.hero.senses.perceive import perception_roll
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents.bonuses import GUARDING
from hexfall_rules.hero.usage import power_use

ENRAGED = "marker enraged"


def is_used_by_command(power: Power | None) -> bool:
    is_a_guard = isinstance(power, DefenseManeuver) and power.takes_time
    return is_a_guard or isinstance(power, RolledTalent)


def begin(context: HeroContext, command: UseTalent) -> Power:
    """Refuses a talent that cannot be used now, and otherwise spends its time."""
    character = context.tokens[command.by]
    talent = character.stats.power(command.power)
    if not (talent and is_used_by_command(talent)):
        raise Refusal(character.named, f' has no talent "{command.power}" to use.')
    if isinstance(talent, Susceptibility) and not context.knowledge.is_gm:
        raise Refusal("Only the GM triggers a Susceptibility.")
    if isinstance(talent, Enraged | Detect):
        require_awake(context, character)
    if isinstance(talent, DefenseManeuver) and not context.fight.clock:
        raise Refusal("A Defense Maneuver is made in combat.")
    power_use.require_usable(context, character, talent)
    if isinstance(talent, DefenseManeuver) or (isinstance(talent, Detect) and talent.half_phase):
        character = act(context, character.id, 1, "That")
        if context.fight.clock and not halves_left(character, context.fight.options):
            context.push_tasks(EndPhase(character.id))
    return talent


def use_talent(context: HeroContext, command: UseTalent) -> None:
    talent = begin(context, command)
    power_use.log_modifiers(context, context.tokens[command.by], talent)
    if power_use.roll_to_work(context, command.by, talent):
        character = context.tokens[command.by]
        match talent:
            case CountedDice():
                _count_faces(context, character, talent)
            case Susceptibility():
                _suffer(context, character, talent)
            case Enraged():
                _roll_for_rage(context, character, talent, command.modifier)
            case Detect():
                _detect(context, character, talent, command)
            case _:
                context.put(character.with_effect(GUARDING, ActiveEffect(ends_at_phase=True)))
                context.log(character.named, " guards against attacks from behind.")
    power_use.pay(context, command.by, talent)


def _count_faces(context: HeroContext, character: Character, talent: CountedDice) -> None:
    faces = context.dice.roll("effect", talent.formula.dice)
    count, name = faces.count(talent.counted_face), character.named
    context.result["effect"] = Secret((name,), count)
    levels = f"{count or 'no'} level{'' if count == 1 else 's'}"
    why = [
        log.private_reason(character, f"{talent.dice}: each {talent.counted_face} counts", faces)
    ]
    context.log(name, Secret((name,), f" rolls {talent.label}: {levels}.", " rolls."), why=why)


def _suffer(context: HeroContext, character: Character, talent: Susceptibility) -> None:
    rolled, name = damage.roll(context, "damage", talent.formula), character.named
    taken = rolled.damage if character.sheet.takes_stun else rolled.damage._replace(stun=0)
    context.result["taken"] = Secret((name,), taken.as_result())
    outcome = Secret((name,), f" takes {taken} from {talent.title}.", " takes damage.")
    context.log(name, outcome, tone="hit", why=log.dice(rolled, (name,)))
    health.injure(context, character.id, taken)


def _roll(context: HeroContext, character: Character, number: int) -> RollResult:
    check = TargetNumber(number).roll(context.dice, "skill")
    context.result.update({"roll": check.total, "succeeds": check.succeeds})
    context.result["needs"] = Secret((character.named,), number)
    return check


def _roll_for_rage(
    context: HeroContext, character: Character, talent: Enraged, modifier: int
) -> None:
    was_enraged = ENRAGED in character.now.effects
    check = _roll(context, character, (talent.recover if was_enraged else talent.go) + modifier)
    if check.succeeds:
        marker = None if was_enraged else ActiveEffect(name="Enraged", changes={})
        context.put(character.with_effect(ENRAGED, marker))
    if was_enraged:
        outcome = " calms down." if check.succeeds else " is still Enraged."
    else:
        outcome = " is Enraged." if check.succeeds else " keeps calm."
    title = f"{talent.title}, to {'recover' if was_enraged else 'go'}"
    context.log(character.named, outcome, why=[log.skill(character, title, check)])


def _detect(context: HeroContext, seeker: Character, talent: Detect, command: UseTalent) -> None:
    for_range = context.fight.edition.range_modifier(seeker.at.steps_to(command.at or seeker.at))
    terms = {
        talent.title: talent.bonus,
        "range": for_range,
        "Telescopic": min(talent.telescopic, -for_range),
        "modifier": command.modifier,
    }
    base = perception_roll(seeker)
    check = _roll(context, seeker, base + sum(terms.values()))
    sums = ", ".join((f"Perception {base}-", *(f"{n:+} {key}" for key, n in terms.items() if n)))
    name = seeker.named
    outcome = "succeeds. The GM says what it finds" if check.succeeds else "fails"
    text = Secret((name,), f" uses {talent.title}, and {outcome}.", " makes a Perception roll.")
    context.log(name, text, why=[log.skill(seeker, sums, check)])
