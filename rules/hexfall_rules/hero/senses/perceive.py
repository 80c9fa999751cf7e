"""The `perceive` command: a half Phase and a Perception roll to find foes by another sense."""

from collections.abc import Iterator

from hexfall_rules.board.sight.cover import measure_cover, silhouette_of
from hexfall_rules.board.sight.field_of_view import MAX_DISTANCE
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero import log
from hexfall_rules.hero.clock.phase import act, halves_left
from hexfall_rules.hero.commands import Perceive
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.senses.perception import perceived, perception_bonus, senses_for_a_roll
from hexfall_rules.hero.state import Character

TITLE = "A Perception roll"


def perception_roll(character: Character) -> int:
    return character.stats.rolls["perception"]


def perceive(context: HeroContext, command: Perceive) -> None:
    """Makes one roll, for the target or else for everyone whom no targeting sense perceives.

    A player's roll reads the same whether it finds nobody or nobody is there.
    """
    if command.target == command.by:
        raise Refusal(context.tokens[command.by].named, " needs somebody else to perceive.")
    if command.target and context.knowledge.is_gm:
        context.token(command.target)
    seeker = act(context, command.by, 1, TITLE)
    base, modifier = perception_roll(seeker), command.modifier
    check = TargetNumber(base + modifier).roll(context.dice, "perception")
    why, found = [log.skill(seeker, "Perception", check)], []
    for other, bonus in _within_reach(context, seeker, command.target):
        own = check._replace(target_number=TargetNumber(base + modifier + bonus))
        if own.succeeds:
            found.append(other)
            if bonus:
                why.append(
                    log.private_reason(
                        other,
                        f"{bonus:+} to perceive {other.name}, for senses, light, size and range",
                    )
                )
    sensed = dict.fromkeys((*seeker.now.sensed, *(other.id for other in found)))
    seeker = context.put(seeker.with_now(sensed=tuple(sensed)))
    succeeds = bool(found) or (check.succeeds and not command.target)
    context.result.update({"needs": base + modifier, "roll": check.total, "succeeds": succeeds})
    rolls = " makes a Perception roll" + (f" at {modifier:+}" if modifier else "")
    context.log(seeker.named, rolls, "." if found else ", and finds nobody.", why=why)
    for other in found:
        context.log(seeker.named, " senses where ", other.named, " is.", tone="condition")
    if context.fight.clock and not halves_left(seeker, context.fight.options):
        context.push_tasks(EndPhase(seeker.id))


def _within_reach(
    context: HeroContext, seeker: Character, target: str | None
) -> Iterator[tuple[Character, int]]:
    """Yields each character whom the roll can find, with what is added to it for them."""
    fight, board = context.fight, context.board
    for other in context.tokens.values():
        if target not in (None, other.id) or seeker.steps_to(other) > MAX_DISTANCE:
            continue
        if other.hidden and not (target and context.knowledge.is_gm):
            continue
        if not target and perceived(fight, seeker, other) == "targeting":
            continue
        senses = senses_for_a_roll(fight, seeker, other)
        silhouette = silhouette_of(board, other.figure)
        if senses and measure_cover(board, seeker.figure, silhouette).cover < 100:
            for_range = fight.edition.range_modifier(seeker.distance_to(other, board))
            for_senses = max(perception_bonus(fight, sense) for sense in senses)
            yield other, for_senses + other.perception_modifier + for_range
