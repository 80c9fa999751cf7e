"""Find Weakness: a half Phase and a roll, which halve one target's PD and ED for its owner."""

from hexfall_rules.engine.events import Reason, Refusal, Secret
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.hero import log
from hexfall_rules.hero.clock.phase import act
from hexfall_rules.hero.combat_state import Weakness
from hexfall_rules.hero.commands import Attack, AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.effects.find_weakness import FindWeakness
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import power_use

FURTHER_TRY = -2


def weakness_powers(character: Character) -> list[FindWeakness]:
    return [each for each in character.sheet.powers if isinstance(each, FindWeakness)]


def require_allowed(context: HeroContext, command: AttackFields, power: FindWeakness) -> Character:
    """Returns the target, or refuses the try."""
    if not isinstance(command.target, str) or command.target == command.by:
        raise Refusal("Find Weakness is used on another character.")
    finder, target = context.tokens[command.by], context.token(command.target)
    line = line_of_fire(context.board, finder, target)
    if line.sight.cover >= 100 or not context.fight.targets(finder, target):
        context.forbid("Find Weakness needs line of sight to ", target.named, ".")
    so_far = finder.now.weaknesses.get(target.id, Weakness())
    if so_far.has_failed:
        context.forbid(
            finder.named, " has already failed to find a weakness in ", target.named, "."
        )
    if power.id in command.unmet:
        raise Refusal(f"The condition of {power.title} is not met.")
    power_use.require_usable(context, finder, finder.sheet.as_used(power))
    return target


def modifiers(context: HeroContext, command: AttackFields, target: Character) -> dict[str, int]:
    """Returns what adds to the roll, apart from the target's Lack of Weakness."""
    finder, edition = context.tokens[command.by], context.fight.edition
    hexes = line_of_fire(context.board, finder, target).range
    return {
        f"for {edition.distance(hexes)} of range": edition.range_modifier(hexes),
        "for earlier tries": FURTHER_TRY * finder.weaknesses_found_in(target),
        "modifier": command.modifier,
    }


def lack_of(target: Character) -> int:
    return sum(each.weakness_penalty() for each in target.defenses_on)


def find_weakness(context: HeroContext, command: Attack, power: FindWeakness) -> None:
    finder, target = context.tokens[command.by], require_allowed(context, command, power)
    used = finder.sheet.as_used(power)
    act(context, finder.id, 1, "Find Weakness")
    power_use.log_modifiers(context, finder, used)
    context.result["succeeds"] = False
    if power_use.roll_to_work(context, finder.id, used):
        terms = modifiers(context, command, target)
        _roll(context, context.tokens[finder.id], target, power, terms)
    power_use.pay(context, finder.id, used)


def _roll(
    context: HeroContext,
    finder: Character,
    target: Character,
    power: FindWeakness,
    terms: dict[str, int],
) -> None:
    lack = lack_of(target)
    check = TargetNumber(power.roll + sum(terms.values()) - lack).roll(context.dice, "skill")
    found = finder.weaknesses_found_in(target) + (1 if check.succeeds else 0)
    weaknesses = finder.now.weaknesses | {target.id: Weakness(found, not check.succeeds)}
    context.put(finder.with_now(weaknesses=weaknesses))
    both = (finder.named, target.named)
    context.result["succeeds"] = check.succeeds
    context.result["roll"] = check.total
    context.result["needs"] = Secret(both, check.target_number.number)
    sums = ", ".join((f"{power.roll}-", *(f"{n:+} {label}" for label, n in terms.items() if n)))
    why = [log.private_reason(finder, f"{power.title} {sums}")]
    if lack:
        why.append(log.private_reason(target, f"Lack of Weakness {lack}"))
    why.append(Reason((f"Needs {check.target_number}",), about=both))
    why.append(Reason((f"Rolls {check.total}",), check.faces))
    outcome = " finds a weakness in " if check.succeeds else " finds no weakness in "
    context.log(finder.named, outcome, target.named, ".", why=why)
