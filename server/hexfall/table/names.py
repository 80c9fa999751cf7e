"""Players' names. No two at a table may look alike, and none may look like the GM's."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from hexfall_rules.engine.events import Refusal

RESERVED = ("GM", "The GM", "Spectators")
MAX_STEM = 90
# Emoji and some scripts need these, so they are kept, though never compared.
_JOINERS = "\u200c\u200d"
# Letters, marks and symbols that draw nothing.
_BLANKS = ("HANGUL FILLER", "SEONG FILLER", "PATTERN BLANK", "VARIATION SELECTOR", "JOINER")


def accepted(name: str, taken: Iterable[str]) -> str:
    """Returns the name as a new player's seat stores it, or raises a `Refusal`."""
    name = _tidied(name)
    if not _visible(name):
        raise Refusal("A name needs at least one visible character.")
    if _is_reserved(name):
        raise Refusal(f'A player cannot be called "{name}". Choose another name.')
    forms = _forms(name)
    for other in taken:
        if forms & _forms(other):
            raise Refusal(
                f'Somebody here is already called "{other}". Choose another name. '
                "If that is you, ask the GM for your link."
            )
    return name


def distinct(names: dict[str, str]) -> dict[str, str]:
    """Returns the stored names by seat, with a number added to each that `accepted`
    would refuse.
    """
    stored = {form for name in names.values() for form in _forms(name)}
    used: set[tuple[int, str]] = set()
    renamed = {}
    for seat, name in names.items():
        if not _visible(name) or _is_reserved(name) or _forms(name) & used:
            stem = _tidied(name)[:MAX_STEM] if _visible(name) else "Player"
            numbered = (f"{stem}-{number}" for number in count(2))
            name = next(each for each in numbered if not _forms(each) & (stored | used))
        used |= _forms(name)
        renamed[seat] = name
    return renamed


def _tidied(name: str) -> str:
    """Returns the name with single spaces, and no control characters such as those that reverse
    text.
    """
    kept = (
        char
        for char in name
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf")
    )
    return " ".join("".join(kept).split())


def _visible(name: str) -> str:
    return "".join(
        char
        for char in unicodedata.normalize("NFKD", _tidied(name))
        if not char.isspace() and not any(part in unicodedata.name(char, "") for part in _BLANKS)
    )


def _is_reserved(name: str) -> bool:
    """Punctuation does not count here, so "[G.M.]" is reserved too."""
    forms = _forms("".join(filter(str.isalnum, _visible(name))))
    return any(forms & _forms(each) for each in RESERVED)


def _forms(name: str) -> set[tuple[int, str]]:
    """Two names look alike if they share one of these.

    There are several because look-alikes depend on case: "Ian" is like "lan", but not "Lan".
    """
    name = _visible(name)
    latin = _as_latin(name)
    same_shapes = latin.translate(str.maketrans("I1|0", "lllO"))
    return set(enumerate((_as_latin(name.casefold()), latin.casefold(), same_shapes)))


def _as_latin(text: str) -> str:
    """Replaces each letter of another script with the ASCII letter that it resembles."""
    return "".join(char if char.isascii() else _ascii_twin(char) for char in text)


def _ascii_twin(char: str) -> str:
    # Imported here because it loads a large table, which a name in ASCII does not need.
    from confusable_homoglyphs.confusables import is_confusable

    twins = chain.from_iterable(found["homoglyphs"] for found in is_confusable(char) or ())
    return next((twin["c"] for twin in twins if twin["c"].isascii()), char)
