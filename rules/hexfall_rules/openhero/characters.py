"""Reads a character from a file, and applies the GM's changes to one."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from hexfall_rules.engine.commands import SetOptions
from hexfall_rules.engine.conditions import read_conditions
from hexfall_rules.engine.events import Secret
from hexfall_rules.engine.fight import PublicToken
from hexfall_rules.engine.parsing import normalise_keys, read
from hexfall_rules.openhero import health
from hexfall_rules.openhero.commands import Weakness
from hexfall_rules.openhero.conditions import CONDITIONS, GM_CONDITIONS, Condition
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.labels import LABELS
from hexfall_rules.openhero.options import Options, label_of, value_text
from hexfall_rules.openhero.sheet import OpenSheet
from hexfall_rules.openhero.state import VITALS, Character, CombatState
from hexfall_rules.values import Count, Label, Value


class StateInput(Value, frozen=True):
    hp: Count | None = None
    pr: Count | None = None
    ar: Count | None = None
    conditions: Annotated[tuple[Label, ...], Meta(max_length=40)] | None = None


class CharacterInput(PublicToken, frozen=True, kw_only=True):
    sheet: OpenSheet = OpenSheet()
    now: StateInput = StateInput()


def read_character(written: Mapping[str, Any]) -> Character:
    what = f'The token "{str(written.get("id", ""))[:100]}"'
    token = read(written, CharacterInput, what, LABELS, str(written.get("name") or "")[:100])
    fields, sheet = asdict(token), token.sheet
    side = token.side if "side" in normalise_keys(written) else token.id
    fields.update(name=token.name or token.id, side=side)
    fields.update(now=CombatState(sheet.hp, sheet.pr, sheet.ar))
    return health.with_derived_conditions(_changed(Character(**fields), token.now))


def replace_sheet(context: OpenContext, before: Character, edited: Character) -> None:
    """Gives a character an edited sheet, keeping what they have lost of HP, PR and AR."""
    now, left = before.now, {}
    for key in VITALS:
        gained = edited.maximum(key) - before.maximum(key)
        left[key] = before.vital(key) - now.shortfall.get(key, 0) + gained
    unconscious = before.has("unconscious") or now.was_unconscious
    after = replace(before, sheet=edited.sheet).with_now(
        hp=max(0, left["hp"]),
        pr=max(0, left["pr"]),
        ar=max(0, left["ar"]),
        shortfall={key: -value for key, value in left.items() if value < 0},
        was_unconscious=unconscious,
    )
    health.change(context, after.with_condition("unconscious") if unconscious else after)


def _changed(character: Character, written: StateInput) -> Character:
    if written.conditions is not None:
        character = _with_conditions(character, read_conditions(written.conditions, CONDITIONS))
    now = character.now
    return character.with_now(
        hp=now.hp if written.hp is None else written.hp,
        pr=now.pr if written.pr is None else written.pr,
        ar=now.ar if written.ar is None else written.ar,
    )


def _with_conditions(character: Character, wanted: set[Condition]) -> Character:
    """Sets conditions. For one that derives from a value, it sets that value too."""
    now, added = character.now, wanted.difference(character.conditions)
    if "pinned" in added:
        wanted.add("grappled")
    if "grappled" not in wanted:
        wanted.discard("pinned")
    if "invisible" not in wanted:
        wanted.discard("located")
    return character.with_now(
        states=tuple(sorted(each for each in GM_CONDITIONS if each in wanted)),
        hp=0 if "incapacitated" in added or "dying" in added else now.hp,
        pr=0 if "fatigued" in added or "dying" in added else now.pr,
        held_by=now.held_by if "grappled" in wanted else None,
        sniping=None if "located" in added else now.sniping,
    )


def set_now(context: OpenContext, before: Character, written: Mapping[str, Any]) -> None:
    values = read(written, StateInput, "That value", LABELS, before.name)
    after, name = _changed(before, values), before.named
    for key in VITALS:
        old, new = before.vital(key), after.vital(key)
        if old != new:
            change = Secret((name,), f"'s {key.upper()} from {old} to {new}.", ".")
            context.log("The GM changes ", name, change, tone="gm")
    for state in GM_CONDITIONS:
        if before.has(state) != after.has(state):
            words = f" is {'now' if after.has(state) else 'no longer'} {state}."
            context.log("The GM rules that ", name, words, tone="gm")
    health.change(context, after)


def set_weakness(context: OpenContext, command: Weakness) -> None:
    character, target = context.token(command.by), context.token(command.target)
    known = character.now.weaknesses | {target.id: command.bonus}
    context.put(
        character.with_now(weaknesses={key: bonus for key, bonus in known.items() if bonus})
    )
    bonus = Secret((character.named,), f"{command.bonus:+}", "a modifier")
    parts = (character.named, " ", bonus, " to hit ", target.named)
    context.log("The GM gives ", *parts, ", for a weakness.", tone="gm")


def set_options(context: OpenContext, command: SetOptions) -> None:
    before = asdict(context.fight.options)
    written = before | normalise_keys(command.options)
    labels = {key: label_of(key) for key in before}
    options = read(written, Options, "A house rule", labels, "House rules")
    context.update(options=options)
    for key, value in asdict(options).items():
        if value != before[key]:
            context.log(f"House rule. {label_of(key)}: {value_text(key, value)}.", tone="gm")
