"""The editor's commands that build storeys."""

from collections import Counter

import pytest

from hexfall_rules.board.hexes import Hex
from tests.rules.engine.test_editor import Yard

INSIDE = [[q, r] for r in range(-2, 3) for q in range(-5, 6) if abs(q + r / 2) < 3.25]
FLIGHT = [[-1, 0], [0, 0]]


@pytest.fixture
def house():
    yard = Yard(tokens=[{"id": "a", "at": [-2, 0], "sheet": {"running": 20}}])
    yard.room(-3.25, -2.165, 3.25, 2.165)
    yard.draw([-0.5, 2.165], [0.5, 2.165], kind="door")
    return yard


def areas(yard):
    """The number of hexes of floor at each elevation."""
    return Counter(f.elevation for f in yard.board.floors.values() for _ in f.hexes)


def climbs_to(yard, to, altitude):
    yard.do("move", by="a", to=to, altitude=altitude)
    token = yard.fight.tokens["a"]
    return (token.at, token.altitude, token.support) == (Hex(*to), altitude, "floor")


def test_a_storey_copies_the_one_below_and_lifts_the_roof_with_what_is_on_it(house):
    house.draw([5, -2], [5, 2])
    house.do("lay_floor", hexes=INSIDE, elevation=2, look="roof")
    crate, vent = {"look": "crate", "at": [2, 0]}, {"look": "vent", "at": [1, 1], "base": 2}
    house.do("build", objects=[crate, vent], lights=[{"at": [0, 1], "radius": 3}])
    house.do("place", target="a", to=[0, 0], altitude=2)
    house.do("add_storey", hexes=INSIDE, below=0, elevation=2)
    board = house.board
    upstairs = Counter(wall.kind for wall in board.walls.values() if wall.base == 2)
    assert upstairs == {"wall": 5, "window": 1}
    assert {(f.elevation, f.look) for f in board.floors.values()} == {(2, ""), (4, "roof")}
    things = {(thing.look, thing.base) for thing in board.objects.values()}
    assert things == {("crate", None), ("crate", 2), ("vent", 4)}
    assert [lamp.base for lamp in board.lights.values()] == [None, 2]
    assert (house.fight.tokens["a"].altitude, house.fight.tokens["a"].support) == (4, "floor")


@pytest.mark.parametrize("are_stairs_first", [True, False])
def test_stairs_get_a_stairwell_and_are_repeated_by_each_new_storey(house, are_stairs_first):
    steps = [
        lambda: house.do("add_storey", hexes=INSIDE, below=0, elevation=2),
        lambda: house.do("stairs", hexes=FLIGHT),
    ]
    for step in steps[:: -1 if are_stairs_first else 1]:
        step()
    house.do("add_storey", hexes=INSIDE, below=2, elevation=4)
    assert areas(house)[2] == areas(house)[4] == len(INSIDE) - len(FLIGHT)
    assert climbs_to(house, [2, 0], 4)


def test_stairs_that_nobody_could_climb_are_refused(house):
    house.do("lay_floor", hexes=INSIDE, elevation=3)
    house.do("build", objects=[{"look": "pillar", "at": [1, 1]}])
    for hexes, words in (
        (FLIGHT, "at least 3 hexes long"),
        ([[0, 0], [2, 0], [3, 0]], "beside the last"),
        ([[2, 0], [3, 0], [4, 0]], "wall is in the way"),
        ([[0, 1], [1, 1], [2, 1]], "pillar is in the way"),
    ):
        assert words in house.refused("stairs", hexes=hexes)
    house.do("stairs", hexes=[*FLIGHT, [1, 0]])
    assert climbs_to(house, [2, 0], 3)


def test_a_ladder_reaches_the_floor_above_through_a_hatch(house):
    house.do("lay_floor", hexes=INSIDE, elevation=3)
    house.do("ladder", at=[0, 0])
    assert areas(house) == {3: len(INSIDE) - 1}
    assert climbs_to(house, [1, 0], 3)
    assert "already" in house.refused("ladder", at=[0, 0])


def test_strokes_of_floor_join_a_like_one_and_replace_or_erase_any_other(house):
    [first] = house.do("lay_floor", hexes=[[0, 0], [1, 0]], elevation=2)["ids"]
    assert house.do("lay_floor", hexes=[[2, 0]], elevation=2)["ids"] == [first]
    [glass] = house.do("lay_floor", hexes=[[1, 0]], elevation=2, material="glass")["ids"]
    house.do("lay_floor", hexes=[[0, 0]], elevation=4)
    house.do("erase_floor", hexes=[[0, 0]], elevation=2)
    floors = house.board.floors
    assert (floors[first].hexes, floors[glass].hexes) == (((2, 0),), ((1, 0),))
    assert areas(house) == {2: 2, 4: 1}
    assert "no floor there" in house.refused("erase_floor", hexes=[[0, 0]], elevation=2)


def test_paint_is_raised_with_a_copy_and_follows_only_its_own_storeys_corner(house):
    corner, outline = [3.25, 2.165], [[3.25, 2.165], [0, 0], [3, 0]]
    house.do("build", scenery=[{"look": "tiles", "points": outline}])
    walls = list(house.board.walls)
    made = house.do("slide", targets=walls, scenery=[0], by=[0, 0], rise=2, copy=True)
    house.do("move_end", from_=corner, to=[4, 3], targets=made["ids"])
    painted = [(patch.base, list(patch.points[0])) for patch in house.board.scenery]
    assert painted == [(None, corner), (2, [4, 3])]
    house.do("slide", scenery=[1], by=[0, 0], rise=-2)
    assert house.board.scenery[1].base is None
