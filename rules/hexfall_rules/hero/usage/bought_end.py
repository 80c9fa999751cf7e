"""The END of STR and of moves, parts of which may cost less or more, or draw on a reserve."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.cost import end_for_points
from hexfall_rules.hero.powers.effects.characteristic import Characteristic
from hexfall_rules.hero.powers.modifiers import EndCost
from hexfall_rules.hero.state import Character

OWN = ""
Bill = dict[str, int]
"""The END that is due from each END Reserve, by its id, and from the character as `OWN`."""
_REDUCED = {"zero": 0.0, "half": 0.5}


class Part(NamedTuple):
    """So much of a value, in the sheet's unit, and how it is paid for."""

    amount: int
    end: EndCost | None = None
    reserve: str = OWN

    @property
    def multiple(self) -> float:
        return _REDUCED[self.end] if isinstance(self.end, str) else self.end or 1


def special_parts(character: Character, value: str) -> Iterator[Part]:
    """Yields the parts of STR or of a move that are not paid for in the usual way."""
    yield from (Part(row.inches, row.end) for row in character.sheet.move_end if row.mode == value)
    for power in character.powers_on:
        if not (isinstance(power, Characteristic) and power.affects == value):
            continue
        if power.end_of_use or power.reserve:
            amount = power.changes(character.sheet.priced_by)[power.affects]
            yield Part(amount, power.end_of_use, power.reserve)


def bill_for(
    character: Character, used: Mapping[str, int], cost: Callable[[int], int], options: Options
) -> Bill:
    """Returns the END for using so much of each value, whose usual END is `cost`.

    The cheapest part is used first, and the character's own END before a reserve's.
    """
    amounts = Counter[tuple[float, str]]()
    for value, left in used.items():
        parts = list(special_parts(character, value))
        plain = Part(max(0, character.stats.value(value) - sum(each.amount for each in parts)))
        for part in sorted((*parts, plain), key=lambda each: (each.multiple, each.reserve)):
            amounts[part.multiple, part.reserve] += min(left, part.amount)
            left = max(0, left - part.amount)
    bill = {OWN: 0}
    for (multiple, source), amount in amounts.items():
        if multiple == _REDUCED["half"]:
            end = end_for_points(cost(amount), options.end_rounding == "up", per=2)
        else:
            end = int(cost(amount) * multiple)
        bill[source] = bill.get(source, 0) + end
    return bill
