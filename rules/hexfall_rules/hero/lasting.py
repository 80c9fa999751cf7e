"""Keeps what is stored on characters in step with the powers that are on, and the markers."""

from msgspec.structs import replace

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import adjustments, health, size
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.active_effects import VITALS
from hexfall_rules.hero.clock.speed import notice_spd_change
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.adjustment import subject_of
from hexfall_rules.hero.state import Character


def settle(context: HeroContext) -> None:
    """Applies what follows from powers going on or off, whatever switched them."""
    for key, character in context.tokens.items():
        now = character.now
        if now.effects:
            _end_unsustained(context, key)
            _switch_off_drained(context, key)
        if character.is_affected or now.added_values or now.height_doublings or now.added_spd:
            character = context.tokens[key]
            if (after := with_added_values(character)) is not character:
                health.change(context, after)
            if character.change("height") or now.height_doublings:
                size.fit_token(context, context.tokens[key])
            notice_spd_change(context, context.tokens[key])


def with_added_values(character: Character) -> Character:
    """Moves STUN, BODY and END by as much as their maximums have moved, so damage stays."""
    stats, sheet, before = character.stats, character.sheet, character.now.added_values
    if stats is sheet and not before:
        return character
    added = {key: n for key in VITALS if (n := stats.value(key) - sheet.value(key))}
    if added == before:
        return character
    for key in VITALS:
        value = character.vital(key) + added.get(key, 0) - before.get(key, 0)
        character = character.with_vital(key, value)
    return character.with_now(added_values=added)


def _end_unsustained(context: HeroContext, character_id: str) -> None:
    for key, effect in context.tokens[character_id].now.effects.items():
        if not effect.is_sustained:
            continue
        owner, character = context.tokens.get(effect.by or ""), context.tokens[character_id]
        if not owner or effect.source not in owner.now.on:
            ended = replace(character.effect(key), points=0)
            after = adjustments.with_points(character, key, ended, context.fight.edition)
            kind = "Succor" if effect.points > 0 else "Suppress"
            words = f"The {kind} of {character.name}'s {subject_of(effect, character)} ends."
            context.log(Secret((character.named,), words), tone="condition")
            health.change(context, health.on_waking(after, context.fight.options))


def _switch_off_drained(context: HeroContext, character_id: str) -> None:
    """Switches off each power that has lost all of its points. A persistent one only rests."""
    character = context.tokens[character_id]
    for power in character.switched_on:
        if character.is_drained_of(power) and not power.is_persistent:
            powers.turn_off(context, character_id, power)
