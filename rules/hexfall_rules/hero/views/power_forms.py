"""Describes the fields of each effect and modifier, so that the sheet's editor knows none."""

from collections.abc import Iterable
from functools import cache
from typing import get_args

from msgspec import NODEFAULT, inspect

from hexfall_rules.engine.views import Choice, Field
from hexfall_rules.hero.clock.time_chart import TIME_CHART
from hexfall_rules.hero.labels import LABELS
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.modifiers import MODIFIERS, ExtraTime, Modifiers
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.values import Value

_CHOICES = {
    "end": (
        Choice(None, "As usual"),
        Choice("half", "Half"),
        Choice("zero", "None"),
        *(Choice(times, f"×{times}") for times in range(2, 11)),
    )
}
_ATTACK_DETAILS = ("weapon", "effect")
_PD_OR_ED = (Choice("pd", "PD"), Choice("ed", "ED"))


class PowerForm(Value, frozen=True):
    """A field's `value` is its default, and its type says which control it needs."""

    label: str
    is_attack: bool
    fields: tuple[Field, ...]
    details: tuple[Field, ...]
    """The fields that are shown with the modifiers."""
    modifiers: tuple[str, ...]
    """The keys of those that it can have."""


@cache
def power_forms() -> dict[str, PowerForm]:
    """Returns each effect's form, by its kind: the attacks first."""
    effects = sorted(EFFECTS.items(), key=lambda each: not issubclass(each[1], AttackPower))
    return {kind: _form(effect) for kind, effect in effects}


@cache
def modifier_fields() -> tuple[Field, ...]:
    fields = _fields_of(Modifiers)
    return tuple(
        Field(key, row.title, fields[key].default, _CHOICES.get(key) or _optional(fields[key].type))
        for key, row in MODIFIERS.items()
    )


def _form(effect: type[Power]) -> PowerForm:
    fields, is_attack = _fields_of(effect), issubclass(effect, AttackPower)
    return PowerForm(
        effect.label,
        is_attack,
        tuple(_field(effect, fields[key]) for key in effect.editable),
        tuple(
            _field(effect, fields[key])
            for key in (*(_ATTACK_DETAILS if is_attack else ()), "reserve")
        ),
        tuple(
            key
            for key, row in MODIFIERS.items()
            if (row.on_any_power or effect.takes_attack_modifiers) and effect.has_use_for(key)
            if key != "cumulative" or (issubclass(effect, AttackPower) and effect.can_be_cumulative)
        ),
    )


def _fields_of(kind: type[Value]) -> dict[str, inspect.Field]:
    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    return {field.encode_name: field for field in shape.fields}


def _field(effect: type[Power], field: inspect.Field) -> Field:
    key = field.encode_name
    label = LABELS.get(f"powers.{key}") or LABELS.get(key) or key.capitalize()
    if key == "vs" and issubclass(effect, AttackPower) and effect.does_body:
        return Field(key, label, effect.usual_defense, _PD_OR_ED)
    default = "" if field.default is NODEFAULT else field.default
    return Field(key, label, default, tuple(_choices(field.type)) or _optional(field.type))


def _optional(shape: inspect.Type) -> tuple[Choice, ...]:
    """Returns the choices of a modifier that is one of some words, or is left out."""
    members = shape.types if isinstance(shape, inspect.UnionType) else ()
    if len(members) != 2 or not (words := [w for each in members for w in _choices(each)]):
        return ()
    order: dict[object, int] = {word: n for n, word in enumerate(get_args(ExtraTime))}
    words.sort(key=lambda each: order.get(each.value, 0))
    return (Choice(None, "None"), *(Choice(w.value, w.label.replace("_", " ")) for w in words))


def _choices(shape: inspect.Type) -> Iterable[Choice]:
    if isinstance(shape, inspect.VarTupleType):  # any number of them can be chosen
        shape = shape.item_type
    values = shape.values if isinstance(shape, inspect.LiteralType) else ()
    if set(values) <= set(TIME_CHART):
        values = tuple(span for span in TIME_CHART if span in values)
    return (Choice(each, LABELS.get(str(each)) or _in_words(each)) for each in values)


def _in_words(value: object) -> str:
    return str(value).replace("_", " ").capitalize()
