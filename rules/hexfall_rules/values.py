"""The base class of all state and messages, and the limits on their fields."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from msgspec import Meta, Struct, json
from msgspec.structs import FieldInfo, fields

MAX_NUMBER = 9999


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable struct, so that successive states can share their unchanged parts."""


fields_of: Callable[[type[Struct]], tuple[FieldInfo, ...]] = cache(fields)
"""A struct type's fields. msgspec would evaluate the annotations on every call."""

Id = Annotated[str, Meta(min_length=1, max_length=100)]
Label = Annotated[str, Meta(max_length=100)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Length = Annotated[float, Meta(ge=0, le=MAX_NUMBER)]
Position = Annotated[float, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Facing = Annotated[int, Meta(ge=0, le=5)]


def as_json(value: object) -> Any:
    """Returns a value as JSON gives it back. Unlike `msgspec.to_builtins`, it leaves no tuples."""
    return json.decode(json.encode(value))
