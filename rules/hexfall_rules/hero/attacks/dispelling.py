"""What a successful Dispel does to each kind of power."""

from msgspec.structs import replace

from hexfall_rules.hero import health
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.active_effects import ActiveEffect, Markable, marker_key
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.mental import holds
from hexfall_rules.hero.powers.adjustment import BOUGHT_MOVES
from hexfall_rules.hero.powers.effects.characteristic import Characteristic
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.state import Character


def moves_as_powers(character: Character) -> list[Power]:
    """Returns the sheet's own Flight and Teleportation, each as the power that would give it."""
    sheet = character.sheet
    found: list[Power] = []
    for mode in BOUGHT_MOVES:
        if levels := sheet.priced_by.from_sheet(
            min(sheet.value(mode), character.stats.value(mode))
        ):
            found.append(
                Characteristic(id=f"own {mode}", name=mode.title(), affects=mode, levels=levels)
            )
    return found


def dispel(context: HeroContext, owner_id: str, power: Power) -> None:
    """Ends whatever a power is doing. One that has no switch is lost until its owner's Phase."""
    owner = context.tokens[owner_id]
    if power.id in owner.now.on:
        powers.turn_off(context, owner_id, power)
    if power.is_instant:
        _end_what_is_waiting(context, owner_id, power)
    marker = ActiveEffect(name=f"{power.title} dispelled", changes={}, dispelled=power.id)
    if isinstance(power, Characteristic) and not owner.sheet.power(power.id):
        lost: dict[Markable, int] = {power.affects: -owner.sheet.value(power.affects)}
        _mark(context, owner_id, replace(marker, changes=lost))
    elif power.is_instant and context.fight.clock:
        _mark(context, owner_id, marker)


def _mark(context: HeroContext, owner_id: str, marker: ActiveEffect) -> None:
    marker = replace(marker, ends_at_phase=True, segments=None if context.fight.clock else 1)
    context.put(context.tokens[owner_id].with_effect(marker_key(marker.name), marker))


def _end_what_is_waiting(context: HeroContext, owner_id: str, power: Power) -> None:
    now = context.tokens[owner_id].now
    if now.haymaker and now.haymaker.attack.power == power.id:
        health.spoil_haymaker(context, owner_id)
    if now.delayed and now.delayed.command.power == power.id:
        health.spoil_delayed_use(context, owner_id)
    triggers = {key: attack for key, attack in now.triggers.items() if key != power.id}
    context.put(context.tokens[owner_id].with_now(triggers=triggers))
    for target_id, hold in holds.made_by(context.fight, owner_id, power.id):
        holds.end(context, target_id, hold)
