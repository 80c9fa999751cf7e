"""Adds a map to a table, and moves the players' characters to it in their current state."""

from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from hexfall.scenarios import scenario_reader, token_serialization
from hexfall.table import maps
from hexfall.table.characters import roster
from hexfall.table.commands import AddMap, ChangeMap
from hexfall.table.state import AnyTable, InactiveMap
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import ORIGIN, Hex
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.editor.terrain import EVERYWHERE
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.engine.relocation import relocate
from hexfall_rules.engine.visibility import fog
from hexfall_rules.engine.visibility.knowledge import EVERYTHING

BLANK = {
    "title": "A new map",
    "map": {
        "corners": [[-15.1, -9.1], [15.1, 9.1]],
        "scenery": [{"look": "concrete", "points": [list(point) for point in EVERYWHERE]}],
    },
    "tokens": [],
}


def blank_table(ruleset: str) -> AnyTable:
    return scenario_reader.scenario_from(BLANK | {"ruleset": ruleset}).table


def add_map(table: AnyTable, context: AnyContext, command: AddMap) -> AnyTable:
    party = [token.id for token in context.tokens.values() if token.owner]
    source = command.source or BLANK | {"ruleset": table.ruleset}
    inactive = _prepare_map(table, source, taken=set(context.tokens))
    context.result["id"] = map_id = maps.unused_id(table)
    for key in party:  # so that the GM can choose where they arrive
        table = roster.with_roster_entry(table, key)
    return maps.with_inactive_map(
        table, map_id, replace(inactive, title=command.title or inactive.title)
    )


def change_map(table: AnyTable, context: AnyContext, command: ChangeMap) -> AnyTable:
    """Changes the active map. An inactive map swaps with it, and any other map replaces it."""
    require_nothing_waiting(context)
    if table.game.show_clock(table.fight, EVERYTHING):
        raise Refusal("End the combat before changing the map.")
    if command.to == table.map_id:
        raise Refusal("The players are already on that map.")
    party = party_of(table, context)
    if isinstance(command.to, str) and command.to in table.maps:
        map_id, inactive = command.to, table.maps[command.to]
        table = maps.store_active_map(maps.without_inactive_map(table, map_id), context)
    else:
        map_id = maps.replacement_id(table)
        inactive = _prepare_map(table, command.to, taken={token.id for token in party})
    bring(table, context, party, inactive)
    context.log(f"The scene changes: {inactive.title}.", tone="clock")
    table.game.proceed(context)
    return replace(table, map_id=map_id, map_title=inactive.title)


def party_of(table: AnyTable, context: AnyContext) -> list[Token]:
    """Returns the players' tokens on the active map, freed from holds by those who stay behind."""
    others = [key for key, token in table.fight.tokens.items() if not token.owner]
    return list(maps.without_tokens(table, context, others).tokens.values())


def _prepare_map(
    table: AnyTable, source: str | dict[str, Any], taken: set[str]
) -> InactiveMap[Any]:
    """Returns a new inactive map, whose token ids are unique across the table."""
    if isinstance(source, str):
        new = scenario_reader.encounter(source).table
    else:
        new = scenario_reader.scenario_from(source).table
    if new.ruleset != table.ruleset:
        raise Refusal(
            f"That encounter is for {new.game.about.title}, which this table does not play."
        )
    taken = taken.union(table.roster, *(each.fight.tokens for each in table.maps.values()))
    ids = {}
    for key in new.fight.tokens:
        tries = chain([key], (f"{key[:90]}-{n}" for n in count(2)))
        ids[key] = next(each for each in tries if each not in taken)
        taken.add(ids[key])
    tokens = {
        ids[key]: token_serialization.with_new_ids(table.game, token, ids)
        for key, token in new.fight.tokens.items()
    }
    fight = replace(
        new.fight.with_new_ids(ids), tokens=tokens, options=table.fight.options, memories={}
    )
    heroes = {key: token.owner for key, token in tokens.items() if token.owner}
    return InactiveMap(new.title, fog.update_fog(None, fight, is_in_play=False), stand_ins=heroes)


def bring(
    table: AnyTable, context: AnyContext, party: list[Token], inactive: InactiveMap[Any]
) -> None:
    """Sets the context's fight to an inactive map, with the party on it.

    Each goes where the GM put them, where they last stood, or where the encounter has a hero,
    and on that storey. Failing those, each goes beside one of the others.
    """
    context.fight = replace(inactive.fight, options=table.fight.options)
    if not party:
        return
    own = {token.id: context.tokens[token.id] for token in party if token.id in context.tokens}
    stand_ins = [token for token in _stand_ins(inactive) if token.id not in own]
    gone = {*own, *(token.id for token in stand_ins)}
    staying = [key for key in context.tokens if key not in gone]
    context.update(tokens={key: context.tokens[key] for key in staying})
    places = {key: (at, inactive.altitudes.get(key, 0)) for key, at in inactive.places.items()}
    places |= {key: (token.at, token.altitude) for key, token in own.items()}
    friends = ((token.at, token.altitude) for token in context.tokens.values() if token.owner)
    beside = next(chain(places.values(), friends), (_middle(context), 0))
    # Those who have a place go first, so that nobody else takes it.
    for index, token in sorted(enumerate(party), key=lambda each: each[1].id not in places):
        if context.thing(token.id):
            raise Refusal(f'That map has a wall or an object with the id "{token.id}".')
        like = stand_ins[index % len(stand_ins)] if stand_ins else None
        near, above = places.get(token.id) or ((like.at, like.altitude) if like else beside)
        board = context.board
        feet = level_beside(board, near, board.elevation(near) + above)
        hexes = roster.free_hexes(context, near, token.size, altitude_over(board, near, feet))
        at = next(hexes, None)
        if not at or at not in context.board:
            raise Refusal("That map has no room for ", token.named, ". Put them on it first.")
        altitude = altitude_over(board, at, level_beside(board, at, max(feet, board.elevation(at))))
        relocate(context, replace(token, side=(like or token).side), at, altitude, "placed")
    in_order = (*staying, *(token.id for token in party))
    context.update(tokens={key: context.tokens[key] for key in in_order})


def _stand_ins(inactive: InactiveMap[Any]) -> list[Token]:
    """Returns the encounter's own heroes, except any that the GM has given to another player."""
    owned = (token for token in inactive.fight.tokens.values() if token.owner)
    return [token for token in owned if inactive.stand_ins.get(token.id) == token.owner]


def _middle(context: AnyContext) -> Hex:
    low, high = context.board.bounds
    return ORIGIN if ORIGIN in context.board else Hex.containing(low.toward(high, 0.5))
