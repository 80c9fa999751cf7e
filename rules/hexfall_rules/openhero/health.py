"""HP and PR: the conditions derived from them, PR costs, saves and the knockout roll."""

from hexfall_rules.board.hexes import ORIGIN
from hexfall_rules.engine.events import Reason
from hexfall_rules.openhero.conditions import Condition, GmCondition
from hexfall_rules.openhero.fight import OpenContext, OpenFight
from hexfall_rules.openhero.state import Character

HEAD_MULTIPLIER = 4
_DOUBLES_COSTS: tuple[GmCondition, ...] = ("poisoned", "controlled")
_CONDITION_MESSAGES: dict[Condition, str] = {
    "unconscious": " is knocked UNCONSCIOUS.",
    "fatigued": " is FATIGUED.",
    "incapacitated": " is INCAPACITATED.",
    "dying": " is DYING.",
    "dead": " is DEAD.",
}


def with_derived_conditions(character: Character) -> Character:
    """Returns the character with everything that follows from their conditions applied."""
    character = _without_healed_shortfall(character)
    now = character.now
    if character.worst_condition != "dying" and (
        now.minutes_to_live is not None or now.minutes_of_care
    ):
        character = character.with_now(minutes_to_live=None, minutes_of_care=0)
    if not character.conscious:
        if not now.hp or character.has("dead"):
            character = character.without_condition("unconscious")
        return character.with_condition("prone").with_now(
            ticks=(), sniping=None, melee=None, displacement=ORIGIN
        )
    if character.worst_condition == "fatigued":
        return character.with_now(ticks=() if now.ticks_this_turn else now.ticks[:1])
    return character


def _without_healed_shortfall(character: Character) -> Character:
    now = character.now
    if not now.shortfall and not now.was_unconscious:
        return character
    shortfall = {
        key: points
        for key, points in now.shortfall.items()
        if not 0 < character.maximum(key) <= character.vital(key)
    }
    return character.with_now(
        shortfall=shortfall, was_unconscious=now.was_unconscious and not now.hp
    )


def change(context: OpenContext, character: Character) -> Character:
    """Stores a changed character in the fight, and logs any new condition."""
    before, after = context.tokens[character.id], with_derived_conditions(character)
    for condition in after.conditions:
        if condition in _CONDITION_MESSAGES and condition not in before.conditions:
            left = after.private(f"At {after.now.hp} HP and {after.now.pr} PR")
            context.log(after.named, _CONDITION_MESSAGES[condition], tone="condition", why=[left])
    if after.conscious and not before.conscious:
        context.log(after.named, " comes round.", tone="condition")
    collapses = before.conscious and not after.conscious
    if collapses and any(attack.held for attack in after.sheet.attacks):
        after = after.with_condition("disarmed")
        context.log(after.named, " drops what they hold.", tone="condition")
    return context.put(after)


def knockout_chance(hp_lost: int, to_the_head: bool) -> int:
    return min(100, hp_lost * HEAD_MULTIPLIER if to_the_head else hp_lost)


def roll_knockout(
    context: OpenContext, character: Character, hp_lost: int, to_the_head: bool = False
) -> tuple[Character, Reason]:
    [roll] = context.dice.roll("knockout", 1, 100)
    chance = knockout_chance(hp_lost, to_the_head)
    head = f" ({hp_lost} × {HEAD_MULTIPLIER} for the head)" if to_the_head else ""
    why = character.private(f"Knocked out on {chance} or less{head}: rolls {roll}", (roll,))
    return character.with_condition("unconscious") if roll <= chance else character, why


def save(
    context: OpenContext, character: Character, attribute: str, modifier: int = 0
) -> tuple[bool, Reason]:
    [roll] = context.dice.roll("save", 1, context.fight.options.save_die)
    target_number = character.sheet.saves[attribute] + modifier
    text = f"{attribute.upper()} save: needs {target_number} or less, rolls {roll}"
    return roll <= target_number, character.private(text, (roll,))


def cost(
    fight: OpenFight, character: Character, pr: int, is_attack_or_power: bool = False
) -> tuple[int, str]:
    """Returns an action's cost in PR, and its calculation as text."""
    sums = [str(pr)]
    if is_attack_or_power and fight.clock and character.now.ticks_this_turn:
        pr += fight.options.later_tick_pr
        sums.append(f"+ {fight.options.later_tick_pr} on a later TICK")
    doublers = [state for state in _DOUBLES_COSTS if character.has(state)]
    for state in doublers if fight.options.pr_multipliers == "multiply" else doublers[:1]:
        pr *= 2
        sums.append(f"doubled while {state.upper()}")
    if character.has("controlled") and not pr:
        pr = 1
        sums.append("at least 1")
    return pr, f"Costs {pr} PR: {', '.join(sums)}" if len(sums) > 1 else f"Costs {pr} PR"


def pay(context: OpenContext, character_id: str, pr: int) -> None:
    """Pays a cost in PR. Any shortfall is taken from HP."""
    if not pr:
        return
    character = context.tokens[character_id]
    now = character.now
    hp = min(now.hp, max(0, pr - now.pr))
    character = character.with_now(pr=max(0, now.pr - pr), hp=now.hp - hp)
    if hp:
        why = [character.private(f"With no PR left, {hp} comes off HP")]
        if context.fight.options.fatigue_knocks_out and character.now.hp:
            character, roll = roll_knockout(context, character, hp)
            why.append(roll)
        context.log(character.named, " pays for the effort in HP.", why=why)
    change(context, character)


def rested(character: Character, minutes: int, pr_a_minute: int) -> Character:
    if not character.now.hp or character.has("dead") or character.now.pr >= character.sheet.pr:
        return character
    return character.with_now(pr=min(character.sheet.pr, character.now.pr + minutes * pr_a_minute))
