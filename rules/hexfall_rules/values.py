"""The base of all state and messages, and the limits on what they may hold."""

from typing import Annotated

from msgspec import Meta, Struct

LARGEST = 9999


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, so that one state shares with the next whatever did not change."""


Id = Annotated[str, Meta(min_length=1, max_length=100)]
Label = Annotated[str, Meta(max_length=100)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Count = Annotated[int, Meta(ge=0, le=LARGEST)]
Number = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Length = Annotated[float, Meta(ge=0, le=LARGEST)]
Position = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Facing = Annotated[int, Meta(ge=0, le=5)]
