"""Builds the buttons for holding somebody by Telekinesis, or by a mental power."""

from collections.abc import Iterator

from hexfall_rules.board.hexes import within
from hexfall_rules.engine.view_helpers import MAX_SHADED_HEXES, command_to_json, percent
from hexfall_rules.engine.views import ActionOption, Choice, Field, Pick
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.attacks import automatic, grabs, odds, telekinetic_holds
from hexfall_rules.hero.clock.phase import require_time, require_turn
from hexfall_rules.hero.commands import Attack, MoveHeld, Release, UsePower
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.mental import holds, level_odds, unseen_minds
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage.endurance import power_cost
from hexfall_rules.hero.views.buttons import MODIFIER, button
from hexfall_rules.hero.views.power_use_views import cost_text


def buttons(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    for power in character.stats.attacks:
        if isinstance(power, MentalPower):
            yield from _mental(context, character, power)
        elif power.own_strength is not None and power.id in character.now.on:
            yield from _telekinetic(context, character, power)

    yield from _on_unseen_minds(context, character)


def _on_unseen_minds(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    """Yields a button for each Mind Scan, and while one is on for each other mental power."""
    mental = list(filter(unseen_minds.can_reach, character.stats.aimed_attacks))
    is_scanning = any(not each.needs_sight and each.id in character.now.on for each in mental)
    for power in (each for each in mental if is_scanning or not each.needs_sight):
        attack = Attack(character.id, character.id, power.id, mind="")
        fields = [] if power.needs_sight else [Field("mind", "Name, if known", "")]
        if isinstance(power, MentalPower):
            fields.append(Field("level", "Level", 0, _levels(context, attack, power)))
            fields += [Field("text", power.text_label, "")] if power.text_label else []
        yield ActionOption(
            f"{power.title} on {'the scanned' if power.needs_sight else 'an unseen'} mind",
            command_to_json(attack),
            f"{power.dice} · {cost_text(context, character, power)}",
            why_not=context.refusal_reason(require_time, character, 1, "An attack"),
            menu="Powers",
            fields=(*fields, MODIFIER),
        )


def _levels(context: HeroContext, attack: Attack, power: MentalPower) -> tuple[Choice, ...]:
    """Returns each level, with the chance that a hit reaches it against an ordinary mind."""
    prepared, ego = automatic.prepare(context, attack), level_odds.SAMPLE_EGOS[0]
    found = level_odds.against_ego(context, prepared, power, ego) if odds.has_odds(prepared) else {}
    return tuple(
        Choice(n, f"+{n}" + (f" ({percent(found[n])} at EGO {ego})" if found else "") + f"  {text}")
        for n, text in power.effect_levels.items()
    )


def _mental(
    context: HeroContext, attacker: Character, power: MentalPower
) -> Iterator[ActionOption]:
    if not holds.made_by(context.fight, attacker.id, power.id):
        return
    if power.id not in attacker.now.on:
        cost = power_cost(attacker.sheet, power, context.fight.options)
        label, detail = f"Keep up {power.title}", f"{cost} END a Phase · no Breakout bonus"
        use = UsePower(attacker.id, power.id)
        yield button(context, label, powers.use_power, use, detail, menu="Powers")
    if not power.must_stay_on:
        label, release = f"Release {power.title}", Release(attacker.id, power.id)
        yield button(context, label, grabs.release, release, "no time", menu="Powers")


def _telekinetic(
    context: HeroContext, holder: Character, power: AttackPower
) -> Iterator[ActionOption]:
    if not (held := context.fight.held_by(holder.id, power.id)):
        return
    hexes = telekinetic_holds.inches_left(context, holder, held)
    near = within(held.at, min(hexes, MAX_SHADED_HEXES))
    among = tuple(cell for cell in near if cell in context.board)
    why_not = context.refusal_reason(require_turn, holder)
    yield ActionOption(
        f"Move {held.name}",
        command_to_json(MoveHeld(holder.id, power.id)),
        f"up to {context.fight.edition.distance(hexes)} · no time",
        why_not=why_not or (None if hexes else "They have been moved all the way this Phase."),
        fields=(Field("altitude", "Height", round(held.altitude), least=0, is_distance=True),),
        picks=(Pick("to", f"Click where {held.name} should be held.", "hex", among=among),),
    )
    yield button(context, f"Let go of {held.name}", grabs.release, Release(holder.id, power.id))
