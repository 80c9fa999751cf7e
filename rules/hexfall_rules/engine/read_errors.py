"""Turns msgspec's validation errors into messages that name the thing, field and cause."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import Any

from hexfall_rules.engine.events import Refusal

Labels = Mapping[str, str]
"""What the page calls each field, by `field` or `parent.field`. A list has the noun for one item.

Any other field goes by its key, capitalised and with blanks for underscores.
"""
Steps = list[str | int]

MAX_CAUSE = 300
_ANY_KEY = "..."
_PLACE = re.compile(r"(?s)(?P<cause>.*?)(?: - at (?P<key>`key` in )?`\$(?P<path>[^`]*)`)?")
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]|\[\.\.\.\]")
_MISSING = re.compile(r"Object missing required field `(\w+)`")
_CAUSES = (
    (r"Expected `(?:int|float)` <= (\S+?)(?:\.0)?", r"must be at most \1"),
    (r"Expected `(?:int|float)` >= (\S+?)(?:\.0)?", r"must be at least \1"),
    (r"Expected `(?:int|float)` < (\S+?)(?:\.0)?", r"must be less than \1"),
    (r"Expected `(?:int|float)` > (\S+?)(?:\.0)?", r"must be more than \1"),
    (r"Expected `\w+` of length >= 1", "cannot be empty"),
    (r"Expected `str` of length <= (\d+)", r"is longer than \1 characters"),
    (r"Expected `(?:array|object)` of length <= (\d+)", r"can be at most \1 in number"),
    (r"Expected `(?:array|object)` of length >= (\d+)", r"must be at least \1 in number"),
    (r"Expected `str` matching regex '\^#.*", "must be a colour, such as #ffd166"),
    (r"Expected `str` matching regex .*", "is not in the right form"),
    (r"Expected `int[^`]*`, got .*", "must be a whole number"),
    (r"Expected `float[^`]*`, got .*", "must be a number"),
    (r"Expected `str[^`]*`, got .*", "must be text"),
    (r"Expected `bool[^`]*`, got .*", "must be true or false"),
    (r"Expected `array[^`]*`, got .*", "must be a list"),
    (r"Invalid (?:enum )?value '?(.*?)'?", r'cannot be "\1"'),
    (r"(?:Number|Integer value) out of range", "is too large"),
)


class BadValue(Refusal):
    """A value that could not be read. As text, it says where in the JSON the value is."""

    def __init__(self, located: str, plain: str = "") -> None:
        super().__init__(located)
        self.plain = plain or located
        """For somebody who typed the value into the page, and has no JSON to look at."""


def explained(
    error: str,
    document: Any,
    error_in: Callable[[Any], str | None],
    *,
    what: str,
    thing: str,
    labels: Labels | None,
) -> BadValue:
    """Returns the refusal for msgspec's `error`.

    `error_in` gives its error for any other document.
    """
    is_from_a_form, labels = labels is not None, labels or {}
    place = _PLACE.fullmatch(error)
    assert place
    cause = place["cause"][:MAX_CAUSE]
    steps: Steps = [
        key or (int(index) if index else _ANY_KEY)
        for key, index in _STEP.findall(place["path"] or "")
    ]
    if place["key"]:
        steps.append(_ANY_KEY)
    entry = None
    if _ANY_KEY in steps:
        steps = steps[: steps.index(_ANY_KEY)]
        entry = _bad_key(document, steps, lambda other: error_in(other) == error)
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    path = f"{path}{f'.{entry}' if entry else ''}".removeprefix(".")
    at = f' (at "{path}")' if path else ""

    if predicate := _predicate(cause) if steps else None:
        if entry is None:
            fault = _about_field(document, steps, labels, predicate)
        else:
            named = f'"{entry}"' if not place["key"] else "a name"
            fault = f"{_label(steps, labels)}: {named} {predicate}"
    elif (missing := _MISSING.fullmatch(cause)) and steps:
        fault = _about_field(document, [*steps, missing[1]], labels, "cannot be empty")
    elif cause.startswith(("Expected `", "Object ", "Invalid ")):
        # The page never sends these, so the reader is whoever wrote the JSON.
        return BadValue(f"{what} is not right: {_for_programmers(cause)}{at}.")
    else:
        fault = ": ".join([*_items(document, steps, labels), cause])

    located = f"{what} is not right: {fault}{at}."
    value = _at(document, steps)
    cannot_be_typed = cause.endswith(("got `array`", "got `object`")) or (
        isinstance(value, float) and not math.isfinite(value)
    )
    if cannot_be_typed or not is_from_a_form:
        return BadValue(located)
    fault = re.sub(r'"(\w+)"', lambda key: f'"{labels.get(key[1], key[1])}"', fault)
    plain = f"{thing}: {fault}." if thing else f"{fault[0].upper()}{fault[1:]}."
    return BadValue(located, plain)


def _predicate(cause: str) -> str | None:
    """
    >>> _predicate("Expected `float` <= 20.0")
    'must be at most 20'
    """
    for pattern, words in _CAUSES:
        if found := re.fullmatch(pattern, cause):
            return found.expand(words)
    return None


def _for_programmers(cause: str) -> str:
    text = re.sub(r"^Object (contains )?", "", cause).replace("`", '"')
    return text[0].lower() + text[1:]


def _about_field(document: Any, steps: Steps, labels: Labels, predicate: str) -> str:
    label = _label(steps, labels)
    if isinstance(_at(document, steps), list | dict) and predicate.endswith("in number"):
        label = _capitalised(str(steps[-1]))
    return ": ".join([*_items(document, steps, labels), f"{label} {predicate}"])


def _items(document: Any, steps: Steps, labels: Labels) -> list[str]:
    """Names each list item on the way to a value, such as `Attack "Blast"` or `Wall 3`."""
    names = []
    for depth, step in enumerate(steps, 1):
        if isinstance(step, int) and isinstance(item := _at(document, steps[:depth]), dict):
            title = str(item.get("name") or _capitalised(str(item.get("id") or "")))[:100]
            noun = _label(steps[:depth], labels).removesuffix("s")
            names.append(f'{noun} "{title}"' if title else f"{noun} {step + 1}")
    return names


def field_name(document: Any, steps: Steps, labels: Labels) -> str:
    """What the page calls the value at `steps`.

    >>> field_name({"walls": [{}, {"def": 1}]}, ["walls", 1, "def"], {"def": "DEF"})
    'Wall 2: DEF'
    """
    names = _items(document, steps, labels)
    is_item = isinstance(steps[-1], int) and names
    return ": ".join(names if is_item else [*names, _label(steps, labels)])


def _label(steps: Steps, labels: Labels) -> str:
    keys = [step for step in steps if isinstance(step, str)] or ["value"]
    return labels.get(".".join(keys[-2:])) or labels.get(keys[-1]) or _capitalised(keys[-1])


def _capitalised(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")


def _at(document: Any, steps: Steps) -> Any:
    try:
        for step in steps:
            document = document[step]
    except (LookupError, TypeError):
        return None
    return document


def _bad_key(document: Any, steps: Steps, has_error: Callable[[Any], bool]) -> str:
    """msgspec does not say which entry of a mapping is wrong, so this bisects for it."""
    entries = list((_at(document, steps) or {}).items())

    def is_among_first(last: int) -> bool:
        return has_error(_replaced(document, steps, dict(entries[: last + 1])))

    index = bisect_left(range(len(entries) - 1), True, key=is_among_first)
    return str(entries[index][0])[:100] if entries else ""


def _replaced(document: Any, steps: Steps, value: Any) -> Any:
    if not steps:
        return value
    copy = dict(document) if isinstance(document, Mapping) else list(document)
    copy[steps[0]] = _replaced(document[steps[0]], steps[1:], value)  # type: ignore[index]
    return copy
