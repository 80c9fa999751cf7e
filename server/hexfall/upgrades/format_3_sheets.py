"""Upgrades a HERO sheet of version 0.2.0, whose four lists of powers become one.

A roster keeps a sheet as it was written, so keys may be in any case and numbers may be text.
"""

import re
from typing import Any

import msgspec

from hexfall.upgrades.rebuild import Json

HERO = "hero5"

# Each field's type and default. A power now leaves out the fields that have their default.
_Fields = dict[str, tuple[Any, Any]]
_FLAG, _COUNT, _TEXT, _OPTIONAL = (bool, False), (int, 0), (str, ""), (int | None, None)
_ANY_POWER: _Fields = {"id": _TEXT, "name": _TEXT, "dice": _TEXT, "text": _TEXT, "end": _OPTIONAL}
_ATTACK: _Fields = {
    "vs": _TEXT,
    "ranged": _FLAG,
    "adds_str": _FLAG,
    "weapon": _FLAG,
    "effect": _TEXT,
}
_MODIFIERS: _Fields = {
    "armor_piercing": _FLAG,
    "penetrating": _FLAG,
    "double_knockback": _FLAG,
    "autofire": (int, 1),
    "no_range_modifier": _FLAG,
    "charges": _OPTIONAL,
    "activation": _OPTIONAL,
    "str_minimum": _COUNT,
}


def upgrade_sheet(old: Json) -> Json:
    """What the old sheet leaves out stays out."""
    sheet = with_plain_keys(old)
    lists = {
        "attacks": _attack,
        "force_fields": _force_field,
        "force_walls": _force_wall,
        "powers": _other_power,
    }
    if not sheet.keys().isdisjoint(lists):
        sheet["powers"] = [
            upgrade(with_plain_keys(row))
            for key, upgrade in lists.items()
            for row in sheet.pop(key, ())
        ]
    if msgspec.convert(sheet.get("hardened", False), bool, strict=False):
        for power in sheet.get("powers", ()):
            if power["kind"] == "force_field":  # the sheet's Hardened covered it, for no END
                power.update(modifiers={"hardened": True}, values={"hardened": 0.0})
    if msgspec.convert(sheet.get("ocv"), int | None, strict=False) is not None:
        sheet["edition"] = 6
    return sheet


def upgrade_exported_sheet(ruleset: str, old: Json) -> Json:
    """Changes only what is now read differently, so that an error still says where a fault is."""
    sheet = with_plain_keys(old)
    if ruleset == HERO and isinstance(rows := sheet.get("powers"), list):
        sheet["powers"] = [_with_old_end(row) if isinstance(row, dict) else row for row in rows]
    return sheet


def with_plain_keys(written: Json) -> Json:
    return {keyword(key): value for key, value in written.items()}


def keyword(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def _attack(row: Json) -> Json:
    kind = keyword(row.get("kind", "normal"))
    power = {"kind": kind} | _given(row, _ANY_POWER | _ATTACK)
    modifiers = _given(row, _MODIFIERS)
    if isinstance(area := row.get("area"), dict):
        sizes = _given(with_plain_keys(area), dict.fromkeys(("radius", "cone", "line"), _OPTIONAL))
        modifiers["area"] = {"radius": None, "cone": None, "line": None} | sizes
    elif area and keyword(area) != "null":
        modifiers["area"] = keyword(area)
    if modifiers:
        power["modifiers"] = modifiers
    if kind == "drain":  # if this were left out, the table's edition would decide
        power.setdefault("ranged", False)
    if kind in ("drain", "aid") and (affects := keyword(row.get("affects", "stun"))) != "stun":
        power["affects"] = affects
    return power


def _force_field(row: Json) -> Json:
    return {"kind": "force_field"} | _given(row, _ANY_POWER | {"rpd": _COUNT, "red": _COUNT})


def _force_wall(row: Json) -> Json:
    return {"kind": "force_wall"} | _given(row, _ANY_POWER | {"def": _COUNT})


def _other_power(row: Json) -> Json:
    return {"kind": keyword(row.get("kind", "other"))} | _given({"end": 0} | row, _ANY_POWER)


def _with_old_end(row: Json) -> Json:
    """With no `end`, these cost nothing. They would now cost END by their price."""
    plain = with_plain_keys(row)
    is_priced = keyword(str(plain.get("kind"))) in ("invisibility", "desolidification")
    return row | {"end": 0} if is_priced and "end" not in plain else row


def _given(row: Json, fields: _Fields) -> Json:
    """Returns those of the fields whose values are not their defaults."""
    given = {}
    for key, (kind, default) in fields.items():
        if row.get(key) is not None:
            value = msgspec.convert(row[key], kind, strict=False)
            given[key] = value.strip() if isinstance(value, str) else value
            if given[key] == default:
                del given[key]
    return given
