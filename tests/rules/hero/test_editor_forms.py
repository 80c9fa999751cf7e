"""The sheet's editor has a control for every field that a sheet can hold."""

import pytest
from msgspec import inspect

from hexfall_rules.engine.parsing import read
from hexfall_rules.hero.editions import FIFTH
from hexfall_rules.hero.powers.modifiers import MODIFIERS, Modifiers
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.views.form_fields import field_types
from hexfall_rules.hero.views.power_forms import LAID_OUT_BY_THE_PAGE, decided_by, editor_forms

FORMS = editor_forms(FIFTH)


def struct_in(shape):
    shape = getattr(shape, "item_type", shape)
    members = getattr(shape, "types", (shape,))
    return next(each.cls for each in members if isinstance(each, inspect.StructType))


def without_a_control(kind, fields):
    """To give a new type of field a control, see `form_field`."""
    by_key = {field.key: field for field in fields}
    for key, field in field_types(kind).items():
        if key not in by_key:
            yield key
        elif by_key[key].control in ("rows", "group"):
            inner = without_a_control(struct_in(field.type), by_key[key].fields)
            yield from (f"{key}.{each}" for each in inner)


@pytest.mark.parametrize("kind", EFFECTS)
def test_every_field_of_an_effect_can_be_edited(kind):
    form, effect = FORMS.effects[kind], EFFECTS[kind]
    missing = without_a_control(effect, (*form.fields, *form.details, *FORMS.common))
    assert set(missing) == {*LAID_OUT_BY_THE_PAGE, *decided_by(effect)}


def test_every_modifier_can_be_edited_and_goes_on_some_effect():
    assert not list(without_a_control(Modifiers, FORMS.modifiers))
    assert {key for form in FORMS.effects.values() for key in form.modifiers} == MODIFIERS.keys()


def test_every_other_field_of_a_sheet_can_be_edited():
    # The page lays out the first two itself, and the table sets the last.
    assert set(without_a_control(Sheet, FORMS.sheet)) == {
        "powers",
        "damage_reduction",
        "table_edition",
    }


@pytest.mark.parametrize("field", [f for f in FORMS.modifiers if f.first], ids=lambda f: f.key)
def test_a_modifier_is_added_at_an_amount_that_counts(field):
    needed = {"charges": 4, "activation": 11, "side_effect": "1d6", "area": "line"}
    modifiers = read(needed | {field.key: field.first}, Modifiers, "The modifiers")
    assert field.key in modifiers.bought
