import heapq
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover
from tests.rules.board.maps import (
    AROUND,
    CELLS,
    Survey,
    board_of,
    crowd_of,
    height_of,
    random_map,
    within,
)


def pricing(board, bodies, side, flying_at):
    """The cost of a step, straight from the rules, and whether it goes over a drop."""
    survey = Survey(board)

    @cache
    def price(a, b):
        here, there = height_of(board, a), height_of(board, b)
        feet, arriving = (here, there) if flying_at is None else (flying_at, flying_at)
        foes = [o for o in bodies if o.at == b and o.side != side and not o.prone]
        if there - feet >= 1 or survey.object_top(b) > arriving:
            return None
        if any(abs(there + foe.altitude - arriving) < 1 for foe in foes):
            return None
        walls = [(w.height, base + w.height - feet) for w, base in survey.walls(a, b)]
        walls = [(height, above) for height, above in walls if above > 0]
        if any(height > 0.5 or above >= 1 for height, above in walls):
            return None
        rough = board.ground[b.key].cost if flying_at is None and b.key in board.ground else 1
        return rough + bool(walls), flying_at is None and here - there >= 1

    return price


def dijkstra(start, price, drops):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, cell = heapq.heappop(queue)
        if cell not in costs:
            costs[cell] = cost
            for other in AROUND[cell]:
                if (step := price(cell, other)) and (drops or not step[1]):
                    heapq.heappush(queue, (cost + step[0], other))
    return costs


def test_paths_are_cheapest_and_reach_agrees():
    seen = Counter()
    for seed in range(40):
        rng, (board, bodies) = Random(seed), random_map(seed)
        body = max(bodies, key=lambda each: height_of(board, each.at)) if seed % 2 else bodies[0]
        flying_at = None if seed % 4 else height_of(board, body.at) + 0.6
        mover = Mover(board, crowd_of(bodies), body, flying_at)
        price = pricing(board, bodies, body.side, flying_at)
        safe, rash = (dijkstra(body.at, price, drops) for drops in (False, True))
        taken = {other.at for other in bodies if other is not body}
        budget = rng.randint(2, 12)
        assert mover.reach(budget) == {
            cell: cost for cell, cost in safe.items() if cost <= budget and cell not in taken
        }, seed
        for goal in rng.sample(CELLS, 8):
            path = mover.path([goal])
            assert (path and path.cost) == safe.get(goal, rash.get(goal)), (seed, goal)
            if not path:
                seen["no way"] += 1
                continue
            priced = [price(*step) for step in pairwise(path.hexes)]
            assert (path.hexes[0], path.hexes[-1]) == (body.at, goal)
            assert all(b in AROUND[a] for a, b in pairwise(path.hexes))
            assert sum(cost for cost, _ in priced) == path.cost
            assert len(mover.drops(path)) == sum(drop for _, drop in priced)
            seen["drop"] += goal not in safe
            seen["dear step"] += path.cost >= len(path.hexes)
            seen["detour"] += len(path.hexes) - 1 > body.at.steps_to(goal)
    assert len(seen) == 4
    assert min(seen.values()) > 15, seen


def test_a_path_goes_through_its_waypoints():
    path = Mover(board_of(), crowd_of([]), Figure("ann", Hex(0, 0))).path([Hex(0, 3), Hex(3, 0)])
    assert (path.hexes[3], path.hexes[-1], path.cost) == ((0, 3), (3, 0), 6)


def test_a_rise_of_one_stops_a_walker_at_any_height():
    board = board_of(heights={(0, 0): 1.3, (1, 0): 2.3, (0, 1): 2.2})
    mover = Mover(board, crowd_of([]), Figure("ann", Hex(0, 0)))
    assert [mover.step_cost(Hex(0, 0), cell) for cell in (Hex(1, 0), Hex(0, 1))] == [None, 1]


def test_a_goal_that_is_shut_in_is_given_up_without_searching_the_map():
    asked = set()
    board = board_of(heights={(20, 0): 5}, radius=50)
    mover = Mover(board, lambda cell: asked.add(cell) or [], Figure("ann", Hex(0, 0)))
    assert mover.path([Hex(20, 0)]) is None
    assert len(asked) < 1000


def test_a_long_way_round_and_down_into_a_pit_is_still_found():
    ridge = {(1, r): 5 for r in range(-25, 26)}
    board = board_of(heights=ridge | dict.fromkeys(within(1, (4, 0)), -3), radius=50)
    mover = Mover(board, crowd_of([]), Figure("ann", Hex(0, 0)))
    path = mover.path([Hex(4, 0)])
    assert (path.cost, mover.drops(path)) == (53, [(3, None)])
