"""Rolls that are not attacks: skills, contests, Presence, and plain dice."""

from hexfall_rules.board.cover import figure_of, look
from hexfall_rules.hero5 import damage, telling
from hexfall_rules.hero5.clock.phase import require_awake
from hexfall_rules.hero5.commands import Presence, Roll, SkillRoll
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.formula import Formula, parse
from hexfall_rules.hero5.rolls import Check, Needs
from hexfall_rules.hero5.sheet import ROLLED_CHARACTERISTICS
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import GM_ONLY, Part, Reason, Refusal, Secret, Tone
from hexfall_rules.play.reading import word

EXTRAORDINARY, LEAST_EXTRAORDINARY_SKILL = -10, 18
# A rival rolls a skill that they lack at this, so that asking gives nothing away.
UNSKILLED = 8
# By how much a Presence Attack beats its target, the condition that it leaves, and the words.
PRESENCE = (
    (30, "cowed", " is cowed: no Phase, and DCV 0."),
    (20, "awed", " is awed: no Phase, and half DCV."),
    (10, "hesitating", " hesitates, and loses a half Phase."),
    (0, "", " is impressed."),
)


def title_of(skill: str) -> str:
    return skill.upper() if skill in ROLLED_CHARACTERISTICS else skill.replace("_", " ").title()


def _tell(
    scene: HeroScene, secret: bool, *parts: Part, why: list[Reason], tone: Tone = "plain"
) -> None:
    if secret and not scene.knowledge.is_gm:
        raise Refusal("Only the GM rolls in secret.")
    if secret:
        parts = (Secret(GM_ONLY, f"{scene.knowledge.text(parts)} (in secret)"),)
    scene.tell(*parts, tone=tone, why=why)


def _needs(character: Character, skill: str) -> int:
    if (needs := character.sheet.rolls.get(skill)) is None:
        raise Refusal(character.named, f' has no roll "{skill}".')
    return needs


def skill_roll(scene: HeroScene, command: SkillRoll) -> None:
    character, skill = scene.tokens[command.by], word(command.skill)
    needs, modifier = _needs(character, skill), command.modifier
    if command.extraordinary:
        modifier += EXTRAORDINARY
        if needs < LEAST_EXTRAORDINARY_SKILL:
            rule = f" needs a roll of {LEAST_EXTRAORDINARY_SKILL}- for an extraordinary feat."
            telling.forbid(scene, character, rule)
    rival = scene.token(command.against) if command.against else None
    if rival and rival.id == character.id:
        raise Refusal(character.named, " needs somebody else to contest with.")
    numbers = {character.id: needs + modifier}
    if rival:
        numbers[rival.id] = rival.sheet.rolls.get(word(command.against_with or skill), UNSKILLED)
    checks = {k: Needs(numbers[k]).roll(scene.dice, "skill") for k in scene.tokens if k in numbers}

    name, check = character.named, checks[character.id]
    scene.result.update(needs=check.needs.number, roll=check.total, margin=check.margin)
    scene.result["succeeds"] = check.succeeds
    title = title_of(skill) + (f" at {modifier:+}" if modifier else "")
    why = [telling.skill(character, title, check)]
    if rival:
        scene.result["wins"] = check.beats(checks[rival.id])
        why.append(telling.skill(rival, rival.name, checks[rival.id]))
        verdict = _contest_verdict(check, checks[rival.id], rival)
    else:
        verdict = _verdict(check, character)
    rolls = Secret((name,), f" rolls {title}: ", " rolls: ")
    _tell(scene, command.secret, name, rolls, *verdict, ".", why=why)


def _verdict(check: Check, character: Character) -> tuple[Part, ...]:
    outcome = "succeeds" if check.succeeds else "fails"
    if check.succeeds != (check.margin >= 0):  # a 3 or an 18, against the odds
        return (outcome,)
    return outcome, Secret((character.named,), f" by {abs(check.margin)}")


def _contest_verdict(own: Check, theirs: Check, rival: Character) -> tuple[Part, ...]:
    if own.beats(theirs):
        return "beats ", rival.named
    return "loses to " if theirs.beats(own) else "ties ", rival.named


def require_presence(scene: HeroScene, character: Character) -> None:
    """It takes no time, so it needs no Phase."""
    require_awake(scene, character)
    if scene.fight.clock and character.has("stunned"):
        scene.forbid(character.named, " is Stunned.")
    if scene.fight.is_now(character.now.loomed_at):
        scene.forbid(character.named, " has already made a Presence Attack in this Segment.")


def presence(scene: HeroScene, command: Presence) -> None:
    character = scene.tokens[command.by]
    require_presence(scene, character)
    targets = [scene.token(key) for key in dict.fromkeys(command.targets)]
    for target in targets:
        view = look(scene.board, target.figure, figure_of(scene.board, character.figure))
        if target.id == character.id or view.cover >= 100:
            scene.forbid(target.named, " is not looking at ", character.named, ".")
    formula = Formula.normal(character.sheet.pre + 5 * command.modifier)
    rolled = damage.roll(scene, "presence", formula)
    total = rolled.damage.stun
    scene.put(character.with_now(loomed_at=scene.fight.moment))
    scene.result.update(dice=str(rolled.formula), rolled=total)
    extra = f" at {command.modifier:+}d6" if command.modifier else ""
    why = [telling.private(character, str(rolled.formula), rolled.faces)]
    scene.tell(character.named, f" makes a Presence Attack{extra}: {total}.", tone="hit", why=why)
    for target in targets:
        _overawe(scene, scene.tokens[target.id], total)


def _overawe(scene: HeroScene, target: Character, total: int) -> None:
    resolve = max(target.sheet.pre, target.sheet.ego)
    row = next((row for row in PRESENCE if total - resolve >= row[0] and target.conscious), None)
    _, state, words = row or (0, "", " is unmoved.")
    if state:
        loses_phase = target.now.loses_phase or state != "hesitating"
        scene.put(target.given(state).with_now(loses_phase=loses_phase))
    why = [telling.private(target, f"{total} against the better of PRE and EGO, {resolve}")]
    scene.tell(target.named, words, tone="condition" if state else "plain", why=why)


def roll(scene: HeroScene, command: Roll) -> None:
    try:
        formula = parse(command.formula)
    except ValueError as error:
        raise Refusal(f"That cannot be rolled: {error}.") from None
    rolled = damage.roll(scene, "damage", formula, command.kind or "normal")
    scene.result.update(dice=str(formula), rolled=rolled.damage.as_result())
    total = rolled.damage if command.kind else rolled.damage.stun
    why = telling.dice(rolled) if command.kind else [Reason((str(formula),), rolled.faces)]
    told = f"rolls {formula}{' killing' if command.kind == 'killing' else ''}: {total}"
    _tell(scene, command.secret, told, why=why, tone="chat")
