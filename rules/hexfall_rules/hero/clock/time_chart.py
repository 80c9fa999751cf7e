"""The steps of the Time Chart, and how long each is."""

from typing import Literal, get_args

LongSpan = Literal[
    "turn", "1_minute", "5_minutes", "20_minutes", "1_hour", "6_hours", "day", "week", "month",
    "season", "year", "5_years", "25_years", "century",
]  # fmt: skip
"""A Turn, or a longer step."""
Span = Literal["segment", "phase", LongSpan]

TURN, MINUTE, HOUR, DAY = 12, 60, 3600, 86_400
MONTH, YEAR = 30 * DAY, 360 * DAY

# In Segments. A Phase is taken at SPD 4.
TIME_CHART: dict[Span, int] = {
    "segment": 1, "phase": 3, "turn": TURN, "1_minute": MINUTE, "5_minutes": 5 * MINUTE,
    "20_minutes": 20 * MINUTE, "1_hour": HOUR, "6_hours": 6 * HOUR, "day": DAY, "week": 7 * DAY,
    "month": MONTH, "season": 3 * MONTH, "year": YEAR, "5_years": 5 * YEAR, "25_years": 25 * YEAR,
    "century": 100 * YEAR,
}  # fmt: skip


def span_text(span: Span) -> str:
    return span.replace("_", " ") if span[0].isdigit() else f"a {span}"


def steps_past_a_turn(span: LongSpan) -> int:
    return get_args(LongSpan).index(span)


def turns_in(span: LongSpan) -> int:
    return TIME_CHART[span] // TURN
