"""The END of movement."""

from collections.abc import Mapping

from hexfall_rules.hero.commands import Mode
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage.bought_end import Bill, bill_for
from hexfall_rules.hero.usage.endurance import end_cost


def end_for_moves(character: Character, moved: Mapping[Mode, int], options: Options) -> Bill:
    """Returns the END for so many hexes of each move."""
    edition = options.edition
    lengths: dict[str, int] = {mode: n * edition.units_per_hex for mode, n in moved.items()}
    return bill_for(
        character, lengths, lambda n: end_cost(edition.points_per_unit_moved * n, options), options
    )
