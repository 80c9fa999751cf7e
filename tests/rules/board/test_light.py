"""What lights reach, on seeded random maps: the cache and the lit ground against brute force."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from hexfall_rules.board.board import Board, FloorSpot
from hexfall_rules.board.features import Floor
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.light.light_cache import LightCache
from hexfall_rules.board.light.light_sources import fixed_sources
from hexfall_rules.board.light.lit_ground import level_key
from hexfall_rules.board.lights import Light
from hexfall_rules.board.sight.cell_mask import contains
from hexfall_rules.board.surfaces import levels_in
from tests.rules.board.maps import CELLS, is_shut, random_map, steps, within, xy


def with_lamps(board, rng, bases=(None,)):
    lamps = [
        Light(f"lamp{n}", rng.choice(CELLS), rng.randint(0, 5), rng.choice(bases)) for n in range(3)
    ]
    return replace(board, light="dark", lights={lamp.id: lamp for lamp in lamps})


@pytest.mark.parametrize("seed", range(12))
def test_a_character_is_lit_if_a_ray_from_a_lamp_in_range_reaches_them(seed):
    board, _ = random_map(seed)
    walls = {key: replace(wall, height=3) for key, wall in board.walls.items()}
    board = with_lamps(Board(radius=board.radius, walls=walls), Random(seed))
    opaque = [wall for wall in walls.values() if is_shut(wall) and wall.kind != "window"]
    blockers = shapely.MultiLineString([(wall.start, wall.end) for wall in opaque])

    def clear_rays(lamp, cell):
        eye, middle = np.array(xy(lamp.at)), np.array(xy(cell))
        if lamp.at == cell:
            return 41
        ahead = (middle - eye) / np.linalg.norm(middle - eye)
        spots = middle + np.outer(np.linspace(-0.25, 0.25, 41), (-ahead[1], ahead[0]))
        # A shoulder does not stick through a wall.
        paths = shapely.linestrings([(eye, spot, middle) for spot in spots])
        return int((~shapely.intersects(paths, blockers)).sum())

    for cell in CELLS:
        near = (lamp for lamp in board.lights.values() if steps(lamp.at, cell) <= lamp.radius)
        rays = max((clear_rays(lamp, cell) for lamp in near), default=0)
        if rays not in (1, 2):  # a sliver may round either way
            assert LightCache.of(board).is_lit(Figure("", cell)) == bool(rays), cell


def storeyed(seed):
    rng = Random(seed)
    board, _ = random_map(seed)
    floors = [
        Floor(f"floor{n}", tuple(within(rng.randint(2, 4), rng.choice(CELLS))), up, 1, 1, **more)
        for n, (up, more) in enumerate([(2, {}), (4, {"material": rng.choice(["", "glass"])})])
    ]
    objects = board.objects | {"thing0": replace(board.objects["thing0"], light=3)}
    board = replace(board, ground={}, objects=objects, floors={each.id: each for each in floors})
    board = with_lamps(board, rng, (None, None, 2))
    places = [(cell, level) for cell in CELLS for level in levels_in(board, cell)]
    return rng, board, [Figure("", cell, level) for cell, level in places]


@pytest.mark.parametrize("seed", range(4))
def test_the_cache_follows_every_change_to_the_map(seed):
    rng, board, figures = storeyed(seed)
    figures = [each._replace(id=str(n)) for n, each in enumerate(rng.sample(figures, 50))]
    characters = {each.id: SimpleNamespace(figure=each) for each in figures}
    for turn in range(7):
        cache, sources = LightCache.of(board), list(fixed_sources(board))
        dark = {each.id for each in figures if not any(s.lights(board, each) for s in sources)}
        assert cache.unlit_among(characters).keys() == dark
        assert cache.lighting(()).masks == LightCache.of(replace(board)).lighting(()).masks
        if turn % 3 == 0:
            worn = rng.sample(list(board.walls.values()), 2)
            board = board.with_walls(*(each.with_body_left(0, 0, 1) for each in worn))
            gone = rng.sample(sorted(board.walls), turn // 2)
            board = board.with_new_walls({k: v for k, v in board.walls.items() if k not in gone})
        elif turn % 3 == 1:
            board = board.with_object(board.objects[f"thing{turn // 3}"].with_body_left(0))
        else:
            floor = board.floors["floor0"]
            for cell in rng.sample(floor.hexes, 8):
                board = board.with_damage_at(FloorSpot(floor, cell, 1), 0)


def test_the_ground_that_looks_lit_is_where_a_character_is_lit():
    agreed, wrongly_lit, wrongly_dark = 0, [], []
    for seed in range(10):
        _, board, figures = storeyed(seed)
        cache = LightCache.of(board)
        masks = cache.lighting(()).masks
        for figure in (each for each in figures if not board.object_at(each.at, each.altitude)):
            mask = masks.get(level_key(figure.altitude or None), {})
            middle = figure.at.centre
            beside = [middle.toward(each.centre, 0.3) for each in Hex(*figure.at).neighbours()]
            if contains(mask, middle) and not cache.is_lit(figure):
                wrongly_lit.append((seed, figure))
            elif cache.is_lit(figure) and not any(contains(mask, at) for at in (middle, *beside)):
                wrongly_dark.append((seed, figure))
            else:
                agreed += 1
    # Cells are a quarter of a hex wide, so they miss a sliver of light or of shadow.
    assert len(wrongly_lit) + len(wrongly_dark) < agreed / 100, (wrongly_lit, wrongly_dark)
