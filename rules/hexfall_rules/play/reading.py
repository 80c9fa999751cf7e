"""Turns JSON as people type it into checked values, or a refusal that names the place."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from hexfall_rules.play.events import Refusal

V = TypeVar("V")

_BLANKS = re.compile(r"[\s-]+")
_PLAINER = (
    (r"^Object contains unknown", "unknown"),
    (r"^Object missing", "missing"),
    (r'^Expected "(?:int|float)" <= (-?\d+)(?:\.0)?, at (.*)', r"\2 must be at most \1"),
    (r'^Expected "(?:int|float)" >= (-?\d+)(?:\.0)?, at (.*)', r"\2 must be at least \1"),
    (r'^Expected "str" of length >= 1, at (.*)', r"\1 cannot be empty"),
    (r'^Expected "str" of length <= (\d+), at (.*)', r"\2 is longer than \1 characters"),
    (r'^Expected "int(?: \| null)?", got "float", at (.*)', r"\1 must be a whole number"),
)

_describe: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def word(text: str) -> str:
    """A keyword, whatever its case and blanks.

    >>> word(" Knocked Out ")
    'knocked_out'
    """
    return _BLANKS.sub("_", text.strip().lower())


def keywords(written: Mapping[str, Any]) -> dict[str, Any]:
    tidy = {word(key): value for key, value in written.items()}
    if len(tidy) < len(written):
        [(key, _)] = Counter(map(word, written)).most_common(1)
        raise Refusal(f'"{key[:100]}" is given twice, in different spellings.')
    return tidy


def read(written: Any, kind: type[V], what: str) -> V:
    try:
        return msgspec.convert(_tidied(written, _describe(kind)), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"{what} is not right: {_plainly(str(error))[:300]}.") from None


def _plainly(message: str) -> str:
    """
    >>> _plainly("Expected `int` <= 12 - at `$.sheet.spd`")
    '"sheet.spd" must be at most 12'
    """
    text = message.replace("`$.", "`").replace("`", '"').replace(" - at ", ", at ")
    for pattern, words in _PLAINER:
        text = re.sub(pattern, words, text)
    return text[0].lower() + text[1:]


def _tidied(value: Any, shape: inspect.Type) -> Any:
    """Forgives case and blanks in keywords, blanks round other text, and null for no text."""
    match shape, value:
        case inspect.UnionType(), _:
            for option in shape.types:
                value = _tidied(value, option)
        case inspect.StructType(), dict():
            value = keywords(value)
            for field in shape.fields:
                if (key := field.encode_name) not in value:
                    continue
                if value[key] is None and isinstance(field.type, inspect.StrType):
                    del value[key]
                else:
                    value[key] = _tidied(value[key], field.type)
        case inspect.CollectionType(), list():
            return [_tidied(item, shape.item_type) for item in value]
        case inspect.LiteralType(), str():
            return word(value)
        case inspect.StrType(), str():
            return value.strip()
    return value
