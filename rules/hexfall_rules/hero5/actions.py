"""The small actions: Dodge and aborting to it, Recover, standing up, bracing, and dice."""

from hexfall_rules.hero5 import damage, health, telling
from hexfall_rules.hero5.commands import (
    Abort,
    Brace,
    Defend,
    Pass,
    Recover,
    Roll,
    Stand,
    StandFast,
)
from hexfall_rules.hero5.formula import parse
from hexfall_rules.hero5.phase import act, require_awake, require_time, require_turn
from hexfall_rules.hero5.rolls import roll_skill
from hexfall_rules.hero5.state import DODGE_BONUS, Character, EndPhase, HeroScene, OfferAbort
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Refusal

MANEUVER_END = 1


def pass_phase(scene: HeroScene, command: Pass) -> None:
    character = scene.tokens[command.by]
    if not scene.fight.clock:
        raise Refusal("There is no Phase to end outside combat.")
    require_turn(scene, character)
    if not scene.fight.is_now(character.now.acted_at):
        scene.tell(character.named, " lets the Phase go by.")
    scene.do_next(EndPhase(command.by))


def defend(scene: HeroScene, command: Defend) -> None:
    _dodge(scene, act(scene, command.by, 1, "A Dodge"), " Dodges")
    scene.do_next(EndPhase(command.by))


def _dodge(scene: HeroScene, character: Character, verb: str) -> None:
    scene.put(character.given("dodging"))
    scene.tell(character.named, f"{verb}: +{DODGE_BONUS} DCV.")
    health.spend_end(scene, character.id, MANEUVER_END)


def require_abort(scene: HeroScene, character: Character) -> None:
    name, clock = character.named, scene.fight.clock
    require_awake(character)
    if character.has("stunned"):
        raise Refusal(name, " is Stunned, and cannot abort.")
    if character.has("aborted"):
        raise Refusal(name, " has already given up the next Phase to an abort.")
    if clock and clock.acting == character.id:
        raise Refusal("It is ", name, "'s own Phase: there is no need to abort.")
    if scene.fight.is_now(character.now.acted_at):
        raise Refusal(name, " has already acted in this Segment, and cannot abort in it.")


def abort_to_dodge(scene: HeroScene, character: Character) -> None:
    require_abort(scene, character)
    owing = character.given("aborted") if scene.fight.clock else character
    _dodge(scene, owing, " aborts to a Dodge")


def abort(scene: HeroScene, command: Abort) -> None:
    if not _take_prompt(scene, command.by):
        require_nothing_waiting(scene)
    abort_to_dodge(scene, scene.tokens[command.by])


def stand_fast(scene: HeroScene, command: StandFast) -> None:
    if not _take_prompt(scene, command.by):
        raise Refusal(scene.tokens[command.by].named, " is not being asked to abort.")


def _take_prompt(scene: HeroScene, character_id: str) -> bool:
    match scene.fight.agenda:
        case (OfferAbort(target=target), *rest) if target == character_id:
            scene.update(agenda=tuple(rest))
            return True
    return False


def offer_abort(scene: HeroScene, task: OfferAbort) -> bool:
    """Asks only when an abort is legal and would help."""
    target = scene.tokens[task.target]
    if not (scene.prompts and scene.fight.clock) or target.has("dodging"):
        return False
    try:
        require_abort(scene, target)
    except Refusal:
        return False
    return True


def recover(scene: HeroScene, command: Recover) -> None:
    character = scene.tokens[command.by]
    # Outside combat no clock brings the knocked out their recoveries, so they take them here.
    if scene.fight.clock or not character.knocked_out or character.dead:
        character = act(scene, command.by, 2, "A Recovery")
    if scene.fight.is_now(character.now.hurt_at):
        gained = (0, 0)
        scene.tell(character.named, " tries to recover, but was hurt in this Segment.")
    else:
        gained = health.take_recovery(scene, command.by)
        telling.recovered(scene, character, " takes a Recovery.", gained)
    if scene.fight.clock:
        scene.put(scene.tokens[command.by].given("recovering").with_now(recovery=gained))
        scene.do_next(EndPhase(command.by))


def stand(scene: HeroScene, command: Stand) -> None:
    character = scene.tokens[command.by]
    require_time(scene, character, 1, "Standing up")
    if not character.prone:
        raise Refusal(character.named, " is not prone.")
    breakfall = None
    if scene.fight.clock and character.sheet.breakfall is not None:
        breakfall = roll_skill(scene.dice, "breakfall", character.sheet.breakfall)
    sprang = bool(breakfall and breakfall.succeeds)
    scene.put(act(scene, command.by, 0 if sprang else 1, "Standing up").without("prone"))
    why = [telling.skill(character, "Breakfall", breakfall)] if breakfall else []
    scene.tell(character.named, " springs up in no time." if sprang else " stands up.", why=why)


def brace(scene: HeroScene, command: Brace) -> None:
    character = scene.tokens[command.by]
    require_time(scene, character, 1, "Bracing")
    if character.prone or character.has("bracing"):
        raise Refusal(character.named, " is prone." if character.prone else " is already braced.")
    scene.put(act(scene, command.by, 1, "Bracing").given("bracing"))
    scene.tell(character.named, " braces against knockback.")


def roll(scene: HeroScene, command: Roll) -> None:
    try:
        formula = parse(command.formula)
    except ValueError as error:
        raise Refusal(f"That cannot be rolled: {error}.") from None
    rolled = damage.roll(scene.dice, "damage", formula, command.kind or "normal")
    scene.result.update(dice=str(formula), rolled=rolled.damage.as_result())
    telling.free_roll(scene, rolled, as_damage=bool(command.kind))
