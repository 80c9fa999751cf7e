"""Plays a scenario's steps with no server, and checks what each step expects."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from hexfall.scenario import Scenario
from hexfall.table.commands import Order, parse
from hexfall.table.decide import decide
from hexfall.table.state import AnyTable, Entry
from hexfall_rules.play.dice import Chance
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.fight import Piece
from hexfall_rules.play.knowledge import EVERYTHING, ShownLine
from hexfall_rules.play.reading import keywords, word

COVER_TOLERANCE = 5
TOLERANCE = 0.001
_NOT_IN_A_LINE = {*Piece.__struct_fields__, "sheet"} - {"at", "altitude", "facing"}


class Played(NamedTuple):
    line: dict[str, Any]
    told: list[ShownLine]
    unmet: list[str]


def play(scenario: Scenario, chance: Chance = secrets.randbelow) -> Iterator[Played]:
    """A step that cannot be read is a fault in the file, unless it expects to be refused."""
    table = scenario.table
    steps = [_read_step(table, number, step) for number, step in enumerate(scenario.steps, 1)]
    journal: dict[int, Entry] = {}
    for number, (order, expect) in enumerate(steps, 1):
        entry, result, error = None, None, None
        try:
            if isinstance(order, Refusal):
                raise order
            table, entry, result = decide(table, None, order, chance, journal.__getitem__)
        except Refusal as refusal:
            error = str(refusal)
        if entry:
            journal[entry.seq] = entry
        line = {"step": number, "ok": not error, "error": error, "result": result, **_state(table)}
        line = msgspec.json.decode(msgspec.json.encode(line))
        shown = EVERYTHING.events(entry.events if entry else ())
        told = [event for event in shown if isinstance(event, ShownLine)]
        yield Played(line, told, list(unmet({"ok": True} | expect, line)))


def _read_step(
    table: AnyTable, number: int, step: dict[str, Any]
) -> tuple[Order | Refusal, dict[str, Any]]:
    expect: dict[str, Any] = {}
    try:
        fields = keywords(step)
        if not isinstance(written := fields.pop("expect", {}), dict):
            raise Refusal('"expect" must be a JSON object.')
        expect = keywords(written)
        command, envelope = parse(table.game, fields)
    except Refusal as refusal:
        if expect.get("ok") is False:
            return refusal, expect
        raise Refusal(f"Step {number}: {refusal}") from None
    return Order(command, replace(envelope, prompts=bool(envelope.prompts))), expect


def _state(table: AnyTable) -> dict[str, Any]:
    game, fight = table.game, table.fight
    tokens = {}
    for key, token in fight.tokens.items():
        shown = msgspec.structs.asdict(game.show_token(fight, token, with_sheet=True))
        tokens[key] = {name: value for name, value in shown.items() if name not in _NOT_IN_A_LINE}
    objects = fight.board.objects.values()
    return {
        "clock": game.show_clock(fight, EVERYTHING),
        "tokens": tokens,
        "objects": {thing.id: {"body": thing.body, "broken": thing.broken} for thing in objects},
    }


def unmet(expected: Any, actual: Any, path: str = "") -> Iterator[str]:
    """How a line differs from the part of it that a step expects.

    >>> list(unmet({"result": {"hit": True, "cover": 50}}, {"result": {"hit": False, "cover": 47}}))
    ['result.hit is false, not true']
    """
    if path.endswith(".conditions") and isinstance(expected, dict) and isinstance(actual, list):
        yield from _unmet_conditions(keywords(expected), actual, path)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for written, value in expected.items():
            key = written if written in actual else word(written)
            where = f"{path}.{key}" if path else key
            yield from (
                unmet(value, actual[key], where) if key in actual else [f"{where} is missing"]
            )
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from unmet(*pair, f"{path}[{index}]")
    elif not _alike(expected, actual, COVER_TOLERANCE if path.endswith(".cover") else TOLERANCE):
        yield f"{path} is {_spelled(actual)}, not {_spelled(expected)}"


def _unmet_conditions(expected: dict[str, Any], actual: list[str], path: str) -> Iterator[str]:
    for test, names in expected.items():
        if test not in ("has", "lacks") or not isinstance(names, list):
            yield f'{path} is checked with lists called "has" and "lacks"'
            continue
        for name in (word(str(name)) for name in names):
            if (name in actual) != (test == "has"):
                yield f"{path} {'lacks' if test == 'has' else 'has'} {name}"


def _alike(expected: Any, actual: Any, tolerance: float) -> bool:
    if isinstance(expected, str) and type(actual) in (int, float):
        with suppress(ValueError):  # the rest of a file may put its numbers in quotes too
            expected = float(expected)
    if type(expected) in (int, float) and type(actual) in (int, float):
        return bool(actual - tolerance <= expected <= actual + tolerance)
    return type(expected) is type(actual) and bool(expected == actual)


def _spelled(value: Any) -> str:
    return msgspec.json.encode(value).decode()
