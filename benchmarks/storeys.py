"""Measures a building of five storeys at night against the flat large map by day."""

import random
from collections.abc import Iterator

from benchmarks import maps
from benchmarks.clients import keys_to, seated, side_by_side, table_of
from benchmarks.maps import Written
from benchmarks.measures import attack, round_trip, until_all_have_it
from benchmarks.result_rows import Measure, Row, medians
from hexfall_rules.board.hexes import ORIGIN, Hex, Point, within

STOREYS, STOREY_HEIGHT, BUILDING_RADIUS = 5, 2, 34
LIGHTS, LIGHT_RADIUS = 50, 5
TITLE = f"On {STOREYS} storeys with {LIGHTS} lights, in the dark"
BASELINE = "On the flat large map"


def at_night(scenario: Written) -> Written:
    """The same walls and tokens, shared among the storeys. The duel is lit, and on the ground."""
    chance, hexes = random.Random(2), within(ORIGIN, BUILDING_RADIUS)

    def height(point: Point) -> int:
        is_inside = ORIGIN.steps_to(Hex.containing(point)) < BUILDING_RADIUS
        return STOREY_HEIGHT * chance.randrange(STOREYS) if is_inside else 0

    floors = [
        {"hexes": hexes, "elevation": STOREY_HEIGHT * number, "material": "concrete"}
        for number in range(1, STOREYS)
    ]
    walls = [
        wall if "id" in wall else wall | {"base": height(wall["from"]) or None}
        for wall in scenario["map"]["walls"]
    ]
    duellists, extras = scenario["tokens"][:2], scenario["tokens"][2:]
    extras = [token | {"altitude": height(token["at"].centre)} for token in extras]
    lights: list[Written] = [{"at": [q, 0], "radius": LIGHT_RADIUS} for q in (-3, 4)]
    for cell in chance.sample(hexes, LIGHTS - len(lights)):
        lights.append({"at": cell, "radius": LIGHT_RADIUS, "base": height(cell.centre) or None})
    night = {"floors": floors, "walls": walls, "light": "dark", "lights": lights}
    return {"map": scenario["map"] | night, "tokens": [*duellists, *extras]}


def storeys() -> Iterator[Row]:
    city, duel = maps.city(players=5), maps.duel(crowded=True, walled=True)
    with side_by_side() as (server, store, _):

        def move(scenario: Written) -> Measure:
            clients = seated([server], keys_to(store, table_of(scenario)))
            return until_all_have_it(clients, maps.pacing(scenario))

        def preview(scenario: Written) -> Measure:
            player, _ = seated([server], keys_to(store, table_of(scenario)))
            return round_trip(player, {"do": "aim", **maps.ATTACK}, must_have="fan")

        yield medians(f"{TITLE}: a move", move(at_night(city)), BASELINE, move(city), 2)
        yield medians(f"{TITLE}: a preview", preview(at_night(duel)), BASELINE, preview(duel), 2)
    flat, night = (attack(crowded=True, walled=True, on=on) for on in (dict, at_night))
    yield medians(f"{TITLE}: an attack through a wall", night, BASELINE, flat, 2)
