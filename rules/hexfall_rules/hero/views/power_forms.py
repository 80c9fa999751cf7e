"""Describes the fields of each effect and modifier, so that the sheet's editor knows none."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from hexfall_rules.engine.views import Choice
from hexfall_rules.hero.powers.adjustment import EffectRollAttack
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.modifiers import MODIFIERS, Modifiers
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.views.form_fields import (
    Control,
    FormField,
    fields_of,
    form_field,
    form_fields,
)
from hexfall_rules.values import Value

_REFERENCES: dict[str, Control] = {
    "character": "character", "reserve": "end_reserve", "linked": "attack", "skill_roll": "skill",
}  # fmt: skip
# What a modifier starts at when it is added, where 1 or nothing would be of no use.
_FIRST_AMOUNTS = {
    "autofire": 5, "charges": 8, "clips": 2, "activation": 14, "str_minimum": 10, "range": 10,
    "skill_points": 20, "side_effect": "3d6", "area": "radius",
}  # fmt: skip
_PD_OR_ED = (Choice("pd", "PD"), Choice("ed", "ED"))
LAID_OUT_BY_THE_PAGE = ("id", "name", "modifiers", "values")


class PowerForm(Value, frozen=True):
    label: str
    is_attack: bool
    fields: tuple[FormField, ...]
    details: tuple[FormField, ...]
    """Its other fields, which are shown with the modifiers."""
    modifiers: tuple[str, ...]
    """The keys of those that it can have."""


class EditorForms(Value, frozen=True):
    effects: dict[str, PowerForm]
    """By their kinds, with the attacks first."""
    common: tuple[FormField, ...]
    """The further fields of every power, unless its form has one of the same key."""
    modifiers: tuple[FormField, ...]
    sheet: tuple[FormField, ...]


@cache
def editor_forms() -> EditorForms:
    effects = sorted(EFFECTS.items(), key=lambda each: not issubclass(each[1], AttackPower))
    return EditorForms(
        {kind: _form(effect) for kind, effect in effects},
        _fields(
            Power, (key for key in fields_of(Power) if key not in (*LAID_OUT_BY_THE_PAGE, "dice"))
        ),
        tuple(filter(None, map(_modifier_field, fields_of(Modifiers)))),
        form_fields(Sheet, "sheet", without=("powers", "table_edition")),
    )


def _modifier_field(key: str) -> FormField | None:
    field = form_field(fields_of(Modifiers)[key], "modifiers")
    if key == "area":
        field = FormField(key, MODIFIERS[key].title, "area")
    return field and replace(
        field,
        control=_REFERENCES.get(key, field.control),
        first=_FIRST_AMOUNTS.get(key, field.first),
    )


def _form(effect: type[Power]) -> PowerForm:
    shown = (*effect.editable, *fields_of(Power), *decided_by(effect))
    return PowerForm(
        effect.label,
        issubclass(effect, AttackPower),
        _fields(effect, effect.editable),
        _fields(effect, (key for key in fields_of(effect) if key not in shown)),
        tuple(
            key
            for key, row in MODIFIERS.items()
            if (row.on_any_power or effect.takes_attack_modifiers) and effect.has_use_for(key)
            if key != "cumulative" or (issubclass(effect, AttackPower) and effect.can_be_cumulative)
        ),
    )


def decided_by(effect: type[Power]) -> tuple[str, ...]:
    """Returns the fields that an effect gives its buyer no choice about."""
    keys = ["dice"]
    if issubclass(effect, AttackPower):
        keys += ["ranged", "adds_str"] * effect.is_mental
        keys += ["adds_str"] * ("str" in effect.editable)
    return tuple(key for key in keys if key not in effect.editable)


def _fields(effect: type[Power], keys: Iterable[str]) -> tuple[FormField, ...]:
    found = (form_field(fields_of(effect)[key], "powers") for key in keys)
    return tuple(_narrowed(effect, field) for field in found if field)


def _narrowed(effect: type[Power], field: FormField) -> FormField:
    """Returns a text field with a list to choose from, if it names something."""
    if field.key == "vs" and issubclass(effect, AttackPower):
        usual = replace(field, value=effect.usual_defense)
        return replace(usual, control="choice", choices=_PD_OR_ED) if effect.does_body else usual
    if field.key == "against" and issubclass(effect, EffectRollAttack):
        return replace(field, control="effect", label="Only on")
    if field.key == "end" and field.key in effect.editable:
        return replace(field, label="END")
    if field.key == "on":
        choices = (Choice(None, "As usual"), Choice(True, "On"), Choice(False, "Off"))
        return replace(field, control="choice", choices=choices)
    return replace(field, control=_REFERENCES.get(field.key, field.control))
