"""Small pieces of English that the log and the views share."""

from collections.abc import Iterable


def listed(items: Iterable[str]) -> str:
    """Returns one or more items as a list in a sentence.

    >>> listed(["sight"]), listed(["sight", "radio", "hearing"])
    ('sight', 'sight, radio and hearing')
    """
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last
