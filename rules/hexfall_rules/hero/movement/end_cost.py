"""The END of movement, some of which may have been bought to cost less or more."""

from collections import Counter
from collections.abc import Mapping

from hexfall_rules.hero.commands import Mode
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.modifiers import EndCost
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.usage.endurance import end_cost

_REDUCED = {"zero": 0.0, "half": 0.5}


def _multiple(end: EndCost) -> float:
    return _REDUCED[end] if isinstance(end, str) else end


def _lengths_by_multiple(sheet: Sheet, mode: Mode) -> list[tuple[float, int]]:
    """Returns a move's length at each multiple of the usual END, the cheapest first."""
    parts = [(_multiple(each.end), each.inches) for each in sheet.move_end if each.mode == mode]
    plain = max(0, sheet.value(mode) - sum(length for _, length in parts))
    return sorted([*parts, (1, plain)])


def end_for_moves(sheet: Sheet, moved: Mapping[Mode, int], options: Options) -> int:
    """Returns the END for so many hexes of each move. The cheapest part is used first."""
    by_multiple = Counter[float]()
    for mode, hexes in moved.items():
        left = hexes * options.edition.units_per_hex
        for multiple, length in _lengths_by_multiple(sheet, mode):
            by_multiple[multiple] += min(left, length)
            left = max(0, left - length)
    total = 0
    for multiple, length in by_multiple.items():
        end = end_cost(options.edition.points_per_unit_moved * length, options)
        total += (
            end_cost(end, options, per=2) if multiple == _REDUCED["half"] else int(end * multiple)
        )
    return total
