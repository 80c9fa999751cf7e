"""Lists the defenses and the lasting attacks that are in force on a token."""

from collections.abc import Iterator

from hexfall_rules.engine.views import EffectView
from hexfall_rules.hero.defenses.defense_rolls import ablative_roll
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.defense_power import ResistantDefense
from hexfall_rules.hero.powers.wording import modifiers_text
from hexfall_rules.hero.state import Character


def combat_powers_of(character: Character, edition: Edition) -> Iterator[EffectView]:
    now = character.now
    for defense in character.defenses_on:
        if isinstance(defense, ResistantDefense):
            worn = ablative_roll(character, defense)
            details = (
                f"+{defense.rpd} PD, +{defense.red} ED",
                f"on {defense.locations}" if defense.locations else "",
                modifiers_text(defense, edition),
                f"worn to {worn.number}-" if worn else "",
            )
            # A defense that gives a condition already has that condition's badge.
            is_usual = bool(defense.starts_on or defense.condition) and not worn
            yield EffectView(defense.title, ", ".join(filter(None, details)), is_usual=is_usual)
    for power in character.switched_on:
        if power.modifiers.damage_shield:
            yield EffectView(power.title, f"a Damage Shield of {power.dice}")
        elif power.id in now.continuing:
            yield EffectView(power.title, "hits again each Phase")
    for each in now.afflictions:
        left = f"{each.over_time.times - each.done} more of {each.dice}"
        yield EffectView("Damage Over Time", f"{left}, {each.over_time.segments} Segments apart")
    for trigger in filter(None, map(character.sheet.power, now.triggers)):
        yield EffectView(trigger.title, "set as a Trigger")
