"""Converts a sheet for a table of the other edition, and says what changed.

A 5th Edition sheet becomes a 6th Edition one. A 6th Edition sheet at a 5th Edition table keeps its
own values and prices, and only its distances change.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from hexfall_rules.engine.game import ConvertedSheet
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero import short_forms
from hexfall_rules.hero.active_effects import MOVES
from hexfall_rules.hero.conversion import powers
from hexfall_rules.hero.conversion.distances import (
    Json,
    rescale_sheet,
    text_in_metres,
    to_inches,
    to_metres,
)
from hexfall_rules.hero.editions import FIFTH, SIXTH
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.sheet import COMBAT_VALUES, Sheet

_FIFTH_EDITION_RULES = (
    "It keeps its own OCV, DCV, OMCV and DMCV, and nothing is figured from its characteristics.",
    "Killing attacks roll a STUN Multiplier of 1d6-1, and a target with no resistant defense "
    "takes all of their STUN.",
    "Added damage can at most double an attack, and Flight has a Turn Mode.",
    "Its characteristics are priced by 5th Edition, so its points will not match its file's.",
)
_SIXTH_EDITION_RULES = (
    "Killing attacks roll a STUN Multiplier of ½d6, and added damage has no cap.",
    "It is priced by 6th Edition, so its points, END costs and ranges may change.",
)
_RENAMED_MANEUVERS = {"sweep": "multiple_attack", "rapid_fire": "multiple_attack"}
MAX_TEXT_LENGTH = 2000
_LISTS_OF_WRITE_UPS = ("powers", "talents", "equipment", "disadvantages")


def convert_sheet(written: Mapping[str, Any], source: Options, target: Options) -> ConvertedSheet:
    sheet = short_forms.read_sheet(written).figured(source)
    plain: Json = msgspec.json.decode(msgspec.json.encode(sheet))
    del plain["table_edition"]
    convert = _for_sixth if target.edition is SIXTH else _for_fifth
    changes = list(convert(sheet, plain))
    return ConvertedSheet(plain, [*_moves(sheet, plain, target), *changes])


def _moves(sheet: Sheet, plain: Json, target: Options) -> Iterator[str]:
    """Yields the new moves. It names no inches, which a 6th Edition table never shows."""
    moves = [
        f"{mode.capitalize()} {target.edition.length(plain[mode])}"
        for mode in MOVES
        if sheet.value(mode)
    ]
    unit = "metres, 2 to a hex" if target.edition is SIXTH else "inches of 2m, rounded up"
    yield f"Distances become {unit}{': ' if moves else ''}{', '.join(moves)}."


def _for_fifth(_: Sheet, plain: Json) -> Iterator[str]:
    rescale_sheet(plain, to_inches)
    yield from _FIFTH_EDITION_RULES


def _for_sixth(sheet: Sheet, plain: Json) -> Iterator[str]:
    if sheet.priced_by is FIFTH:
        yield from _bought_values(sheet, plain)
    for typed, power in zip(sheet.powers, plain["powers"], strict=True):
        yield from powers.convert_power(sheet, typed, power)
    rescale_sheet(plain, to_metres)
    plain["edition"] = SIXTH.number
    plain["maneuvers"] = [_renamed(each) for each in plain["maneuvers"]]
    for row in plain["levels"]:
        row.update(scope=_renamed(row["scope"]), also=list(map(_renamed, row["also"])))
    for row in (row for key in _LISTS_OF_WRITE_UPS for row in plain[key]):
        if row.get("text"):
            row["text"] = text_in_metres(row["text"])[:MAX_TEXT_LENGTH]
    yield from _SIXTH_EDITION_RULES


def _renamed(maneuver: Any) -> Any:
    is_an_id = isinstance(maneuver, str)
    return _RENAMED_MANEUVERS.get(normalise_keyword(maneuver), maneuver) if is_an_id else maneuver


def _bought_values(sheet: Sheet, plain: Json) -> Iterator[str]:
    for which in ("ocv", "dcv", "omcv", "dmcv"):
        plain[which] = sheet.combat_value(which)[1]
    plain["com"] = Sheet().com
    plain["from_powers"].pop("com", None)
    values = ", ".join(f"{key.upper()} {plain[key]}" for key in COMBAT_VALUES)
    yield f"It buys {values}. These and its figured characteristics no longer follow the others."
    yield "COM is dropped, and Disadvantages become Complications."
    if sheet.hardened:
        plain["impenetrable"] = True
        yield "Its Hardened defenses are Impenetrable too, so that they still stop Penetrating."
