"""Plays a scenario's steps with no server, and checks what each step expects."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from hexfall.scenarios.scenario_reader import Scenario
from hexfall.table.commands import ParsedCommand, parse
from hexfall.table.decide import decide
from hexfall.table.state import AnyTable, JournalEntry
from hexfall_rules.engine.dice import RandomSource
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import PublicToken
from hexfall_rules.engine.parsing import normalise_keys, normalise_keyword
from hexfall_rules.engine.visibility.knowledge import EVERYTHING, ShownLine
from hexfall_rules.values import as_json

COVER_TOLERANCE = 5
TOLERANCE = 0.001
_NOT_IN_A_LINE = {*PublicToken.__struct_fields__, "sheet", "effects", "shines", "on_floor"}
_NOT_IN_A_LINE -= {"at", "altitude", "facing"}


class StepResult(NamedTuple):
    line: dict[str, Any]
    told: list[ShownLine]
    unmet: list[str]


def play(scenario: Scenario, chance: RandomSource = secrets.randbelow) -> Iterator[StepResult]:
    """Yields each step's result.

    An unreadable step is an error, unless it expects to be refused.
    """
    table = scenario.table
    steps = [_read_step(table, number, step) for number, step in enumerate(scenario.steps, 1)]
    journal: dict[int, JournalEntry] = {}
    for number, (parsed, expect) in enumerate(steps, 1):
        entry, result, error = None, None, None
        try:
            if isinstance(parsed, Refusal):
                raise parsed
            table, entry, result = decide(table, None, parsed, chance, journal.__getitem__)
        except Refusal as refusal:
            error = str(refusal)
        if entry:
            journal[entry.seq] = entry
        line = {"step": number, "ok": not error, "error": error, "result": result, **_state(table)}
        line = as_json(line)
        shown = EVERYTHING.events(entry.events if entry else ())
        told = [event for event in shown if isinstance(event, ShownLine)]
        yield StepResult(line, told, list(mismatches({"ok": True} | expect, line)))


def _read_step(
    table: AnyTable, number: int, step: dict[str, Any]
) -> tuple[ParsedCommand | Refusal, dict[str, Any]]:
    expect: dict[str, Any] = {}
    try:
        fields = normalise_keys(step)
        if not isinstance(written := fields.pop("expect", {}), dict):
            raise Refusal('"expect" must be a JSON object.')
        expect = normalise_keys(written)
        command, envelope = parse(table.game, fields)
    except Refusal as refusal:
        if expect.get("ok") is False:
            return refusal, expect
        raise Refusal(f"Step {number}: {refusal}") from None
    return ParsedCommand(command, replace(envelope, prompts=bool(envelope.prompts))), expect


def _state(table: AnyTable) -> dict[str, Any]:
    game, fight = table.game, table.fight
    tokens = {}
    for key, token in fight.tokens.items():
        view = game.show_token(fight, token, with_sheet=True)
        shown = dict(zip(view.__struct_encode_fields__, msgspec.structs.astuple(view), strict=True))
        tokens[key] = {name: value for name, value in shown.items() if name not in _NOT_IN_A_LINE}
    objects = fight.board.objects.values()
    return {
        "clock": game.show_clock(fight, EVERYTHING),
        "tokens": tokens,
        "objects": {thing.id: {"body": thing.body, "broken": thing.broken} for thing in objects},
        "floors": {key: {"holes": floor.holes} for key, floor in fight.board.floors.items()},
    }


def mismatches(expected: Any, actual: Any, path: str = "") -> Iterator[str]:
    """Yields each way in which an actual result differs from what a step expects.

    >>> expected = {"result": {"hit": True, "cover": 50}}
    >>> list(mismatches(expected, {"result": {"hit": False, "cover": 47}}))
    ['result.hit is false, not true']
    """
    if path.startswith("floors.") and path.endswith(".holes") and isinstance(expected, list):
        if set(map(_format_value, expected)) != set(map(_format_value, actual)):
            yield f"{path} is {_format_value(actual)}, not {_format_value(expected)}"
    elif path.endswith(".conditions") and isinstance(expected, dict) and isinstance(actual, list):
        yield from _condition_mismatches(normalise_keys(expected), actual, path)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for written, value in expected.items():
            key = written if written in actual else normalise_keyword(written)
            where = f"{path}.{key}" if path else key
            yield from (
                mismatches(value, actual[key], where) if key in actual else [f"{where} is missing"]
            )
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from mismatches(*pair, f"{path}[{index}]")
    elif not _matches(expected, actual, COVER_TOLERANCE if path.endswith(".cover") else TOLERANCE):
        yield f"{path} is {_format_value(actual)}, not {_format_value(expected)}"


def _condition_mismatches(expected: dict[str, Any], actual: list[str], path: str) -> Iterator[str]:
    for test, names in expected.items():
        if test not in ("has", "lacks") or not isinstance(names, list):
            yield f'{path} is checked with lists called "has" and "lacks"'
            continue
        for name in (normalise_keyword(str(name)) for name in names):
            if (name in actual) != (test == "has"):
                yield f"{path} {'lacks' if test == 'has' else 'has'} {name}"


def _matches(expected: Any, actual: Any, tolerance: float) -> bool:
    if isinstance(expected, str) and type(actual) in (int, float):
        with suppress(ValueError):  # numbers may be written in quotes, as in the rest of a file
            expected = float(expected)
    if type(expected) in (int, float) and type(actual) in (int, float):
        return bool(actual - tolerance <= expected <= actual + tolerance)
    return type(expected) is type(actual) and bool(expected == actual)


def _format_value(value: Any) -> str:
    return msgspec.json.encode(value).decode()
