"""Multiform, Duplication and Summon: taking another sheet, and calling other characters."""

from itertools import count

from msgspec.structs import replace

from hexfall_rules.board.figures import Figure
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.storey_paths import path_finder
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.fight import MAX_TOKENS
from hexfall_rules.engine.gm_edits import unused_id
from hexfall_rules.engine.relocation import as_if_at
from hexfall_rules.engine.support import as_placed, on_its_floor
from hexfall_rules.hero import health, log
from hexfall_rules.hero.active_effects import VITALS, Vital
from hexfall_rules.hero.clock.speed import with_spd_recorded
from hexfall_rules.hero.combat_state import Caller, CombatState, Form
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.self_power import CallingPower, SelfPower
from hexfall_rules.hero.sheet_change import TurnOff, with_sheet
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import power_use, reserves

MAX_ARRIVAL_DISTANCE = 6


def use(context: HeroContext, character: Character, power: SelfPower, turn_off: TurnOff) -> None:
    power_use.require_usable(context, character, power)
    other = _named_by(context, character, power)
    if isinstance(power, CallingPower):
        _require_call(context, character, power)
    at = _arrival(context, character, other) if isinstance(power, CallingPower) else None
    power_use.log_modifiers(context, character, power)
    works = power_use.roll_to_work(context, character.id, power)
    power_use.pay(context, character.id, power)
    reserves.take_share(context, character.id, power.id)
    if not works:
        return
    if isinstance(power, CallingPower) and at is not None:
        _call(context, context.tokens[character.id], power, other, at)
    else:
        _take_form(context, context.tokens[character.id], other, turn_off)


def _named_by(context: HeroContext, character: Character, power: SelfPower) -> Character:
    """Returns the power's character, unhurt and not yet placed."""
    if not power.character and isinstance(power, CallingPower) and power.shares_body:
        sheet = character.sheet
        on = {each.id: "" for each in sheet.powers if each.starts_on}
        now = CombatState(sheet.stun, sheet.body, sheet.end, on=on, form=character.now.form)
        copy_of = character.copy_of or character.id
        twin = replace(character, now=now, size=character.natural_size, copy_of=copy_of)
        return twin.with_condition("minion") if character.has("minion") else twin
    if not power.character:
        raise Refusal(f"{power.title} names no character. Name one in the sheet's editor.")
    if not (other := context.find_character(power.character, character.owner)):
        whose = "this player's" if character.owner else "the GM's"
        raise Refusal(f'{power.title} needs "{power.character}" among {whose} characters.')
    return other


def _take_form(
    context: HeroContext, character: Character, other: Character, turn_off: TurnOff
) -> None:
    form = character.now.form or Form("", character.sheet, character.stun_is_figured)
    context.log(
        character.named, " changes form", Secret((character.named,), f" to {other.name}"), "."
    )
    changed = with_sheet(context, character.id, other.sheet, other.stun_is_figured, turn_off)
    # The GM revealed the sheet that it had, and not this one.
    changed = replace(changed, revealed=False)
    health.change(context, changed.with_now(form=replace(form, name=other.name)))


def leave_form(context: HeroContext, character: Character, turn_off: TurnOff) -> None:
    if not (form := character.now.form):
        raise Refusal(character.named, " is not in another form.")
    context.log(character.named, " changes form.")
    changed = with_sheet(
        context, character.id, form.true_sheet, form.true_stun_is_figured, turn_off
    )
    health.change(context, replace(changed, revealed=False).with_now(form=None))


def called_by(context: HeroContext, character: Character, power_id: str) -> list[Character]:
    caller = Caller(character.id, power_id)
    return [each for each in context.tokens.values() if each.now.caller == caller]


def _require_call(context: HeroContext, character: Character, power: CallingPower) -> None:
    if character.now.caller:
        log.forbid(context, character, " was called by another, and cannot call anybody.")
    if len(called_by(context, character, power.id)) >= power.number:
        log.forbid(context, character, f"'s {power.title} allows only {power.number} at once.")
    if len(context.tokens) >= MAX_TOKENS:
        raise Refusal(f"A map holds at most {MAX_TOKENS} tokens.")


def _arrival(context: HeroContext, character: Character, other: Character) -> Hex:
    """Returns the nearest free hex on the caller's side of any wall."""
    board, body = context.board, Figure("", character.at, character.altitude, size=other.size)
    has_room = path_finder(board, context.fight.crowd(), body).can_stop_at
    for cell in path_finder(board, lambda _: [], body).reach(MAX_ARRIVAL_DISTANCE):
        if has_room(cell) and not board.object_at(
            cell, level_beside(board, cell, body.feet(board))
        ):
            return cell
    raise Refusal("There is no room near ", character.named, ".")


def _damage(character: Character, vital: Vital) -> int:
    return character.stats.value(vital) - character.vital(vital)


def _call(
    context: HeroContext, character: Character, power: CallingPower, other: Character, at: Hex
) -> None:
    taken = {each.name for each in context.tokens.values() if each.owner == character.owner}
    names = (f"{other.name[:90]} {n}" for n in count(2 if other.name in taken else 1))
    board = context.board
    altitude = altitude_over(board, at, level_beside(board, at, character.figure.feet(board)))
    altitude = character.altitude if other.stats.flight and character.flying else altitude
    called = replace(
        as_if_at(other, at, altitude),
        id=unused_id(context),
        name=next(name for name in names if name not in taken),
        facing=character.facing,
        owner=character.owner,
        side=character.side,
        hidden=character.hidden,
    ).with_now(caller=Caller(character.id, power.id))
    if power.shares_body:
        for vital in VITALS:
            called = called.with_vital(vital, called.vital(vital) - _damage(character, vital))
    if context.fight.clock:  # or it would act at once, in the Segment of its caller's Phase
        called = called.with_now(phase_began_at=context.fight.moment, acted_at=context.fight.moment)
    called = context.put(on_its_floor(board, as_placed(with_spd_recorded(called))))
    verb = " splits off " if power.shares_body else " summons "
    context.log(character.named, verb, called.named, ".")
    health.change(context, called)


def rejoin(context: HeroContext, character: Character, duplicates: list[Character]) -> None:
    """Gives a character the average of their own damage and their duplicates'."""
    selves = [character, *duplicates]
    for vital in VITALS:
        average = sum(_damage(each, vital) for each in selves) // len(selves)
        character = character.with_vital(vital, character.stats.value(vital) - average)
    health.change(context, character)
