"""What players use too: the pen, the eraser and the ruler."""

from itertools import count, pairwise

from hexfall_rules.board.decor import Drawing
from hexfall_rules.board.hexes import Hex, distance
from hexfall_rules.play.building.commands import Draw, Erase, Ruler
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.fight import Token
from hexfall_rules.play.scene import AnyScene
from hexfall_rules.play.targets import bearing
from hexfall_rules.values import Value

PLAYER_DRAWINGS, GM_DRAWINGS = 200, 1000


class Measured(Value, frozen=True):
    legs: tuple[int, ...]
    hexes: int
    metres: float


def draw(scene: AnyScene, command: Draw) -> None:
    drawings, seat = scene.board.drawings, scene.knowledge.seat
    if command.hidden and seat:
        raise Refusal("Only the GM can keep a drawing hidden.")
    if command.text and len(command.points) > 1:
        raise Refusal("A label stands at one point.")
    # Each seat has its own allowance, so that none can use up another's or count the GM's notes.
    most = PLAYER_DRAWINGS if seat else GM_DRAWINGS
    if sum(drawing.owner == seat for drawing in drawings.values()) >= most:
        raise Refusal(f"You have {most:,} drawings on this map. Erase some first.")
    names = (f"drawing-{number:06}" for number in count(scene.dice.chance(10**6)))
    name = next(name for name in names if name not in drawings)
    drawing = Drawing(name, command.points, command.colour, command.text, seat, command.hidden)
    scene.update(board=scene.board.with_decor(drawings=drawings | {name: drawing}))
    scene.result["id"] = name


def erase(scene: AnyScene, command: Erase) -> None:
    drawings, seat = scene.board.drawings, scene.knowledge.seat
    own = {key for key, drawing in drawings.items() if not seat or drawing.owner == seat}
    # Another's drawing is refused like one that is not there, since it may be hidden.
    for target in command.targets:
        if target not in own:
            raise Refusal(f'You have no drawing "{target}" to erase.')
    if gone := own if command.all else set(command.targets):
        left = {key: drawing for key, drawing in drawings.items() if key not in gone}
        scene.update(board=scene.board.with_decor(drawings=left))


def measure(scene: AnyScene, query: Ruler, metres: float) -> Measured:
    """From one character to another it gives the range of an attack, heights and all."""
    board = scene.board
    largest_first = sorted(scene.tokens.values(), key=lambda token: -token.size)
    standing: dict[Hex, Token] = {
        cell: token for token in largest_first for cell in token.figure.hexes
    }

    def level(cell: Hex) -> float:
        return standing[cell].figure.feet(board) if cell in standing else board.elevation(cell)

    legs = tuple(
        bearing(board, standing[a], standing[b]).range
        if a in standing and b in standing and standing[a] is not standing[b]
        else distance(a, b, level(a) - level(b))
        for a, b in pairwise(query.points)
    )
    return Measured(legs, sum(legs), sum(legs) * metres)
