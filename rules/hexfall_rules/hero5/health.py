"""STUN and BODY: losing them, getting them back, and what that does to a character."""

from hexfall_rules.hero5 import telling
from hexfall_rules.hero5.damage import Damage
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.options import Options
from hexfall_rules.hero5.state import VERDICTS, Character

# The lowest STUN at which the knocked out still recover that often.
EVERY_PHASE, EVERY_TURN, EVERY_MINUTE = -10, -20, -30
TURNS_IN_A_MINUTE = 5


def down_at(options: Options) -> int:
    """The most STUN that is knocked out, and the most BODY that is dying."""
    return 0 if options.down_at == "zero" else -1


def dead_at(character: Character, options: Options) -> int:
    return -(character.sheet.body if options.death_at == "body" else character.sheet.con)


def judged(character: Character, options: Options) -> Character:
    """With the conditions that follow from STUN and BODY."""
    now = character.now
    if now.end_shortfall and 0 < character.sheet.end <= now.end:
        character = character.with_now(end_shortfall=0)
    dead = now.body <= dead_at(character, options)
    no_stun, no_body = now.stun <= down_at(options), now.body <= down_at(options) and not dead
    # What takes no STUN is knocked out by the loss of its BODY, and does not bleed.
    holds = (no_stun, no_body, dead) if character.sheet.takes_stun else (no_body, False, dead)
    verdicts = (name for name, on in zip(VERDICTS, holds, strict=True) if on)
    character = character.without(*VERDICTS).given(*verdicts)
    return character if character.conscious else character.afresh().given("prone")


def injure(scene: HeroScene, character_id: str, taken: Damage) -> None:
    """Applies one roll's damage, after defenses."""
    if not any(taken):
        return
    hurt = scene.tokens[character_id]
    if any(hurt.now.recovery):
        stun, end = hurt.now.recovery
        hurt = hurt.with_now(
            stun=hurt.now.stun - stun, end=max(0, hurt.now.end - end), recovery=(0, 0)
        )
        scene.tell(hurt.named, " is hurt in the same Segment, and loses the Recovery.")
    hurt = hurt.with_now(
        stun=hurt.now.stun - taken.stun, body=hurt.now.body - taken.body, hurt_at=scene.fight.moment
    )
    if taken.stun > hurt.sheet.con and hurt.conscious:
        hurt = hurt.given("stunned")
        if judged(hurt, scene.fight.options).conscious:
            telling.stunned(scene, hurt, taken)
    change(scene, hurt)


def change(scene: HeroScene, after: Character) -> None:
    """Puts in new values, with the knockout, waking or death that follows from them."""
    before = scene.tokens[after.id]
    after = judged(after, scene.fight.options)
    if after.knocked_out and not before.knocked_out:
        after = after.with_now(out_at=scene.fight.moment)
    if after.helpless:
        after = after.without("holding").with_now(covering=None, suppressing=None, set_on=None)
    scene.put(after)
    telling.new_conditions(scene, before, after)
    if after.helpless:
        spoil_haymaker(scene, after.id)


def spoil_haymaker(scene: HeroScene, character_id: str) -> None:
    character = scene.tokens[character_id]
    if character.now.haymaker:
        scene.put(character.with_now(haymaker=None))
        scene.tell(character.named, "'s Haymaker is spoiled.")


def can_recover(character: Character, options: Options) -> bool:
    if not character.sheet.takes_stun:
        return False
    stays_down = character.knocked_out and character.has("minion") and options.minions_stay_down
    return not (character.dead or stays_down) and character.now.stun >= EVERY_MINUTE


def recovered(character: Character, options: Options) -> Character:
    """With REC more STUN and END. On waking, END equals STUN."""
    sheet, now = character.sheet, character.now
    stun = max(now.stun, min(sheet.stun, now.stun + sheet.rec))
    end = max(now.end, min(sheet.end, now.end + sheet.rec))
    if character.knocked_out and stun > down_at(options):
        end = min(sheet.end, stun)
    return character.with_now(stun=stun, end=end)


def take_recovery(scene: HeroScene, character_id: str) -> tuple[int, int]:
    """Says how much STUN and END it came to."""
    before = scene.tokens[character_id]
    after = recovered(before, scene.fight.options)
    if after != before:
        change(scene, after)
    return after.now.stun - before.now.stun, after.now.end - before.now.end


def after_a_turn(character: Character, options: Options, turns_out: int) -> Character:
    """The free recovery after Segment 12, and the bleeding of the dying."""
    minute_is_up = turns_out % TURNS_IN_A_MINUTE == 0
    if can_recover(character, options) and (minute_is_up or character.now.stun >= EVERY_TURN):
        character = recovered(character, options)
    if character.has("dying"):
        character = character.with_now(body=character.now.body - 1)
    return character
