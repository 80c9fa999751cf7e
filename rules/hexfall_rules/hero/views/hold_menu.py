"""Builds the buttons for holding somebody by Telekinesis, or by a mental power."""

from collections.abc import Iterator

from hexfall_rules.board.hexes import within
from hexfall_rules.engine.view_helpers import MAX_SHADED_HEXES, command_to_json
from hexfall_rules.engine.views import ActionOption, Field, Pick
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.attacks import grabs, telekinetic_holds
from hexfall_rules.hero.clock.phase import require_turn
from hexfall_rules.hero.commands import MoveHeld, Release, UsePower
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.mental import holds
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage.endurance import power_cost
from hexfall_rules.hero.views.buttons import button


def buttons(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    for power in character.sheet.attacks:
        if isinstance(power, MentalPower):
            yield from _mental(context, character, power)
        elif power.own_strength is not None and power.id in character.now.on:
            yield from _telekinetic(context, character, power)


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
    inches = telekinetic_holds.inches_left(context, holder, held)
    near = within(held.at, min(inches, MAX_SHADED_HEXES))
    among = tuple(cell for cell in near if cell in context.board)
    why_not = context.refusal_reason(require_turn, holder)
    yield ActionOption(
        f"Move {held.name}",
        command_to_json(MoveHeld(holder.id, power.id)),
        f"up to {context.fight.edition.distance(inches)} · no time",
        why_not=why_not or (None if inches else "They have been moved all the way this Phase."),
        fields=(Field("altitude", "Height", round(held.altitude), least=0, is_distance=True),),
        picks=(Pick("to", f"Click where {held.name} should be held.", "hex", among=among),),
    )
    yield button(context, f"Let go of {held.name}", grabs.release, Release(holder.id, power.id))
