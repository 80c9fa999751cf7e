"""The Time Chart."""

from hexfall_rules.hero.commands import Span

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
