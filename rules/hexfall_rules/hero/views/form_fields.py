"""Describes a struct's fields for the sheet's editor. Each field's type decides its control."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, get_args

from msgspec import NODEFAULT, inspect

from hexfall_rules.engine.views import Choice
from hexfall_rules.hero.labels import LABELS
from hexfall_rules.hero.powers.modifiers import ExtraTime, Modifiers
from hexfall_rules.values import Value

Control = Literal[
    "switch", "levels", "number", "text", "long", "choice", "several", "words", "amounts", "group",
    "rows", "area", "modifiers", "hexes", "length",
    # Text that names something, which the page lists.
    "character", "attack", "end_reserve", "skill", "effect",
]  # fmt: skip

MAX_LENGTH_OF_A_LINE = 200
MAX_LISTED_NUMBERS = 10
_LENGTHS = ("radius", "range", "inches")
"""The numbers that are distances in the sheet's unit."""
_ORDER_OF_SPANS = {word: index for index, word in enumerate(get_args(ExtraTime))}


class FormField(Value, frozen=True, omit_defaults=True):
    key: str
    label: str
    control: Control
    value: Any = None
    """What applies if the field is left out."""
    first: Any = None
    """What it starts at when it is added, if it has no use without a value."""
    choices: tuple[Choice, ...] = ()
    """For `amounts`, the keys. With none, any can be typed."""
    fields: tuple[Any, ...] = ()
    """The `FormField`s of a `group`, or of each of the `rows`."""
    follows: str = ""
    """The modifier without which this one means nothing."""


@cache
def field_types(kind: type) -> dict[str, inspect.Field]:
    """Returns a struct's fields with their types and limits, by the key that files use."""
    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    return {field.encode_name: field for field in shape.fields}


def form_fields(kind: type, within: str, without: Iterable[str] = ()) -> tuple[FormField, ...]:
    """Returns the fields that have a control. `within` is the key of the list that holds them."""
    found = (
        form_field(each, within) for key, each in field_types(kind).items() if key not in without
    )
    return tuple(filter(None, found))


def form_field(field: inspect.Field, within: str) -> FormField | None:
    key, shapes = field.encode_name, _members(field.type)
    label = LABELS.get(f"{within}.{key}") or LABELS.get(key) or _in_words(key)
    default = None if field.default is NODEFAULT else field.default

    def shown_as(control: Control, **more: Any) -> FormField:
        return FormField(key, label, control, default, **more)

    if choices := _choices(shapes):
        if field.default is None:
            return shown_as(
                "choice", choices=(Choice(None, "None"), *choices), first=choices[0].value
            )
        return shown_as("choice", choices=choices, first=choices[0].value)
    match shapes:
        case [inspect.BoolType()]:
            return shown_as("switch", first=True)
        case [inspect.BoolType(), inspect.IntType()]:
            return shown_as("levels", first=True)
        case [inspect.IntType() | inspect.FloatType()]:
            return shown_as("length" if key in _LENGTHS else "number", first=1)
        case [inspect.StrType(max_length=longest)]:
            return shown_as("long" if (longest or 0) > MAX_LENGTH_OF_A_LINE else "text", first="")
        case [inspect.StrType(), inspect.VarTupleType()]:  # a list that is stored as text
            return shown_as("text", first="")
        case [inspect.DictType(key_type=keys, value_type=inspect.IntType() | inspect.FloatType())]:
            return shown_as("amounts", choices=_choices([keys]))
        case [inspect.StructType(cls=kind)] if kind is Modifiers:
            return FormField(key, label, "modifiers")
        case [inspect.StructType(cls=kind)]:
            return FormField(key, label, "group", fields=form_fields(kind, key))
        case [inspect.VarTupleType(item_type=item)]:
            items = _members(item)
            if structs := [each for each in items if isinstance(each, inspect.StructType)]:
                return shown_as("rows", fields=form_fields(structs[0].cls, key))
            if choices := _choices(items):
                return shown_as("several", choices=choices, first=(choices[0].value,))
            return shown_as("words", first=()) if isinstance(item, inspect.StrType) else None
    return None


def _members(shape: inspect.Type) -> list[inspect.Type]:
    members = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    return [each for each in members if not isinstance(each, inspect.NoneType)]


def _choices(shapes: list[inspect.Type]) -> tuple[Choice, ...]:
    """Returns every value of a type that has few: some words, and perhaps some multiples."""
    choices: list[Choice] = []
    for shape in shapes:
        match shape:
            case inspect.LiteralType(values=values):
                is_time = set(values) <= _ORDER_OF_SPANS.keys()
                ordered = sorted(values, key=_ORDER_OF_SPANS.__getitem__) if is_time else values
                choices += (Choice(v, LABELS.get(str(v)) or _in_words(v)) for v in ordered)
            case inspect.IntType(ge=int(least), le=int(most)) if (
                choices and most <= MAX_LISTED_NUMBERS
            ):
                choices += (Choice(times, f"×{times}") for times in range(least, most + 1))
            case _:
                return ()
    return tuple(choices)


def _in_words(value: object) -> str:
    return str(value).replace("_", " ").capitalize()
