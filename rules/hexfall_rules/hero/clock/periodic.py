"""What powers do as Turns pass: Regeneration restores BODY, and adjustments fade."""

from hexfall_rules.hero import adjustments, health
from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.clock.time_chart import turns_in
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.effects.regeneration import Regeneration
from hexfall_rules.hero.state import Character


def after_a_turn(character: Character, options: Options, turns_out: int) -> Character:
    """Applies all that follows Segment 12. Regeneration comes before the dying lose BODY."""
    character = health.after_a_turn(_regenerated(character, options, 1), options, turns_out)
    return adjustments.faded(character, options.edition)


def after_turns(character: Character, options: Options, turns: int) -> Character:
    """Plays many Turns, and skips those in which nothing would change."""
    done = unchanged = 0
    while done < turns:
        done, before = done + 1, character
        character = health.with_derived_conditions(after_a_turn(before, options, done), options)
        unchanged = unchanged + 1 if _measures(character) == _measures(before) else 0
        if unchanged == health.TURNS_IN_A_MINUTE:
            quiet = min([turns - done, *(wait - 1 for wait in _waits(character))])
            character = _regenerated(character, options, quiet)
            character = adjustments.faded(character, options.edition, quiet)
            done, unchanged = done + quiet, 0
    return character


def _measures(character: Character) -> tuple[int, ...]:
    now, fading = character.now, adjustments.fading(character).values()
    return now.stun, now.body, now.end, *(each.points for each in fading)


def _waits(character: Character) -> list[int]:
    """Returns the Turns until each adjustment next fades, and each Regeneration next works."""
    waits = [turns_in(each.per) - each.turns for each in adjustments.fading(character).values()]
    if _can_regenerate(character):
        powers = _regenerations(character).items()
        waits += (max(1, turns_in(p.per) - character.effect(key).turns) for key, p in powers)
    return waits


def _regenerations(character: Character) -> dict[str, Regeneration]:
    """Returns those that are on, by the key of the effect that counts their Turns."""
    on = character.powers_on
    return {f"regeneration {p.id}": p for p in on if isinstance(p, Regeneration) and p.levels}


def _can_regenerate(character: Character) -> bool:
    return not character.dead and character.now.body < character.stats.body


def _regenerated(character: Character, options: Options, turns: int) -> Character:
    for key, power in _regenerations(character).items():
        times, spare = divmod(character.effect(key).turns + turns, turns_in(power.per))
        if times and _can_regenerate(character):
            body = min(character.stats.body, character.now.body + times * power.levels)
            character = health.with_derived_conditions(character.with_now(body=body), options)
        is_waiting = spare and _can_regenerate(character)
        character = character.with_effect(key, ActiveEffect(turns=spare) if is_waiting else None)
    return character
