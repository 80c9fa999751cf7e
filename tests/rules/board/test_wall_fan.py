import random

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import Wall
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.wall_fan import WallFan


def test_a_fan_finds_the_same_crossings_as_testing_every_wall():
    chance = random.Random(1)
    cells = [Hex(q, r) for q in range(-7, 8) for r in range(-7, 8)]

    def somewhere():  # often a centre, where lines touch ends and run along walls
        anywhere = Point(chance.uniform(-8, 8), chance.uniform(-8, 8))
        return chance.choice([anywhere, chance.choice(cells).centre])

    ends = [pair for _ in range(80) if len(set(pair := (somewhere(), somewhere()))) == 2]
    walls = {f"w{n}": Wall(f"w{n}", start, end, 1, 1) for n, (start, end) in enumerate(ends)}
    board = Board(radius=20, walls=walls)
    for origin in chance.sample(cells, 8):
        fan = WallFan(board, origin.centre, list(walls))
        for cell in set(cells) - {origin}:
            line = origin.centre, cell.centre
            assert board.crossings(*line, fan.toward(cell.centre)) == board.crossings(*line, walls)
