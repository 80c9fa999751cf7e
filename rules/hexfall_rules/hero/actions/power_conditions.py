"""The GM's switch for a power's condition in words. It holds for whoever acts, players included."""

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.hero.commands import JudgeCondition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.wording import condition_text
from hexfall_rules.hero.state import Character


def by_condition(character: Character) -> dict[str, list[Power]]:
    """Returns a character's powers that have a condition, grouped by its words."""
    groups: dict[str, list[Power]] = {}
    for power in character.sheet.used_powers:
        if text := condition_text(power):
            groups.setdefault(text, []).append(power)
    return groups


def judge(context: HeroContext, command: JudgeCondition) -> None:
    """Switches the condition of a power, and of its owner's others that have the same one."""
    character = context.token(command.target)
    power = character.sheet.power(command.power)
    if not (power and (text := condition_text(power))):
        raise Refusal(character.named, f' has no power "{command.power}" with a condition.')
    alike = by_condition(character)[text]
    before, ids = set(character.now.unmet), {each.id for each in alike}
    context.put(
        character.with_now(unmet=tuple(sorted(before - ids if command.met else before | ids)))
    )
    titles, state = ", ".join(each.title for each in alike), "met" if command.met else "not met"
    words = f"The GM rules that the condition of {character.name}'s {titles} is {state}: {text}."
    context.log(Secret((character.named,), words), tone="gm")
