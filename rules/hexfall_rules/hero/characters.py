"""Reads a character from a file, and applies the GM's changes to one."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from hexfall_rules.engine import gm_edits
from hexfall_rules.engine.commands import RemoveToken, SetOptions
from hexfall_rules.engine.conditions import read_conditions
from hexfall_rules.engine.events import Secret
from hexfall_rules.engine.fight import PublicToken
from hexfall_rules.engine.parsing import normalise_keys, read
from hexfall_rules.hero import health
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.active_effects import VITALS, Entangle
from hexfall_rules.hero.clock.speed import with_spd_recorded
from hexfall_rules.hero.combat_state import CombatState, CombatStateChanges
from hexfall_rules.hero.commands import StandingOrder
from hexfall_rules.hero.conditions import CONDITIONS, GM_CONDITIONS, RULE_CONDITIONS, Condition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.labels import LABELS
from hexfall_rules.hero.lasting import with_added_values
from hexfall_rules.hero.maneuvers import STANDARD
from hexfall_rules.hero.options import Options, house_rules
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.hero.sheet import FIGURED, Sheet
from hexfall_rules.hero.sheet_change import with_sheet
from hexfall_rules.hero.short_forms import SheetInput
from hexfall_rules.hero.state import Character
from hexfall_rules.values import Count, Label, Number, Value

# The change that ends each condition's cause, where that is not a maneuver, an effect or a power.
_CAUSES: dict[Condition, CombatStateChanges] = {
    "entangled": {"entangle": None},
    "afflicted": {"afflictions": ()},
    "grabbed": {"grip": None},
    "disarmed": {"dropped": ()},
    "awed": {"loses_phase": False},
    "cowed": {"loses_phase": False},
}
DEFAULT_ENTANGLE = Entangle(defense=4, body=4)


class StateInput(Value, frozen=True):
    stun: Number | None = None
    body: Number | None = None
    end: Count | None = None
    conditions: Annotated[tuple[Label, ...], Meta(max_length=40)] | None = None


class CharacterInput(PublicToken, frozen=True, kw_only=True):
    sheet: SheetInput = SheetInput()
    now: StateInput = StateInput()
    minion: bool = False
    order: StandingOrder | None = None


def _initial_state(sheet: Sheet) -> CombatState:
    on = {power.id: "" for power in sheet.powers if power.starts_on}
    return CombatState(sheet.stun, sheet.body, sheet.end, on=on)


def read_character(written: Mapping[str, Any], options: Options) -> Character:
    what = f'The token "{str(written.get("id", ""))[:100]}"'
    token = read(written, CharacterInput, what, LABELS, str(written.get("name") or "")[:100])
    sheet = token.sheet.as_sheet().figured(options)
    fields = asdict(token)
    side = token.side if "side" in normalise_keys(written) else token.id
    fields.update(name=token.name or token.id, side=side, sheet=sheet)
    is_figured = token.sheet.stun == FIGURED and options.edition.figures_characteristics
    fields.update(now=_initial_state(sheet), stun_is_figured=is_figured)
    is_minion = fields.pop("minion")
    character = with_spd_recorded(with_added_values(Character(**fields)))
    character = _changed(character, token.now, options)
    return health.with_derived_conditions(
        character.with_condition("minion") if is_minion else character, options
    )


def write_character(character: Character, options: Options) -> dict[str, Any]:
    """Returns a character's file form, without the figured values that are at their base."""
    own = character.now.form.true_sheet if character.now.form else character.sheet
    bases = own.bases(options)
    sheet = {
        key: value
        for key, value in msgspec.to_builtins(own).items()
        if value != bases.get(key, None) and key != "table_edition"
    }
    return {"sheet": sheet, "minion": character.has("minion")}


def replace_sheet(context: HeroContext, before: Character, edited: Character) -> None:
    sheet, is_figured = edited.sheet, edited.stun_is_figured
    if form := before.now.form:
        form = replace(form, true_sheet=sheet, true_stun_is_figured=is_figured)
        character = before.with_now(form=form)
    else:
        character = with_sheet(context, before.id, sheet, is_figured, powers.turn_off)
    character = character.without_condition("minion")
    if edited.has("minion"):
        character = character.with_condition("minion")
    health.change(context, character)


def _changed(character: Character, written: StateInput, options: Options) -> Character:
    if written.conditions is not None:
        wanted = read_conditions(written.conditions, CONDITIONS)
        character = _with_conditions(character, wanted, options)
    now = character.now
    return character.with_now(
        stun=now.stun if written.stun is None else written.stun,
        body=now.body if written.body is None else written.body,
        end=now.end if written.end is None else written.end,
    )


def _with_conditions(character: Character, wanted: set[Condition], options: Options) -> Character:
    has = set(character.conditions)
    for condition in sorted(has - wanted):
        character = _remove_condition(character.without_condition(condition), condition)
    for condition in sorted(wanted - has):
        character = _add_condition(character, condition, options)
    return character


def _add_condition(character: Character, condition: Condition, options: Options) -> Character:
    """Adds a condition. For one that derives from a value, it sets that value too."""
    now = character.now
    match condition:
        case "knocked_out" if character.sheet.takes_stun:
            return character.with_now(stun=min(now.stun, health.knockout_threshold(options)))
        case "knocked_out" | "dying":
            return character.with_now(body=min(now.body, health.knockout_threshold(options)))
        case "dead":
            return character.with_now(
                body=min(now.body, health.death_threshold(character, options))
            )
        case "flashed" | "afflicted":  # only a power says what it does, and for how long
            return character
        case "dodging":
            return character.using(STANDARD["dodge"])
        case "blocking":
            return character.using(STANDARD["block"])
        case "entangled":
            return character.with_now(entangle=DEFAULT_ENTANGLE)
        case "force_field":
            constant = (p for p in character.sheet.powers if isinstance(p, ConstantPower))
            fields = {power.id: "" for power in constant if power.condition == condition}
            return character.with_now(on=now.on | fields)
    return character.with_condition(condition)


def _remove_condition(character: Character, condition: Condition) -> Character:
    """Removes a condition, together with whatever was causing it."""
    condition = "blind" if condition == "flashed" else condition  # as a Flash stores it
    now = character.now
    character = character.with_now(
        borrowed=tuple(
            loan
            for loan in now.borrowed
            if not (isinstance(loan.power, ConstantPower) and loan.power.condition == condition)
        )
    )
    causing = {power.id for power in character.powers_on if power.condition == condition}
    character = character.with_now(**_CAUSES.get(condition, {}))
    return character.with_now(
        maneuvers=tuple(row for row in now.maneuvers if row.rule.condition != condition),
        mental_holds=tuple(each for each in now.mental_holds if each.condition != condition),
        effects={key: each for key, each in now.effects.items() if each.condition != condition},
        on={key: wall for key, wall in now.on.items() if key not in causing},
    )


def set_now(context: HeroContext, before: Character, written: Mapping[str, Any]) -> None:
    values = read(written, StateInput, "That value", LABELS, before.name)
    after = _changed(before, values, context.fight.options)
    name = before.named
    for key in VITALS:
        old, new = before.vital(key), after.vital(key)
        if old != new:
            change = Secret((name,), f"'s {key.upper()} from {old} to {new}.", ".")
            context.log("The GM changes ", name, change, tone="gm")
    for state in (*GM_CONDITIONS, *RULE_CONDITIONS):
        if (state in before.conditions) != (holds := state in after.conditions):
            words = f" is {'now' if holds else 'no longer'} {state.replace('_', ' ')}."
            outcome = Secret((name,), words, " has changed.") if state == "minion" else words
            context.log("The GM rules that ", name, outcome, tone="gm")
    health.change(context, after)


def remove(context: HeroContext, command: RemoveToken) -> None:
    powers.drop_everything(context, context.token(command.target).id)
    gm_edits.remove(context, command)


def set_options(context: HeroContext, command: SetOptions) -> None:
    before = context.fight.options
    written = asdict(before) | normalise_keys(command.options)
    rules = house_rules(type(before))
    labels = {rule.key: rule.label for rule in rules}
    options = read(written, type(before), "A house rule", labels, "House rules")
    context.update(options=options)
    for rule in rules:
        if getattr(before, rule.key) != (value := getattr(options, rule.key)):
            label = next(choice.label for choice in rule.choices if choice.value == value)
            context.log(f"House rule. {rule.label}: {label}.", tone="gm")
    for character in context.tokens.values():
        sheet, shift = character.sheet, 0
        if character.stun_is_figured and options.stun_includes_body != before.stun_includes_body:
            shift = sheet.body if options.stun_includes_body else -sheet.body
        refigured = replace(character, sheet=replace(sheet, stun=max(0, sheet.stun + shift)))
        health.change(context, refigured.with_now(stun=character.now.stun + shift))
