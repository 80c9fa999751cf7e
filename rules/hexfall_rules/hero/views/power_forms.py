"""Describes the fields of each effect and modifier, so that the sheet's editor knows none."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from hexfall_rules.engine.views import Choice
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.adjustment import EffectRollAttack
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.framework import Framework
from hexfall_rules.hero.powers.model import SIXTH_ONLY, Power
from hexfall_rules.hero.powers.modifiers import MODIFIERS, Modifiers
from hexfall_rules.hero.powers.movement_power import MovementPower
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.sheet import ROLLED_CHARACTERISTICS, Sheet
from hexfall_rules.hero.terms import own_choices
from hexfall_rules.hero.views.form_fields import (
    Control,
    FormField,
    field_types,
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
    "skill_points": 20, "side_effect": "3d6", "damage_over_time": {"times": 3, "segments": 12},
    "line_width": 2,
}  # fmt: skip
_ALSO_ALONE = ("end_to_activate",)
"""The parts of another modifier that can be bought without it."""
_SIXTH_SHEET_FIELDS = ("damage_negation", "impenetrable", "turn_mode")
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


def forms_for(sheet: Sheet) -> EditorForms:
    """Returns the forms of a sheet's table, and of whatever the sheet has of the other edition."""
    edition = sheet.played_by
    owners: tuple[Power | Framework, ...] = (*sheet.powers, *sheet.frameworks)
    used = {
        *(power.kind for power in sheet.powers),
        *(key for each in owners for key in each.modifiers.bought),
        *(key for key in _SIXTH_SHEET_FIELDS if getattr(sheet, key)),
    }
    return editor_forms(edition, foreign_to(edition) - used)


def foreign_to(edition: Edition) -> frozenset[str]:
    """Returns the effects, modifiers and fields of a sheet that an edition does not offer."""
    offered = {
        **dict.fromkeys(_SIXTH_SHEET_FIELDS, SIXTH_ONLY),
        **{key: row.exists_in for key, row in MODIFIERS.items()},
        **{kind: effect.exists_in for kind, effect in EFFECTS.items()},
    }
    return frozenset(key for key, editions in offered.items() if not edition.pick(editions))


@lru_cache(maxsize=32)
def editor_forms(edition: Edition, without: frozenset[str] = frozenset()) -> EditorForms:
    effects = sorted(EFFECTS.items(), key=lambda each: not issubclass(each[1], AttackPower))
    modifiers = (
        _modifier_field(key, edition) for key in field_types(Modifiers) if key not in without
    )
    unpriced = (key for key in ROLLED_CHARACTERISTICS if key not in edition.costs)
    return EditorForms(
        {kind: _form(each, edition, without) for kind, each in effects if kind not in without},
        _fields(
            Power, (key for key in field_types(Power) if key not in (*LAID_OUT_BY_THE_PAGE, "dice"))
        ),
        _own(edition, filter(None, modifiers)),
        form_fields(Sheet, "sheet", without=("powers", "table_edition", *unpriced, *without)),
    )


def _modifier_field(key: str, edition: Edition) -> FormField | None:
    field = form_field(field_types(Modifiers)[key], "modifiers")
    if key == "area":
        first = {"radius": 4} if edition.buys_area_size else "radius"
        return FormField(key, MODIFIERS[key].title, "area", first=first)
    row = MODIFIERS.get(key)
    return field and replace(
        field,
        control="hexes" if row and row.in_hexes else _REFERENCES.get(key, field.control),
        first=_FIRST_AMOUNTS.get(key, field.first),
        follows=row.part_of if row and key not in _ALSO_ALONE else "",
    )


def _form(effect: type[Power], edition: Edition, without: frozenset[str]) -> PowerForm:
    shown = (*effect.editable, *field_types(Power), *decided_by(effect))
    own = (key for key in effect.editable if key not in effect.fields_absent_from(edition))
    return PowerForm(
        effect.label_in(edition),
        issubclass(effect, AttackPower),
        _own(edition, (_as_usual(effect, each, edition) for each in _fields(effect, own))),
        _own(edition, _fields(effect, (key for key in field_types(effect) if key not in shown))),
        tuple(key for key in MODIFIERS if effect.can_have(key) and key not in without),
    )


def _own(edition: Edition, fields: Iterable[FormField]) -> tuple[FormField, ...]:
    return tuple(replace(each, choices=own_choices(edition, each.choices)) for each in fields)


def _as_usual(effect: type[Power], field: FormField, edition: Edition) -> FormField:
    """Returns the field for range with the edition's default, if the effect leaves it to that."""
    if field.key == "ranged" and field.value is None and issubclass(effect, AttackPower):
        return replace(field, value=edition.pick(effect.usually_ranged))
    return field


def decided_by(effect: type[Power]) -> tuple[str, ...]:
    """Returns the fields that an effect gives its buyer no choice about."""
    keys = ["dice"]
    if issubclass(effect, AttackPower):
        if effect.is_mental:
            keys.append("ranged")
        if effect.is_mental or "str" in effect.editable:
            keys.append("adds_str")
    return tuple(key for key in keys if key not in effect.editable)


def _fields(effect: type[Power], keys: Iterable[str]) -> tuple[FormField, ...]:
    found = (form_field(field_types(effect)[key], "powers") for key in keys)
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
    if field.key == "levels" and issubclass(effect, MovementPower):
        return replace(field, control="length", label="Full move")
    if field.key in ("length", "height"):  # a Barrier is in metres in either edition
        return replace(field, label=f"{field.label} (m)")
    if field.key == "reach":
        return replace(field, control="hexes")
    if field.key == "on":
        choices = (Choice(None, "As usual"), Choice(True, "On"), Choice(False, "Off"))
        return replace(field, control="choice", choices=choices)
    return replace(field, control=_REFERENCES.get(field.key, field.control))
