"""Reads the modifiers of an attack that only 6th Edition has."""

import re
from typing import Any

from hexfall.importers.hdc.items import Item, first_number
from hexfall.importers.hdc.modifiers.use_modifiers import SPANS
from hexfall_rules.hero.clock.time_chart import DAY, TIME_CHART
from hexfall_rules.hero.powers.attack_power import AttackPower

MAX_INCREMENTS = 256
_SEGMENTS_IN: dict[str, int] = {
    span: segments for span, segments in TIME_CHART.items() if segments <= DAY
}
_COUNTED_SPAN = re.compile(r"(\d{1,2})(SEGMENT|TURN|MINUTE|HOUR|SECOND)S?")
_SEGMENTS_PER = {"SEGMENT": 1, "SECOND": 1, "TURN": 12, "MINUTE": 60, "HOUR": 3600}
_ALTERNATE_CVS = re.compile(r"(?:NON)?MENTAL(OM?CV)?(DM?CV)?")


def sixth_edition_modifiers(item: Item, effect: type[AttackPower]) -> dict[str, Any]:
    modifiers = _alternate_combat_values(item) | _damage_over_time(item)
    if effect.does_damage and (reduced := item.use("REDUCEDNEGATION")):
        modifiers["reduced_negation"] = reduced.levels
    return modifiers


def _alternate_combat_values(item: Item) -> dict[str, Any]:
    """Reads Alternate Combat Value, whose option ends with the CVs that the attack uses."""
    alternate = item.modifier("ACV")
    if not alternate or not (found := _ALTERNATE_CVS.fullmatch(alternate.option)):
        return {}
    item.used.add(alternate)
    chosen = zip(("attack_cv", "target_cv"), found.groups(), strict=True)
    return {key: value.lower() for key, value in chosen if value}


def _damage_over_time(item: Item) -> dict[str, Any]:
    if not (modifier := item.modifier("DAMAGEOVERTIME")):
        return {}
    parts = {each.xmlid: each for each in (*modifier.adders, *modifier.modifiers)}
    count, gap, once = map(parts.get, ("INCREMENTS", "TIMEBETWEEN", "ONEDEFENSE"))
    times = count and (first_number(count.text("OPTION_ALIAS")) or first_number(count.option))
    segments = gap and _segments(gap.option)
    if not (times and segments) or times > MAX_INCREMENTS or segments > DAY:
        return {}
    item.used.update(filter(None, (modifier, count, gap, once)))
    return {"damage_over_time": {"times": times, "segments": segments, "defenses_once": bool(once)}}


def _segments(option: str) -> int | None:
    """
    >>> [_segments(option) for option in ("SEGMENT", "4SEGMENTS", "TURN", "5MINUTES", "WEEK")]
    [1, 4, 12, 300, None]
    """
    if found := _COUNTED_SPAN.fullmatch(option):
        return int(found[1]) * _SEGMENTS_PER[found[2]]
    return _SEGMENTS_IN.get(SPANS.get(option, ""))
