"""Side Effects: what using a power, or failing its roll, does to its owner."""

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import adjustments, damage, health, log
from hexfall_rules.hero.active_effects import ActiveEffect, Adjustable
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import parse
from hexfall_rules.hero.powers.adjustment import value_title
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.state import Character

_MARKER = "marker side effect"
_UNEXPLAINED = " suffers a side effect."


def after_a_failure(context: HeroContext, character_id: str, power: Power) -> None:
    if not power.modifiers.side_effect_always:
        _suffer(context, character_id, power)


def after_a_use(context: HeroContext, character_id: str, power: Power) -> None:
    """A power that stays on has its penalties while it is on, and so leaves no marker."""
    modifiers = power.modifiers
    if modifiers.side_effect_always:
        _suffer(context, character_id, power)
    if modifiers.dcv_penalty and power.is_instant and context.fight.clock:
        marker = ActiveEffect(
            name="Side effect", changes={"dcv": -modifiers.dcv_penalty}, ends_at_phase=True
        )
        context.put(context.tokens[character_id].with_effect(_MARKER, marker))


def _suffer(context: HeroContext, character_id: str, power: Power) -> None:
    character, modifiers = context.tokens[character_id], power.modifiers
    if modifiers.side_effect_text:
        text = f" suffers a side effect, which the GM applies: {modifiers.side_effect_text}."
        name = character.named
        context.log(name, Secret((name,), text, _UNEXPLAINED), tone="condition")
    if not modifiers.side_effect:
        return
    rolled = damage.roll(context, "side_effect", parse(modifiers.side_effect))
    if modifiers.side_effect_drains:
        _drain(context, character, modifiers.side_effect_drains, rolled)
        return
    taken = rolled.damage if character.stats.takes_stun else rolled.damage._replace(stun=0)
    _log(context, character, f"takes {taken}", rolled)
    health.injure(context, character_id, taken)


def _drain(
    context: HeroContext, character: Character, value: Adjustable, rolled: damage.DamageRoll
) -> None:
    points, edition = rolled.damage.stun, context.fight.edition
    _log(context, character, f"loses {points} Character Points of {value_title(value)}", rolled)
    health.change(context, adjustments.adjust(character, ActiveEffect(value), -points, edition))


def _log(context: HeroContext, character: Character, loss: str, rolled: damage.DamageRoll) -> None:
    name = character.named
    outcome = Secret((name,), f" {loss} from a side effect.", _UNEXPLAINED)
    context.log(name, outcome, tone="hit", why=log.dice(rolled, (name,)))
