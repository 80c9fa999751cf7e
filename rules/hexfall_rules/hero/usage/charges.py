"""Charges: what a power has left, changing a clip, and getting them back."""

from hexfall_rules.hero.clock.time_chart import TIME_CHART
from hexfall_rules.hero.powers.framework import Framework
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.state import Character

Stock = Power | Framework
"""What has charges of its own. A framework's are shared by its slots."""


def stocks(sheet: Sheet) -> list[Stock]:
    owners = (power for power in sheet.powers if stock_of(sheet, power) is power)
    return [*owners, *(each for each in sheet.frameworks if each.modifiers.charges is not None)]


def stock_of(sheet: Sheet, power: Power) -> Stock | None:
    """Returns whose charges a power uses: its framework's, unless it has a different number."""
    if (count := power.modifiers.charges) is None:
        return None
    sharing = (f for f in sheet.frameworks if f.modifiers.charges == count and power.id in f.slots)
    return next(sharing, power)


def loaded(character: Character, stock: Stock) -> int:
    """Returns the charges left in the loaded clip."""
    return max(0, (stock.modifiers.charges or 0) - character.now.charges_used.get(stock.id, 0))


def spare_clips(character: Character, stock: Stock) -> int:
    return max(0, stock.modifiers.clips - 1 - character.now.clips_used.get(stock.id, 0))


def charges_left(character: Character, power: Power) -> int | None:
    """Returns the uses that a power has left, or None if it has no charges."""
    stock = stock_of(character.sheet, power)
    return loaded(character, stock) if stock else None


def spent(character: Character, power: Power, count: int) -> Character:
    if not (stock := stock_of(character.sheet, power)):
        return character
    used = character.now.charges_used
    return character.with_now(charges_used=used | {stock.id: used.get(stock.id, 0) + count})


def continuing(character: Character, power: Power) -> Character:
    """Returns the character with a continuing charge of the power begun, if it has those."""
    if not (lasts := power.modifiers.lasts):
        return character
    return character.with_now(charge_time=character.now.charge_time | {power.id: TIME_CHART[lasts]})


def reloaded(character: Character, stock: Stock) -> Character:
    """Returns the character with the next clip in. What was left in the old one is lost."""
    now = character.now
    return character.with_now(
        charges_used={key: n for key, n in now.charges_used.items() if key != stock.id},
        clips_used=now.clips_used | {stock.id: now.clips_used.get(stock.id, 0) + 1},
    )


def refilled(character: Character, stock_ids: set[str]) -> Character:
    now = character.now
    return character.with_now(
        charges_used={key: n for key, n in now.charges_used.items() if key not in stock_ids},
        clips_used={key: n for key, n in now.clips_used.items() if key not in stock_ids},
    )


def after_combat(character: Character) -> Character:
    """Returns the character with their recoverable charges back."""
    recoverable = {each.id for each in stocks(character.sheet) if each.modifiers.recoverable}
    return refilled(character, recoverable)
