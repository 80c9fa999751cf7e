"""How a side pictures a foe whose sheet is secret: as they look, and otherwise as its own equal."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import mean

from msgspec.structs import replace

from hexfall_rules.engine.autopilot.identity import ByIdentity, sheets_key
from hexfall_rules.engine.autopilot.tactics import apparent_health
from hexfall_rules.hero.combat_state import PhaseUsage
from hexfall_rules.hero.powers.attack_power import POINTS_PER_DC
from hexfall_rules.hero.powers.defense_power import DefensePower
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.views.token_views import health_left

VALUES = ("str", "dex", "con", "body", "ego", "spd", "stun", "end", "ocv", "dcv", "omcv", "dmcv")
SPECIAL_DEFENSES = ("mental", "power", "flash")
# A foe's defenses are taken to be at most this many for each DC of the side's attacks.
DEFENSE_PER_DC = 2.75

Sheets = ByIdentity[tuple[ByIdentity[Sheet], ...]]


def best_classes(sheet: Sheet) -> float:
    """Returns the Damage Classes of a sheet's largest attack."""
    powers = (each for each in sheet.aimed_attacks if each.does_damage)
    points = (each.damage_points + sheet.strength * each.adds_str for each in powers)
    return max((sheet.strength, *points)) / POINTS_PER_DC


def sheets_of(side: Sequence[Character]) -> Sheets:
    return sheets_key(tuple(ByIdentity(each.sheet) for each in side))


@lru_cache(maxsize=64)
def _equal_of(side: Sheets, seen: ByIdentity[Sheet]) -> Sheet:
    sheet, sheets = seen.value, [each.value for each in side.value]
    for name in VALUES:
        if values := [value for each in sheets if (value := each.value(name)) is not None]:
            sheet = sheet.with_value(name, round(mean(values)))
    # A mentalist's EGO says little of anybody else's.
    sheet = sheet.with_value("ego", (sheet.ego + seen.value.ego) // 2)
    most = DEFENSE_PER_DC * mean(map(best_classes, sheets))
    worn = mean((_bought(each, "pd") + _bought(each, "ed")) / 2 for each in sheets)
    total = round(min(most, worn + mean((each.pd + each.ed) / 2 for each in sheets)))
    resistant = min(total, round(worn + mean((each.rpd + each.red) / 2 for each in sheets)))
    special = {
        vs: round(
            min(most / 2, mean(each.special_defense(vs) + _bought(each, vs) for each in sheets))
        )
        for vs in SPECIAL_DEFENSES
    }
    return replace(
        sheet, pd=total, ed=total, rpd=resistant, red=resistant, special_defenses=special
    )


def _bought(sheet: Sheet, vs: str) -> int:
    return sum(each.points_against(vs) for each in sheet.powers if isinstance(each, DefensePower))


@lru_cache(maxsize=256)
def _stand_in(side: Sheets, real: ByIdentity[Character]) -> Character:
    character, seen = real.value, real.value.without_secrets
    sheet = _equal_of(side, ByIdentity(seen.sheet))
    left = apparent_health(character, health_left(character))
    now = replace(seen.now, stun=round(sheet.stun * left), body=sheet.body, end=sheet.end)
    # Anyone can see whether they moved or acted in their last Phase.
    spent = PhaseUsage(
        min(1, character.now.spent.halves), dict.fromkeys(character.now.spent.moved, 1)
    )
    return replace(seen, sheet=sheet, now=replace(now, spent=spent))


def stand_in(side: Sheets, character: Character) -> Character:
    return _stand_in(side, ByIdentity(character))
