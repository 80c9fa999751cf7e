"""Finds words in a page, whatever their case and accents."""

import re
import unicodedata

from hexfall.notebook.pages import WholePage

MAX_WORDS = 10
EXCERPT_WORDS = 14

_ACCENTS = re.compile("[\u0300-\u036f]")
_MARKUP = re.compile(r"\(picture:[0-9a-f]{32}\)|!?\[|[\]*#`|]")


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def words_of(query: str) -> list[str]:
    return _folded(query).split()[:MAX_WORDS]


def has_all(text: str, words: list[str]) -> bool:
    folded = _folded(text)
    return all(word in folded for word in words)


def excerpt_if_found(whole: WholePage, words: list[str]) -> str | None:
    """Returns the text around a word, or None unless the page has every word.

    The title and the folder count too, so the excerpt may be empty.
    """
    heading = f"{whole.page.title}\n{whole.page.folder}\n"
    if not has_all(heading + whole.text, words):  # most pages stop here, before the slower work
        return None
    text = _MARKUP.sub("", whole.text)
    if not has_all(heading + text, words):
        return None
    folded = _folded(text)
    if not (places := [at for word in words if (at := folded.find(word)) >= 0]):
        return ""
    # Folding changes the number of letters, so the place is counted in words.
    first = max(0, len(folded[: min(places)].split()) - EXCERPT_WORDS // 3)
    around = text.split(maxsplit=first + EXCERPT_WORDS)[first : first + EXCERPT_WORDS]
    return ("…" if first else "") + " ".join(around)[:200]
