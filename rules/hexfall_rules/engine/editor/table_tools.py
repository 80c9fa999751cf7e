"""The tools that players can use too: the pen, the eraser and the ruler."""

from itertools import count, pairwise

from hexfall_rules.board.decor import Drawing
from hexfall_rules.board.hexes import Hex, distance
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.editor.commands import Draw, Erase, Ruler
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.values import Value

MAX_PLAYER_DRAWINGS, MAX_GM_DRAWINGS = 200, 1000


class Measurement(Value, frozen=True):
    legs: tuple[int, ...]
    hexes: int
    metres: float


def draw(context: AnyContext, command: Draw) -> None:
    drawings, seat = context.board.drawings, context.knowledge.seat
    if command.hidden and seat:
        raise Refusal("Only the GM can keep a drawing hidden.")
    if command.text and len(command.points) > 1:
        raise Refusal("A label stands at one point.")
    # Each seat has its own limit, so that none can use up another's or count the GM's notes.
    most = MAX_PLAYER_DRAWINGS if seat else MAX_GM_DRAWINGS
    if sum(drawing.owner == seat for drawing in drawings.values()) >= most:
        raise Refusal(f"You have {most:,} drawings on this map. Erase some first.")
    names = (f"drawing-{number:06}" for number in count(context.dice.chance(10**6)))
    name = next(name for name in names if name not in drawings)
    drawing = Drawing(
        name, command.points, command.colour, command.text, seat, command.hidden, command.height
    )
    context.update(board=context.board.with_decor(drawings=drawings | {name: drawing}))
    context.result["id"] = name


def erase(context: AnyContext, command: Erase) -> None:
    drawings, seat = context.board.drawings, context.knowledge.seat
    own = {key for key, drawing in drawings.items() if not seat or drawing.owner == seat}
    # Another seat's drawing may be hidden, so it is refused as if it did not exist.
    for target in command.targets:
        if target not in own:
            raise Refusal(f'You have no drawing "{target}" to erase.')
    if gone := own if command.all else set(command.targets):
        left = {key: drawing for key, drawing in drawings.items() if key not in gone}
        context.update(board=context.board.with_decor(drawings=left))


def measure(context: AnyContext, query: Ruler, metres: float) -> Measurement:
    """Measures a ruler. Between two characters it gives the attack range, including height."""
    board = context.board
    largest_first = sorted(context.tokens.values(), key=lambda token: -token.size)
    if (height := query.height) is not None:  # of two in one hex, the nearer to that storey counts
        largest_first.sort(key=lambda token: -abs(token.figure.feet(board) - height))
    standing: dict[Hex, Token] = {
        cell: token for token in largest_first for cell in token.figure.hexes
    }

    def level(cell: Hex) -> float:
        if cell in standing:
            return standing[cell].figure.feet(board)
        return board.elevation(cell) if height is None else level_beside(board, cell, height)

    legs = tuple(
        line_of_fire(board, standing[a], standing[b]).range
        if a in standing and b in standing and standing[a] is not standing[b]
        else distance(a, b, level(a) - level(b))
        for a, b in pairwise(query.points)
    )
    return Measurement(legs, sum(legs), sum(legs) * metres)
