"""STUN and BODY: losing them, getting them back, and what that does to a character."""

from hexfall_rules.hero import log, zones_and_walls
from hexfall_rules.hero.conditions import DERIVED_CONDITIONS
from hexfall_rules.hero.damage import Damage
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.state import Character

# The lowest STUN at which the knocked out still recover that often.
EVERY_PHASE, EVERY_TURN, EVERY_MINUTE = -10, -20, -30
TURNS_IN_A_MINUTE = 5
STABLE = "marker stable"
"""The key of the marker that stops a dying character's loss of BODY."""


def knockout_threshold(options: Options) -> int:
    """Returns the highest STUN at which a character is knocked out, or BODY at which dying."""
    return 0 if options.down_at == "zero" else -1


def death_threshold(character: Character, options: Options) -> int:
    return -(character.stats.body if options.death_at == "body" else character.stats.con)


def with_derived_conditions(character: Character, options: Options) -> Character:
    """Returns the character with the conditions that follow from STUN and BODY."""
    now = character.now
    if now.end_shortfall and 0 < character.sheet.end <= now.end:
        character = character.with_now(end_shortfall=0)
    dead = now.body <= death_threshold(character, options)
    no_stun = now.stun <= knockout_threshold(options)
    no_body = now.body <= knockout_threshold(options) and not dead
    # What takes no STUN is knocked out by the loss of its BODY, and does not bleed.
    holds = (no_stun, no_body, dead) if character.sheet.takes_stun else (no_body, False, dead)
    derived = (name for name, on in zip(DERIVED_CONDITIONS, holds, strict=True) if on)
    if not no_body and STABLE in now.effects:
        character = character.with_effect(STABLE, None)
    character = character.without_condition(*DERIVED_CONDITIONS).with_condition(*derived)
    return character if character.conscious else character.at_phase_start().with_condition("prone")


def injure(context: HeroContext, character_id: str, taken: Damage) -> None:
    """Applies one roll's damage, after defenses."""
    hurt = context.tokens[character_id]
    if not hurt.sheet.takes_stun:
        taken = Damage(0, taken.body)
    if not any(taken):
        return
    if any(hurt.now.recovery):
        stun, end = hurt.now.recovery
        hurt = hurt.with_now(
            stun=hurt.now.stun - stun, end=max(0, hurt.now.end - end), recovery=(0, 0)
        )
        context.log(hurt.named, " is hurt in the same Segment, and loses the Recovery.")
    if hurt.has("stunned") and context.fight.edition.damage_prolongs_stunning:
        hurt = hurt.with_now(hurt_while_stunned_at=context.fight.moment)
    hurt = hurt.with_now(
        stun=hurt.now.stun - taken.stun,
        body=hurt.now.body - taken.body,
        damaged_at=context.fight.moment,
    )
    if taken.body and STABLE in hurt.now.effects:
        hurt = hurt.with_effect(STABLE, None)
    if taken.stun > hurt.stats.con and hurt.conscious and hurt.can_be_stunned:
        hurt = hurt.with_condition("stunned")
        if with_derived_conditions(hurt, context.fight.options).conscious:
            log.stunned(context, hurt, taken)
    change(context, hurt)


def change(context: HeroContext, after: Character) -> None:
    """Stores a changed character, and applies any knockout, waking or death that follows."""
    before = context.tokens[after.id]
    after = with_derived_conditions(after, context.fight.options)
    if after.knocked_out and not before.knocked_out:
        after = after.with_now(knocked_out_at=context.fight.moment)
    if after.helpless:
        after = after.without_condition("holding").with_now(
            covering=None, suppressing=None, set_on=None
        )
    context.put(after)
    log.new_conditions(context, before, after)
    if after.now.on and after.now.effects is not before.now.effects:
        zones_and_walls.follow_adjustments(context, before, after)
    if after.helpless:
        spoil_haymaker(context, after.id)
        spoil_delayed_use(context, after.id)


def spoil_haymaker(context: HeroContext, character_id: str) -> None:
    character = context.tokens[character_id]
    if character.now.haymaker:
        context.put(character.with_now(haymaker=None))
        context.log(character.named, "'s Haymaker is spoiled.")


def spoil_delayed_use(context: HeroContext, character_id: str) -> None:
    character = context.tokens[character_id]
    if character.now.delayed:
        context.put(character.with_now(delayed=None))
        context.log(character.named, " stops preparing a power.")


def can_recover(character: Character, options: Options) -> bool:
    if not character.sheet.takes_stun:  # an automaton still recovers END
        return character.sheet.nature == "character" and character.conscious
    stays_down = character.knocked_out and character.has("minion") and options.minions_stay_down
    return not (character.dead or stays_down) and character.now.stun >= EVERY_MINUTE


def recovered(character: Character, options: Options) -> Character:
    """Returns the character with REC added to STUN and END."""
    sheet, now = character.stats, character.now
    stun = max(now.stun, min(sheet.stun, now.stun + sheet.rec))
    end = max(now.end, min(sheet.end, now.end + sheet.rec))
    return on_waking(character.with_now(stun=stun, end=end), options)


def on_waking(character: Character, options: Options) -> Character:
    """Sets END equal to STUN, for a knocked-out character whose STUN has just come back."""
    stun = character.now.stun
    if character.knocked_out and character.sheet.takes_stun and stun > knockout_threshold(options):
        return character.with_now(end=min(character.stats.end, stun))
    return character


def take_recovery(context: HeroContext, character_id: str, action: str) -> tuple[int, int]:
    """Takes a Recovery, logs it as `action`, and returns the STUN and END gained."""
    before = context.tokens[character_id]
    after = recovered(before, context.fight.options)
    log.recovered(context, before, with_derived_conditions(after, context.fight.options), action)
    if after != before:
        change(context, after)
    return after.now.stun - before.now.stun, after.now.end - before.now.end


def after_a_turn(character: Character, options: Options, turns_out: int) -> Character:
    """Applies the free Recovery after Segment 12, and the BODY that the dying lose."""
    minute_is_up = turns_out % TURNS_IN_A_MINUTE == 0
    if can_recover(character, options) and (minute_is_up or character.now.stun >= EVERY_TURN):
        character = recovered(character, options)
    if character.has("dying") and STABLE not in character.now.effects:
        character = character.with_now(body=character.now.body - 1)
    return character
