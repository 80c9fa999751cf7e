"""Making a map ready, and bringing the players' characters to it as they are."""

from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from hexfall import exact, scenario
from hexfall.table import atlas, roster
from hexfall.table.commands import AddMap, ChangeMap
from hexfall.table.state import AnyTable, Shelved
from hexfall_rules.board.hexes import ORIGIN, Hex
from hexfall_rules.play import fog
from hexfall_rules.play.building.land import EVERYWHERE
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.fight import Token
from hexfall_rules.play.knowledge import EVERYTHING
from hexfall_rules.play.scene import AnyScene

BLANK = {
    "title": "A new map",
    "map": {
        "corners": [[-15.1, -9.1], [15.1, 9.1]],
        "scenery": [{"look": "concrete", "points": [list(point) for point in EVERYWHERE]}],
    },
    "tokens": [],
}


def add_map(table: AnyTable, scene: AnyScene, command: AddMap) -> AnyTable:
    party = [token.id for token in scene.tokens.values() if token.owner]
    source = command.source or BLANK | {"ruleset": table.ruleset}
    shelved = _made_ready(table, source, taken=set(scene.tokens))
    scene.result["id"] = map_id = atlas.unused_id(table)
    for key in party:  # so that the GM can put them where they are to arrive
        table = roster.enrolled(table, key)
    return atlas.with_shelved(table, map_id, replace(shelved, title=command.title or shelved.title))


def change_map(table: AnyTable, scene: AnyScene, command: ChangeMap) -> AnyTable:
    """A map from the shelf changes places with the one in play. Any other takes its place."""
    require_nothing_waiting(scene)
    if table.game.show_clock(table.fight, EVERYTHING):
        raise Refusal("End the combat before changing the map.")
    if command.to == table.map_id:
        raise Refusal("The players are already on that map.")
    party = party_of(table, scene)
    if isinstance(command.to, str) and command.to in table.maps:
        map_id, shelved = command.to, table.maps[command.to]
        table = atlas.put_away(atlas.without_shelved(table, map_id), scene)
    else:
        map_id = atlas.replacement_id(table)
        shelved = _made_ready(table, command.to, taken={token.id for token in party})
    bring(table, scene, party, shelved)
    scene.tell(f"The scene changes: {shelved.title}.", tone="clock")
    table.game.proceed(scene)
    return replace(table, map_id=map_id, map_title=shelved.title)


def party_of(table: AnyTable, scene: AnyScene) -> list[Token]:
    """The players' tokens on the map in play, freed from any hold by those who stay behind."""
    others = [key for key, token in table.fight.tokens.items() if not token.owner]
    return list(atlas.cleared(table, scene, others).tokens.values())


def _made_ready(table: AnyTable, source: str | dict[str, Any], taken: set[str]) -> Shelved[Any]:
    """Its tokens get ids that no other character of the table has."""
    if isinstance(source, str):
        new = scenario.encounter(source).table
    else:
        new = scenario.scenario_from(source).table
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
    tokens = {ids[key]: exact.renamed(token, ids) for key, token in new.fight.tokens.items()}
    fight = replace(new.fight, tokens=tokens, options=table.fight.options, memories={})
    heroes = {key: token.owner for key, token in tokens.items() if token.owner}
    return Shelved(new.title, fog.surveyed(None, fight, is_in_play=False), stand_ins=heroes)


def bring(table: AnyTable, scene: AnyScene, party: list[Token], shelved: Shelved[Any]) -> None:
    """Sets the scene to a shelved map, with the party on it.

    Each goes where the GM put them, where they last stood, or where the encounter has a hero.
    """
    scene.fight = replace(shelved.fight, options=table.fight.options)
    if not party:
        return
    own = {token.id: scene.tokens[token.id] for token in party if token.id in scene.tokens}
    stand_ins = [token for token in _stand_ins(table, shelved, party) if token.id not in own]
    gone = {*own, *(token.id for token in stand_ins)}
    staying = [key for key in scene.tokens if key not in gone]
    scene.update(tokens={key: scene.tokens[key] for key in staying})
    places = shelved.places | {key: token.at for key, token in own.items()}
    # Those who have a place go first, so that nobody else takes it.
    for index, token in sorted(enumerate(party), key=lambda each: each[1].id not in places):
        if scene.thing(token.id):
            raise Refusal(f'That map has a wall or an object with the id "{token.id}".')
        like = stand_ins[index % len(stand_ins)] if stand_ins else None
        near = like.at if like else next(iter(places.values()), _middle(scene))
        at = next(roster.free_hexes(scene, places.get(token.id, near), token.size), None)
        if not at or at not in scene.board:
            raise Refusal("That map has no room for ", token.named, ". Put them on it first.")
        scene.put(token, at=at, altitude=0.0, side=like.side if like else token.side)
    in_order = (*staying, *(token.id for token in party))
    scene.update(tokens={key: scene.tokens[key] for key in in_order})


def _stand_ins(table: AnyTable, shelved: Shelved[Any], party: list[Token]) -> list[Token]:
    """The encounter's own heroes, except any that the GM has given to another player."""
    owned = [token for token in shelved.fight.tokens.values() if token.owner]
    if shelved.stand_ins is not None:
        return [token for token in owned if shelved.stand_ins.get(token.id) == token.owner]
    # With no record of them, a seated player's token stays unless the party has its twin.
    names = {token.name for token in party}
    return [token for token in owned if token.owner not in table.seats or token.name in names]


def _middle(scene: AnyScene) -> Hex:
    low, high = scene.board.bounds
    return ORIGIN if ORIGIN in scene.board else Hex.containing(low.toward(high, 0.5))
