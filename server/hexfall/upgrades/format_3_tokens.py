"""Upgrades a token of version 0.2.0, and the tasks that a fight has waiting."""

from hexfall.upgrades.format_3_sheets import HERO, upgrade_sheet
from hexfall.upgrades.rebuild import Json, renamed

_VITALS = ("stun", "body", "end")
_HERO_STATE_NAMES = {
    "loomed_at": "presence_attack_at",
    "unasked_at": "abort_declined_at",
    "out_at": "knocked_out_at",
    "hurt_at": "damaged_at",
    "began_at": "phase_began_at",
    "ahead_of": "acts_before",
    "back_to": "snap_shot_cover",
    "off_guard": "surprised_at_start",
}
_PHASE_USAGE_NAMES = {
    "toll": "terrain_cost",
    "paid_ahead": "prepaid_field",
    "blocks_are_over": "block_failed",
    "corners": "turn_points",
}
_TASK_NAMES = {
    "is_due": "phase_already_spent",
    "was_out": "was_knocked_out",
    "carry": "extra_inches",
}
_OPENHERO_STATE_NAMES = {
    "lets_go": "allows_escape_of",
    "ticks_had": "ticks_this_turn",
    "busy": "tick_used",
    "travel": "displacement",
}


def upgrade_token(ruleset: str, old: Json) -> Json:
    now = old["now"]
    token = old | {"support": _support(old)}
    if ruleset != HERO:
        return token | {"now": _openhero_state(now)}
    sheet = {"edition": 5} | upgrade_sheet(old["sheet"]) | _unadjusted(old["sheet"], now)
    return token | {"sheet": sheet, "now": _hero_state(now)}


def upgrade_exactly(old: Json, sheet: Json) -> Json:
    """Upgrades the `exactly` of a scenario's token, whose `sheet` has already been read.

    A scenario has no format number, so a block that is already upgraded comes back the same. The
    two games have no old field in common.
    """
    if not isinstance(now := old.get("now"), dict):
        return old
    exactly = old | {"now": _hero_state(_openhero_state(now))}
    if values := _unadjusted(sheet | old.get("sheet", {}), now):
        exactly["sheet"] = old.get("sheet", {}) | values
    return exactly


def upgrade_task(ruleset: str, old: Json) -> Json:
    return renamed(_with_untagged_aborts(old, "attack"), _TASK_NAMES) if ruleset == HERO else old


def _openhero_state(old: Json) -> Json:
    return renamed(old, _OPENHERO_STATE_NAMES)


def _hero_state(old: Json) -> Json:
    now = _with_untagged_aborts(_with_untagged_aborts(old, "suppressing"), "covering")
    now = renamed(now, _HERO_STATE_NAMES)
    if "spent" in now:
        now["spent"] = renamed(now["spent"], _PHASE_USAGE_NAMES)
    if now.get("haymaker"):
        haymaker = _with_untagged_aborts(now["haymaker"], "attack")
        now["haymaker"] = renamed(haymaker, {"lands": "lands_at"})
    if "adjusted" in now or "flashed" in now:
        now["effects"] = _effects(now.pop("adjusted", {}), now.pop("flashed", 0))
    return now


def _effects(adjusted: Json, flashed: int) -> Json:
    if not isinstance(flashed, int):
        raise TypeError("now.flashed must be a whole number")
    blank = {"affects": None, "points": 0, "change": 0, "condition": None, "segments": None}
    effects = {name: blank | {"affects": name} | each for name, each in adjusted.items()}
    if flashed:
        effects["flash"] = blank | {"condition": "blind", "segments": flashed}
    return effects


def _unadjusted(sheet: Json, now: Json) -> Json:
    """Returns the values that a Drain or an Aid wrote over, as they were."""
    adjusted = now.get("adjusted", {}).items()
    return {name: sheet[name] - each["change"] for name, each in adjusted if name not in _VITALS}


def _support(token: Json) -> str:
    if not token["altitude"]:
        return "ground"
    if token["sheet"]["flight"]:
        return "flight"
    return "carrier" if token["now"].get("grip") or token["now"].get("held_by") else "ground"


def _with_untagged_aborts(holder: Json, key: str) -> Json:
    """An attack's aborts were tagged with the name of a class. They need no tag."""
    if not (attack := holder.get(key)) or not attack.get("aborts"):
        return holder
    aborts = [{k: v for k, v in each.items() if k != "do"} for each in attack["aborts"]]
    return holder | {key: attack | {"aborts": aborts}}
