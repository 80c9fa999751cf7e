"""Parses hand-written JSON into validated values, with refusals that say where the error is."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.read_errors import BadValue, Labels, explained

V = TypeVar("V")

_BLANKS = re.compile(r"[\s-]+")

_describe: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def normalise_keyword(text: str) -> str:
    """Normalises a keyword's case and blanks.

    >>> normalise_keyword(" Knocked Out ")
    'knocked_out'
    """
    return text.lower() if text.isidentifier() else _BLANKS.sub("_", text.strip().lower())


def normalise_keys(written: Mapping[str, Any]) -> dict[str, Any]:
    if (together := "".join(written)).isidentifier() and together.islower():
        return dict(written)
    tidy = {normalise_keyword(key): value for key, value in written.items()}
    if len(tidy) < len(written):
        [(key, _)] = Counter(map(normalise_keyword, written)).most_common(1)
        raise Refusal(f'"{key[:100]}" is given twice, in different spellings.')
    return tidy


def read(
    written: Any, kind: type[V], what: str, labels: Labels | None = None, thing: str = ""
) -> V:
    """Converts JSON data to `kind`, or raises `BadValue`.

    The error calls the data `what`, and says where in it the fault is. With `labels`, it also has
    a wording for the page, which begins with `thing` if there is one.
    """
    document = _normalise(written, _describe(kind))

    def error_in(other: Any) -> str | None:
        try:
            msgspec.convert(other, kind, strict=False)
        except msgspec.ValidationError as error:
            return str(error)
        return None

    try:
        return msgspec.convert(document, kind, strict=False)
    except msgspec.ValidationError as error:
        raise explained(
            str(error), document, error_in, what=what, thing=thing, labels=labels
        ) from None


def read_form(written: Any, kind: type[V], what: str, labels: Labels) -> V:
    """Like `read`, for a few fields typed into the page: its error has only the page's wording."""
    try:
        return read(written, kind, what, labels)
    except BadValue as bad:
        raise Refusal(bad.plain) from None


def _normalise(value: Any, shape: inspect.Type) -> Any:
    """Normalises keywords, strips blanks around other text, and reads null as empty text."""
    if isinstance(value, str):
        if isinstance(shape, inspect.StrType):
            return value.strip()
        if isinstance(shape, inspect.LiteralType):
            return normalise_keyword(value)
    elif isinstance(value, dict):
        if isinstance(shape, inspect.StructType):
            return _normalise_fields(normalise_keys(value), shape)
        if isinstance(shape, inspect.UnionType) and (tagged := _tagged_options(shape)):
            return _normalise_tagged(normalise_keys(value), tagged)
    elif not isinstance(value, list):
        return value
    elif isinstance(shape, inspect.CollectionType):
        return [_normalise(item, shape.item_type) for item in value]
    if isinstance(shape, inspect.UnionType):
        for option in shape.types:
            value = _normalise(value, option)
    return value


def _normalise_fields(value: dict[str, Any], shape: inspect.StructType) -> dict[str, Any]:
    for field in shape.fields:
        if (key := field.encode_name) not in value:
            continue
        if value[key] is None and isinstance(field.type, inspect.StrType):
            del value[key]
        else:
            value[key] = _normalise(value[key], field.type)
    return value


def _tagged_options(shape: inspect.UnionType) -> list[inspect.StructType]:
    return [each for each in shape.types if isinstance(each, inspect.StructType) and each.tag_field]


def _normalise_tagged(value: dict[str, Any], options: list[inspect.StructType]) -> Any:
    """Normalises a value as the option that its tag names.

    With no tag, it is the option whose class has `is_default_kind`, if one has.
    """
    key = str(options[0].tag_field)
    given = normalise_keyword(str(value.get(key) or ""))
    for option in options:
        if given == option.tag or (not given and getattr(option.cls, "is_default_kind", False)):
            return _normalise(value | {key: option.tag}, option)
    return value
