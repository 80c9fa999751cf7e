"""Presence Attacks."""

from hexfall_rules.board.sight.cover import measure_cover, silhouette_of
from hexfall_rules.hero import damage, log
from hexfall_rules.hero.clock.phase import require_awake
from hexfall_rules.hero.commands import Presence
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.state import Character

# By how much a Presence Attack beats its target, the condition that it leaves, and the words.
PRESENCE: tuple[tuple[int, Condition | None, str], ...] = (
    (30, "cowed", " is cowed: no Phase, and DCV 0."),
    (20, "awed", " is awed: no Phase, and half DCV."),
    (10, "hesitating", " hesitates, and loses a half Phase."),
    (0, None, " is impressed."),
)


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
