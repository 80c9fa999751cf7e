"""Lists the effects in force on a token, and the GM's buttons for markers and rolls."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from hexfall_rules.engine.views import ActionOption, Choice, EffectView, Field
from hexfall_rules.hero.actions.markers import changes_text, duration_text
from hexfall_rules.hero.active_effects import ActiveEffect, Markable
from hexfall_rules.hero.adjustments import FADE
from hexfall_rules.hero.clock.time_chart import span_text
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.mental.breakout import next_roll_text
from hexfall_rules.hero.powers.adjustment import subject_of, value_title
from hexfall_rules.hero.powers.movement_power import MovementPower
from hexfall_rules.hero.powers.value_power import ValuePower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.terms import own_choices
from hexfall_rules.hero.views.combat_power_views import combat_powers_of

_LASTS = (
    Choice(None, "Until removed"),
    Choice("phase", "Until their next Phase"),
    Choice(1, "This Segment"),
    *(Choice(count, f"{count} Segments") for count in range(2, 12)),
    Choice(12, "A Turn"),
    Choice(60, "A minute"),
    Choice(300, "5 minutes"),
    Choice(3600, "An hour"),
)
_VALUES = tuple(Choice(key, value_title(key)) for key in get_args(Markable))
_MARKER_FIELDS = (
    Field("name", "Name", "Marked"),
    Field("changes", "Changes", {}, _VALUES),
    Field("lasts", "Lasts", None, _LASTS),
)
_USE = Field(
    "as",
    "Apply as",
    "pd",
    (
        Choice("pd", "Normal, vs PD"),
        Choice("ed", "Normal, vs ED"),
        Choice("killing_pd", "Killing, vs PD"),
        Choice("killing_ed", "Killing, vs ED"),
        Choice("no_defense", "No defense"),
        Choice("healing", "Healing"),
    ),
)
TOKEN_OFFERS = (
    ActionOption("Add a marker", {"do": "mark"}, fields=_MARKER_FIELDS),
    ActionOption(
        "Roll damage or healing", {"do": "apply"}, fields=(Field("formula", "Dice", "3d6"), _USE)
    ),
)
_ROLL_OFFERS = (
    ActionOption("Apply the roll", {"do": "apply"}, fields=(_USE,)),
    ActionOption("Leave a marker", {"do": "mark", "for_roll": True}, fields=_MARKER_FIELDS),
    ActionOption("Dismiss", {"do": "apply", "as": "nothing"}),
)
_NOT_LISTED = ("shrinking", "height", "ocv_against")


def for_edition(offers: tuple[ActionOption, ...], edition: Edition) -> tuple[ActionOption, ...]:
    def offered(field: Field) -> Field:
        return replace(field, choices=own_choices(edition, field.choices))

    return tuple(replace(each, fields=tuple(map(offered, each.fields))) for each in offers)


def effects_of(character: Character, edition: Edition, with_sheet: bool) -> Iterator[EffectView]:
    """Yields the effects in force. Of a secret sheet's, only names are shown."""
    yield from _mental_holds(character, with_sheet)
    if not with_sheet:
        markers = (each for each in character.now.effects.values() if each.changes is not None)
        yield from (EffectView("A power dispelled" if m.dispelled else m.name) for m in markers)
        return
    if form := character.now.form:
        yield EffectView("Multiform", f"as {form.name}")
    for power in character.powers_on:
        if isinstance(power, MovementPower):
            yield EffectView(power.title, edition.distance(character.move_rate(power.mode)))
        if isinstance(power, ValuePower):
            changes = power.changes(character.sheet.priced_by).items()
            listed = (f"{n:+} {value_title(k)}" for k, n in changes if n and k not in _NOT_LISTED)
            yield EffectView(power.title, ", ".join(listed), is_usual=power.starts_on)
    yield from combat_powers_of(character, edition)
    for effect in character.now.effects.values():
        if view := _view(character, effect):
            yield view


def _mental_holds(character: Character, with_sheet: bool) -> Iterator[EffectView]:
    """Yields the holds on a mind. The order is left out, since every seat may get this view."""
    for hold in character.now.mental_holds:
        if hold.condition:
            detail = f"EGO + {hold.level}, {next_roll_text(character, hold)}"
            yield EffectView(hold.label, detail if with_sheet else "")
        elif with_sheet:
            yield EffectView(hold.label, f"{hold.total} points built up")


def _view(character: Character, effect: ActiveEffect) -> EffectView | None:
    if effect.is_of_a_zone:
        changes = changes_text(effect.changes or {})
        return EffectView(effect.name, ", ".join(filter(None, (changes, "while inside"))))
    if effect.changes is not None:
        remove = ActionOption("Remove", {"do": "mark", "name": effect.name, "remove": True})
        detail = ", ".join(filter(None, (changes_text(effect.changes), duration_text(effect))))
        return EffectView(effect.name, detail, (remove,))
    if effect.roll:
        detail = f"{effect.roll[0]} ({effect.roll[1]} BODY), for the GM to apply"
        return EffectView(effect.name, detail, for_edition(_ROLL_OFFERS, character.sheet.played_by))
    if effect.affects:
        label = f"{subject_of(effect, character)} {'aided' if effect.points > 0 else 'drained'}"
        ends = (
            "while kept up" if effect.is_sustained else f"fading {FADE} in {span_text(effect.per)}"
        )
        return EffectView(label, f"{abs(effect.points)} points, {ends}")
    if effect.affected_power:
        label = f"{effect.name} of {subject_of(effect, character)}"
        return EffectView(label, f"{effect.points} points built up")
    if effect.name:
        return EffectView(effect.name, f"{effect.points} of {2 * character.stats.body} points")
    if effect.condition and effect.segments:
        return EffectView(
            "Flashed" if effect.condition == "blind" else effect.condition.capitalize(),
            duration_text(effect),
        )
    return None
