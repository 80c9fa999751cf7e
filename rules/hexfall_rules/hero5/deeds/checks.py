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
    name, needs = character.named, _needs(character, skill)
    if command.extraordinary and needs < LEAST_EXTRAORDINARY_SKILL:
        scene.forbid(
            f"An extraordinary feat takes a roll of {LEAST_EXTRAORDINARY_SKILL}- or better."
        )
    modifier = command.modifier + EXTRAORDINARY * command.extraordinary
    check = Needs(needs + modifier).roll(scene.dice, "skill")
    title = title_of(skill) + (f" at {modifier:+}" if modifier else "")
    scene.result.update(needs=check.needs.number, roll=check.total, margin=check.margin)
    scene.result["succeeds"] = check.succeeds
    why = [telling.skill(character, title, check)]
    rolls = Secret((name,), f" rolls {title}: ", " rolls: ")
    if command.against:
        rival = scene.token(command.against)
        theirs = _rivals_roll(scene, rival, word(command.against_with or skill))
        why.append(telling.skill(rival, scene.knowledge.text([rival.named]), theirs))
        scene.result["wins"] = check.beats(theirs)
        verdict = (
            "beats " if check.beats(theirs) else "loses to " if theirs.beats(check) else "ties "
        )
        _tell(scene, command.secret, name, rolls, verdict, rival.named, ".", why=why)
    else:
        by = Secret(
            (name,), f" by {abs(check.margin)}" if check.succeeds == (check.margin >= 0) else ""
        )
        _tell(
            scene,
            command.secret,
            name,
            rolls,
            "succeeds" if check.succeeds else "fails",
            by,
            ".",
            why=why,
        )


def _rivals_roll(scene: HeroScene, rival: Character, skill: str) -> Check:
    """A skill that is not on the sheet is rolled at 8-, so that asking gives nothing away."""
    return Needs(rival.sheet.rolls.get(skill, 8)).roll(scene.dice, "skill")


def presence(scene: HeroScene, command: Presence) -> None:
    """It takes no time, so it needs no Phase."""
    character = scene.tokens[command.by]
    require_awake(scene, character)
    if scene.fight.is_now(character.now.loomed_at):
        scene.forbid(character.named, " has already made a Presence Attack in this Segment.")
    targets = [scene.token(key) for key in dict.fromkeys(command.targets)]
    for target in targets:
        if (
            target.id == character.id
            or look(scene.board, target.figure, figure_of(scene.board, character.figure)).cover
            >= 100
        ):
            scene.forbid(target.named, " is not looking at ", character.named, ".")
    rolled = damage.roll(
        scene, "presence", Formula.normal(character.sheet.pre + 5 * command.modifier)
    )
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
        scene.put(
            target.given(state).with_now(
                loses_phase=target.now.loses_phase or state != "hesitating"
            )
        )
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
    told = f"rolls {formula}{' killing' * (command.kind == 'killing')}: {total}"
    _tell(scene, command.secret, told, why=why, tone="chat")
