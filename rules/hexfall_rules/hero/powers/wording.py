"""A power's modifiers in words, for its button, its aim card and the log."""

from typing import Any

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.modifiers import MODIFIERS, AreaSize


def modifiers_text(power: Power, edition: Edition) -> str:
    """Returns every modifier of a power, with or without a rule."""
    ruled = (
        _distance_in_words(key, amount, edition) or _in_words(key, amount)
        for key, amount in power.modifiers.bought.items()
    )
    judged = (f"{each.name} (the GM judges)" for each in power.modifiers.other)
    return ", ".join((*ruled, *judged))


def _distance_in_words(key: str, amount: Any, edition: Edition) -> str:
    """Returns a modifier whose amount is a distance, or an empty string for any other."""
    if isinstance(amount, AreaSize):
        shape = f"{amount.shape} explosion" if amount.explosion else amount.shape
        return f"{MODIFIERS[key].title}: {edition.length(amount.size)} {shape}"
    if MODIFIERS[key].in_hexes:
        return f"{MODIFIERS[key].title} {edition.distance(amount)}"
    return f"{MODIFIERS[key].title} {edition.length(amount)}" if key == "range" else ""


def _in_words(key: str, amount: Any) -> str:
    """
    >>> _in_words("beam", True), _in_words("charges", 4), _in_words("lasts", "5_minutes")
    ('Beam', 'Charges 4', 'Lasts: 5 minutes')
    """
    title = MODIFIERS[key].title
    if amount is True:
        return title
    if isinstance(amount, int):
        return f"{title} {'×' if key == 'end' else ''}{amount}"
    if isinstance(amount, tuple):
        return f"{title}: {' '.join(map(str, amount))}"
    return f"{title}: {str(amount).replace('_', ' ')}"


def condition_text(power: Power) -> str:
    """Returns the conditions on a power that only the GM can judge."""
    speech = "able to speak and be heard" if power.modifiers.incantations else ""
    return "; ".join(filter(None, (power.modifiers.only, speech)))
