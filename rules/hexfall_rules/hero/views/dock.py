"""Says which power or maneuver each button uses, and which of them start out in the dock."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexfall_rules.engine import guesses
from hexfall_rules.engine.views import ActionOption
from hexfall_rules.hero.sheet import Sheet

MAIN_POWERS, MAIN_MANEUVERS = 3, 3


def power_key(power_id: str) -> str:
    return f"power:{power_id}"


def maneuver_key(maneuver_id: str) -> str:
    return f"maneuver:{maneuver_id}"


def with_keys(sheet: Sheet, offers: Sequence[ActionOption]) -> tuple[ActionOption, ...]:
    """Returns the buttons with their `key` and `is_main` set."""
    known = {
        *(power_key(power.id) for power in sheet.powers),
        *(maneuver_key(row.id) for row in sheet.known_maneuvers.values()),
    }
    keys = [next((key for key in _keys_for(offer) if key in known), "") for offer in offers]
    in_view = {key for key, offer in zip(keys, offers, strict=True) if not offer.menu}
    main = _main_keys(sheet, set(keys) - in_view)
    return tuple(
        replace(offer, key=key, is_main=key in main and keys.index(key) == index) if key else offer
        for index, (key, offer) in enumerate(zip(keys, offers, strict=True))
    )


def _keys_for(offer: ActionOption) -> Iterable[str]:
    command = offer.command
    if offer.menu == guesses.MENU or command["do"] == "check":
        return ()
    if (maneuver := command.get("maneuver") or "strike") != "strike":
        return (maneuver_key(maneuver),)
    if used := command.get("with"):
        return power_key(used), maneuver_key(used)
    return (maneuver_key("strike"),) if command["do"] == "attack" else ()


def _main_keys(sheet: Sheet, in_menus: set[str]) -> set[str]:
    """Returns the keys of the largest powers that are not simply left on, and the hardest blows."""
    powers = [
        power for power in sheet.powers if power_key(power.id) in in_menus and not power.starts_on
    ]
    if len(powers) > MAIN_POWERS:
        powers.sort(key=lambda power: -power.price(sheet.priced_by).active)
    rows = sorted(sheet.known_maneuvers.values(), key=lambda row: (not row.rule.is_attack, -row.dc))
    martial = [
        maneuver_key(row.id) for row in rows if row.martial and maneuver_key(row.id) in in_menus
    ]
    return {*(power_key(power.id) for power in powers[:MAIN_POWERS]), *martial[:MAIN_MANEUVERS]}
