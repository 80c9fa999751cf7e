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
    party = [key for key, token in scene.tokens.items() if token.owner]
    travellers = atlas.cleared(table, scene, [key for key in scene.tokens if key not in party])
    if isinstance(command.to, str) and command.to in table.maps:
        shelved, fight = table.maps[command.to], atlas.opened(table, command.to).fight
        table = atlas.put_away(atlas.discarded(table, command.to), scene)
        table = replace(table, map_id=command.to)
    else:
        shelved = _made_ready(table, command.to, taken=set(party))
        fight = shelved.fight
    scene.fight = fight
    _bring(scene, list(travellers.tokens.values()), shelved.places)
    scene.tell(f"The scene changes: {shelved.title}.", tone="clock")
    table.game.proceed(scene)
    return replace(table, map_title=shelved.title)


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
    return Shelved(new.title, fog.surveyed(None, fight, is_in_play=False))


def _bring(scene: AnyScene, party: list[Token], places: dict[str, Hex]) -> None:
    """Each goes where the GM put them, where they last stood, or where the map has a hero."""
    if not party:
        return
    own = {token.id: scene.tokens[token.id] for token in party if token.id in scene.tokens}
    stand_ins = [token for token in scene.tokens.values() if token.owner and token.id not in own]
    gone = {*own, *(token.id for token in stand_ins)}
    scene.update(tokens={key: token for key, token in scene.tokens.items() if key not in gone})
    places = places | {key: token.at for key, token in own.items()}
    for index, token in enumerate(party):
        if scene.thing(token.id):
            raise Refusal(f'That map has a wall or an object with the id "{token.id}".')
        like = stand_ins[index % len(stand_ins)] if stand_ins else None
        near = like.at if like else next(iter(places.values()), _middle(scene))
        at = next(roster.free_hexes(scene, places.get(token.id, near), token.size), None)
        if not at or at not in scene.board:
            raise Refusal("That map has no room for ", token.named, ". Put them on it first.")
        scene.put(token, at=at, altitude=0.0, side=like.side if like else token.side)


def _middle(scene: AnyScene) -> Hex:
    low, high = scene.board.bounds
    return ORIGIN if ORIGIN in scene.board else Hex.containing(low.toward(high, 0.5))
