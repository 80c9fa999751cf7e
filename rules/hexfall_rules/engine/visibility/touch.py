"""A character who walks into something unseen feels what is within reach, and remembers it."""

import numpy as np
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.known import known_map
from hexfall_rules.board.known.secret_doors import public_board
from hexfall_rules.board.sight.cell_mask import CellGrid, Flags, Numbers
from hexfall_rules.board.sight.regions import Outlook, Viewpoint
from hexfall_rules.board.sight.spots import Spots
from hexfall_rules.engine.action_context import AnyContext

REACH = 0.75
"""How far past its own edge a character feels, in hexes. That takes in the next hex's centre."""


class WithinReach:
    """The region that a character can touch. It needs no light, and walls stop it."""

    def __init__(self, board: Board, figure: Figure) -> None:
        self._outlook = Outlook(board, Viewpoint(figure._replace(prone=False)))
        self._centre, self._radius = figure.at.centre, figure.size / 2 + REACH
        self._low = figure.feet(board)
        self._high = self._low + self._radius

    def _is_near(self, xs: Numbers, ys: Numbers) -> Flags:
        return np.asarray(np.hypot(xs - self._centre.x, ys - self._centre.y) <= self._radius)

    @property
    def ground(self) -> CellGrid:
        ground = self._outlook.ground
        return ground.only(self._is_near(*ground.centres()))

    def holds(self, spots: Spots, among: Flags) -> Flags:
        is_level = (spots.lows <= self._high) & (spots.highs >= self._low)
        return self._outlook.holds(spots, among & is_level & self._is_near(spots.xs, spots.ys))


def feel_around(context: AnyContext, token_id: str) -> None:
    """Adds what a character can touch to their player's map, so that the next path goes round."""
    token, memories = context.tokens[token_id], context.fight.memories
    if context.board.fog != "sight" or not token.owner or token.owner not in memories:
        return
    memory, shown = memories[token.owner], public_board(context.board).board
    reach = WithinReach(shown, token.figure)
    known = known_map.update_known_map(memory.board, shown, [reach], memory.outdated)
    if known != memory.board:
        outdated = tuple(key for key in memory.outdated if known.thing(key))
        felt = replace(memory, board=known, outdated=outdated)
        context.update(memories=memories | {token.owner: felt})
