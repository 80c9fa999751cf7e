"""Changing a table's map. The players' characters come along, as they are."""

from itertools import chain, count
from typing import Any

from hexfall import scenario
from hexfall.table import roster
from hexfall.table.commands import ChangeMap
from hexfall.table.state import AnyTable
from hexfall_rules.board.hexes import ORIGIN
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.fight import Token
from hexfall_rules.play.knowledge import EVERYTHING
from hexfall_rules.play.scene import AnyScene


def change_map(table: AnyTable, scene: AnyScene, command: ChangeMap) -> None:
    require_nothing_waiting(scene)
    if table.game.show_clock(table.fight, EVERYTHING):
        raise Refusal("End the combat before changing the map.")
    new = _chosen(command.to)
    if new.ruleset != table.ruleset:
        raise Refusal(
            f"That encounter is for {new.game.about.title}, which this table does not play."
        )
    party = [token for token in scene.tokens.values() if token.owner]
    # The party takes the places of the encounter's own heroes, if there is a party.
    stand_ins = [token for token in new.fight.tokens.values() if token.owner and party]
    others = [token for token in new.fight.tokens.values() if token not in stand_ins]
    scene.update(board=new.fight.board, tokens={})

    taken = {*table.roster, *(token.id for token in party)}
    for token in others:
        ids = chain([token.id], (f"{token.id[:90]}-{n}" for n in count(2)))
        unused = next(key for key in ids if key not in taken and key not in scene.tokens)
        scene.put(token, id=unused)
    for index, token in enumerate(party):
        _bring(scene, token, stand_ins[index % len(stand_ins)] if stand_ins else None)
    scene.tell(f"The scene changes: {new.title}.", tone="clock")
    table.game.proceed(scene)


def _chosen(to: str | dict[str, Any]) -> AnyTable:
    return (scenario.encounter(to) if isinstance(to, str) else scenario.scenario_from(to)).table


def _bring(scene: AnyScene, token: Token, stand_in: Token | None) -> None:
    if scene.thing(token.id):
        raise Refusal(f'That map has a wall or an object with the id "{token.id}".')
    at = next(roster.free_hexes(scene, stand_in.at if stand_in else ORIGIN), None)
    if not at or at not in scene.board:
        raise Refusal("That map has no room for ", token.named, ". Give it a token with an owner.")
    scene.put(token, at=at, altitude=0, side=stand_in.side if stand_in else token.side)
