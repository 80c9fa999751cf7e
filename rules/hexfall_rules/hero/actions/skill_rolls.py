"""Rolls that are not attacks: skills, contests and plain dice."""

from hexfall_rules.engine.events import GM_ONLY, Part, Reason, Refusal, Secret, Tone
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero import damage, log
from hexfall_rules.hero.commands import Roll, SkillRoll
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import parse_or_refuse
from hexfall_rules.hero.rolls import UNSKILLED_ROLL, RollResult, TargetNumber
from hexfall_rules.hero.sheet import ROLLED_CHARACTERISTICS
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents.bonuses import skill_levels_text

EXTRAORDINARY, MIN_EXTRAORDINARY_SKILL = -10, 18


def title_of(skill: str) -> str:
    return skill.upper() if skill in ROLLED_CHARACTERISTICS else skill.replace("_", " ").title()


def _log_roll(
    context: HeroContext, secret: bool, *parts: Part, why: list[Reason], tone: Tone = "plain"
) -> None:
    if secret and not context.knowledge.is_gm:
        raise Refusal("Only the GM rolls in secret.")
    if secret:
        parts = (Secret(GM_ONLY, f"{context.knowledge.text(parts)} (in secret)"),)
    context.log(*parts, tone=tone, why=why)


def _target_number(character: Character, skill: str) -> int:
    if (target_number := character.stats.rolls.get(skill)) is None:
        raise Refusal(character.named, f' has no roll "{skill}".')
    return target_number


def skill_roll(context: HeroContext, command: SkillRoll) -> None:
    character, skill = context.tokens[command.by], normalise_keyword(command.skill)
    target_number, modifier = _target_number(character, skill), command.modifier
    if command.extraordinary:
        modifier += EXTRAORDINARY
        if target_number < MIN_EXTRAORDINARY_SKILL:
            rule = f" needs a roll of {MIN_EXTRAORDINARY_SKILL}- for an extraordinary feat."
            log.forbid(context, character, rule)
    rival = context.token(command.against) if command.against else None
    if rival and rival.id == character.id:
        raise Refusal(character.named, " needs somebody else to contest with.")
    numbers = {character.id: target_number + modifier}
    if rival:  # a skill that they lack is not refused, since that would give their sheet away
        numbers[rival.id] = rival.stats.rolls.get(
            normalise_keyword(command.against_with or skill), UNSKILLED_ROLL
        )
    checks = {
        k: TargetNumber(numbers[k]).roll(context.dice, "skill")
        for k in context.tokens
        if k in numbers
    }

    name, check = character.named, checks[character.id]
    context.result.update(
        {"needs": check.target_number.number, "roll": check.total, "margin": check.margin}
    )
    context.result["succeeds"] = check.succeeds
    title = title_of(skill) + skill_levels_text(character, skill)
    title += f" at {modifier:+}" if modifier else ""
    why = [log.skill(character, title, check)]
    if rival:
        context.result["wins"] = check.beats(checks[rival.id])
        why.append(log.skill(rival, rival.name, checks[rival.id]))
        outcome = _contest_outcome(check, checks[rival.id], rival)
    else:
        outcome = _outcome(check, character)
    rolls = Secret((name,), f" rolls {title}: ", " rolls: ")
    _log_roll(context, command.secret, name, rolls, *outcome, ".", why=why)


def _outcome(check: RollResult, character: Character) -> tuple[Part, ...]:
    outcome = "succeeds" if check.succeeds else "fails"
    if check.succeeds != (check.margin >= 0):  # a 3 or an 18, against the odds
        return (outcome,)
    return outcome, Secret((character.named,), f" by {abs(check.margin)}")


def _contest_outcome(own: RollResult, theirs: RollResult, rival: Character) -> tuple[Part, ...]:
    if own.beats(theirs):
        return "beats ", rival.named
    return "loses to " if theirs.beats(own) else "ties ", rival.named


def roll(context: HeroContext, command: Roll) -> None:
    formula = parse_or_refuse(command.formula)
    rolled = damage.roll(context, "damage", formula, command.kind or "normal")
    context.result.update({"dice": str(formula), "rolled": rolled.damage.as_result()})
    total = rolled.damage if command.kind else rolled.damage.stun
    why = log.dice(rolled) if command.kind else [Reason((str(formula),), rolled.faces)]
    text = f"rolls {formula}{' killing' if command.kind == 'killing' else ''}: {total}"
    _log_roll(context, command.secret, text, why=why, tone="chat")
