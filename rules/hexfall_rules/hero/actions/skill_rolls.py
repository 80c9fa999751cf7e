"""Rolls that are not attacks: skills, contests, Presence, and plain dice."""

from hexfall_rules.board.cover import measure_cover, silhouette_of
from hexfall_rules.engine.events import GM_ONLY, Part, Reason, Refusal, Secret, Tone
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero import damage, log
from hexfall_rules.hero.clock.phase import require_awake
from hexfall_rules.hero.commands import Presence, Roll, SkillRoll
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula, parse_or_refuse
from hexfall_rules.hero.rolls import UNSKILLED_ROLL, RollResult, TargetNumber
from hexfall_rules.hero.sheet import ROLLED_CHARACTERISTICS
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents.bonuses import skill_levels_text

EXTRAORDINARY, MIN_EXTRAORDINARY_SKILL = -10, 18
# By how much a Presence Attack beats its target, the condition that it leaves, and the words.
PRESENCE: tuple[tuple[int, Condition | None, str], ...] = (
    (30, "cowed", " is cowed: no Phase, and DCV 0."),
    (20, "awed", " is awed: no Phase, and half DCV."),
    (10, "hesitating", " hesitates, and loses a half Phase."),
    (0, None, " is impressed."),
)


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


def require_presence(context: HeroContext, character: Character) -> None:
    """Refuses an illegal Presence Attack. It takes no time, so it needs no Phase."""
    require_awake(context, character)
    if context.fight.clock and character.has("stunned"):
        context.forbid(character.named, " is Stunned.")
    if context.fight.is_now(character.now.presence_attack_at):
        context.forbid(character.named, " has already made a Presence Attack in this Segment.")


def presence(context: HeroContext, command: Presence) -> None:
    character = context.tokens[command.by]
    require_presence(context, character)
    targets = [context.token(key) for key in dict.fromkeys(command.targets)]
    for target in targets:
        view = measure_cover(
            context.board, target.figure, silhouette_of(context.board, character.figure)
        )
        if target.id == character.id or view.cover >= 100:
            context.forbid(target.named, " is not looking at ", character.named, ".")
    formula = Formula.normal(character.stats.pre + 5 * command.modifier)
    rolled = damage.roll(context, "presence", formula)
    total = rolled.damage.stun
    context.put(character.with_now(presence_attack_at=context.fight.moment))
    context.result.update({"dice": str(rolled.formula), "rolled": total})
    extra = f" at {command.modifier:+}d6" if command.modifier else ""
    why = [log.private_reason(character, str(rolled.formula), rolled.faces)]
    context.log(character.named, f" makes a Presence Attack{extra}: {total}.", tone="hit", why=why)
    for target in targets:
        _apply_presence(context, context.tokens[target.id], total)


def _apply_presence(context: HeroContext, target: Character, total: int) -> None:
    resolve = max(target.stats.pre, target.stats.ego)
    row = next((row for row in PRESENCE if total - resolve >= row[0] and target.conscious), None)
    _, condition, words = row or (0, None, " is unmoved.")
    if condition:
        loses_phase = target.now.loses_phase or condition != "hesitating"
        context.put(target.with_condition(condition).with_now(loses_phase=loses_phase))
    why = [log.private_reason(target, f"{total} against the better of PRE and EGO, {resolve}")]
    context.log(target.named, words, tone="condition" if condition else "plain", why=why)


def roll(context: HeroContext, command: Roll) -> None:
    formula = parse_or_refuse(command.formula)
    rolled = damage.roll(context, "damage", formula, command.kind or "normal")
    context.result.update({"dice": str(formula), "rolled": rolled.damage.as_result()})
    total = rolled.damage if command.kind else rolled.damage.stun
    why = log.dice(rolled) if command.kind else [Reason((str(formula),), rolled.faces)]
    text = f"rolls {formula}{' killing' if command.kind == 'killing' else ''}: {total}"
    _log_roll(context, command.secret, text, why=why, tone="chat")
