"""Gives a character in play another sheet."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfall_rules.hero.active_effects import VITALS
from hexfall_rules.hero.clock.speed import after_spd_change
from hexfall_rules.hero.combat_state import LevelAllocation
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.state import Character

TurnOff = Callable[[HeroContext, str, Power], None]


def with_sheet(
    context: HeroContext, character_id: str, sheet: Sheet, stun_is_figured: bool, turn_off: TurnOff
) -> Character:
    """Turns off the powers that the sheet lacks, and returns the character with the same damage."""
    for power in context.tokens[character_id].switched_on:
        if type(sheet.power(power.id)) is not type(power):
            turn_off(context, character_id, power)
    before = context.tokens[character_id]
    was = before.sheet
    left = {key: before.vital(key) + sheet.value(key) - was.value(key) for key in VITALS}
    character = replace(before, sheet=sheet, stun_is_figured=stun_is_figured)
    end = left["end"] - before.now.end_shortfall
    character = character.with_now(
        stun=left["stun"], body=left["body"], end=max(0, end), end_shortfall=max(0, -end)
    )
    started = {(power.id, power.kind) for power in was.powers if power.starts_on}
    starting = {p.id: "" for p in sheet.powers if p.starts_on and (p.id, p.kind) not in started}
    character = character.with_now(on=starting | character.now.on)
    if sheet.levels != was.levels:
        character = character.with_now(levels=LevelAllocation())
    return after_spd_change(context.fight, character, before.stats.spd)
