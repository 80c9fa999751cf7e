"""Finds whom a character can see on other storeys, so that the map can mark them."""

import numpy as np

from hexfall_rules.board.features import EPSILON
from hexfall_rules.board.geometry import nudge
from hexfall_rules.board.sight.rays import Eye
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.fight import Token

# The shares of a figure's height to which lines are drawn.
_FEET_TO_HEAD = (0.01, 0.5, 0.99)


def in_view_at_other_heights(context: AnyContext, viewer: Token) -> tuple[str, ...]:
    """Returns the tokens above and below a character that no floor, wall or cliff hides."""
    board = context.board
    if not board.floors:
        return ()
    feet = viewer.figure.feet(board)
    others = [
        token.figure
        for token in context.tokens.values()
        if context.knowledge.sees(token.id) and abs(token.figure.feet(board) - feet) > EPSILON
    ]
    if not others:
        return ()
    points = [
        (*each.at.centre, each.feet(board) + share * each.height)
        for each in others
        for share in _FEET_TO_HEAD
    ]
    xs, ys, heights = np.array(points, float).T
    eye = Eye(nudge(viewer.at.centre), viewer.figure.eye_height(board))
    clear = eye.sees(board, xs, ys, heights)
    by_token = clear.reshape(len(others), -1)
    return tuple(each.id for each, lines in zip(others, by_token, strict=True) if lines.any())
