"""Reads and writes a token's complete state in a scenario file.

`now` holds what people write by hand: a few values and conditions. All other state goes in
`exactly`, in its stored form.
"""

from collections.abc import Mapping
from typing import Any

import msgspec

from hexfall.games import AnyGame
from hexfall.upgrades.format_3_tokens import upgrade_exactly
from hexfall.upgrades.rebuild import DAMAGE
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import PublicToken, Token
from hexfall_rules.engine.parsing import normalise_keys
from hexfall_rules.engine.support import on_its_floor
from hexfall_rules.values import MAX_NUMBER, as_json

KEY = "exactly"
TABLE_FIELDS = ("copy_of", "revision")
"""The fields that link a token to its table's roster, which is not exported."""
MAX_STORED_NUMBER = 100 * MAX_NUMBER


def read_token(game: AnyGame, fight: Any, written: Mapping[str, Any]) -> Token:
    fields = normalise_keys(written)
    exactly = fields.pop(KEY, None)
    token: Token = on_its_floor(fight.board, game.read_token(fight, fields))
    if exactly is None:
        return token
    what = f'The "{KEY}" of the token "{token.id}"'
    stored = as_json(token)
    if not isinstance(exactly, dict) or not set(exactly) <= _own_fields(stored):
        raise Refusal(f"{what} may hold only: {', '.join(sorted(_own_fields(stored)))}.")
    if not _is_within_limits(exactly):
        raise Refusal(f"{what} has a number that is too large.")
    try:
        exactly = upgrade_exactly(exactly, stored["sheet"])
    except DAMAGE as error:
        raise Refusal(f"{what} is not right: {str(error)[:300]}.") from None
    for key, value in exactly.items():
        is_part = isinstance(value, dict) and isinstance(stored[key], dict)
        stored[key] = stored[key] | value if is_part else value
    try:
        return msgspec.convert(stored, type(token))
    except msgspec.ValidationError as error:
        raise Refusal(f"{what} is not right: {str(error)[:300]}.") from None


def write_token(game: AnyGame, fight: Any, token: Token) -> dict[str, Any]:
    stored = as_json(token)
    written = {key: stored[key] for key in PublicToken.__struct_fields__} | game.write_token(
        fight, token
    )
    written["altitude"] = min(token.altitude, MAX_NUMBER)
    now = {key: max(-MAX_NUMBER, min(MAX_NUMBER, stored["now"][key])) for key in game.vitals}
    written["now"] = now | {"conditions": list(game.show_token(fight, token, True).conditions)}
    read_back = as_json(on_its_floor(fight.board, game.read_token(fight, as_json(written))))
    exactly = {}
    for key in sorted(_own_fields(stored)):
        if (value := stored[key]) != (other := read_back[key]):
            is_part = isinstance(value, dict) and isinstance(other, dict)
            exactly[key] = {k: v for k, v in value.items() if v != other[k]} if is_part else value
    return written | ({KEY: exactly} if exactly else {})


def with_new_ids(game: AnyGame, token: Token, ids: Mapping[str, str]) -> Token:
    """Returns the token with its own id, and the ids of tokens that it refers to, replaced."""

    def followed(value: Any, is_id: bool) -> Any:
        if isinstance(value, dict):
            return {
                followed(k, is_id): followed(v, k in game.token_id_fields) for k, v in value.items()
            }
        if isinstance(value, list):
            return [followed(item, is_id) for item in value]
        return ids.get(value, value) if is_id and isinstance(value, str) else value

    stored = as_json(token)
    stored.update(id=followed(token.id, True), now=followed(stored["now"], False))
    return msgspec.convert(stored, type(token))


def _own_fields(stored: Mapping[str, Any]) -> set[str]:
    return set(stored).difference(PublicToken.__struct_fields__, TABLE_FIELDS)


def _is_within_limits(value: Any, depth: int = 0) -> bool:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return depth < 20 and all(_is_within_limits(item, depth + 1) for item in items)
    return not isinstance(value, int | float) or abs(value) <= MAX_STORED_NUMBER
