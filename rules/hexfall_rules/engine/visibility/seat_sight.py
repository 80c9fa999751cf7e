"""Works out what is in a seat's sight now. It changes with every step, so it is never stored."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from hexfall_rules.board.board import Board
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.known.secret_doors import public_board
from hexfall_rules.board.light.light_cache import LightCache
from hexfall_rules.board.light.light_sources import Source
from hexfall_rules.board.light.lit_cells import Lighting
from hexfall_rules.board.sight.cell_mask import CellMask, union
from hexfall_rules.board.sight.regions import Outlook, Viewpoint
from hexfall_rules.board.sight.sightlines import recent_sightlines
from hexfall_rules.engine.fight import Fight, Token

_NOTHING: CellMask = {}


def viewpoint(fight: Fight[Any], token: Token, at: Hex, altitude: float) -> Viewpoint:
    # Only on a map with floors does it matter how high the eye is.
    prone = token.prone and bool(fight.board.floors)
    figure = token.figure._replace(id="", side="", at=at, altitude=altitude, prone=prone)
    return Viewpoint(figure, fight.screens(token, at), _lighting(fight, token, figure))


def _lighting(fight: Fight[Any], token: Token, figure: Figure) -> Lighting | None:
    """Returns what a viewer has light to see. Its own light goes with it along a path."""
    if not fight.needs_light(token):
        return None
    board, carried = fight.board, []
    for key, source in fight.carried_lights.items():
        if key == token.id:
            # Close to where it stops, the light from there will do.
            is_far = 2 * figure.at.steps_to(token.at) > source.radius
            has_moved = is_far or figure.altitude != token.altitude
            moved = source._replace(at=figure.at, height=figure.eye_height(board))
            carried.append(moved if has_moved else source)
        # A light that moves out of view must not make this viewer look again.
        elif board.derived(_reach_tester)(figure, source):
            carried.append(source)
    return LightCache.of(board).lighting(tuple(carried))


def _reach_tester(board: Board) -> Callable[[Figure, Source], bool]:
    """Returns a cached test of whether a figure may see any ground that a light reaches."""
    sightlines = board.derived(recent_sightlines)

    @lru_cache(maxsize=1024)
    def may_see(figure: Figure, source: Source) -> bool:
        return sightlines(figure, ()).field.comes_within(source.radius + 1, source.at.centre)

    return may_see


def viewpoints(fight: Fight[Any], eyes: Iterable[Token]) -> tuple[Viewpoint, ...]:
    return tuple(viewpoint(fight, each, each.at, each.altitude) for each in eyes if each.sighted)


def viewpoints_of(fight: Fight[Any], seat: str) -> tuple[Viewpoint, ...]:
    eyes = fight.memory_of(seat).eyes if fight.board.fog == "sight" else ()
    return viewpoints(fight, (fight.tokens[key] for key in eyes if key in fight.tokens))


def fresh_viewpoints(now: Iterable[Viewpoint], were: tuple[Viewpoint, ...]) -> Iterator[Viewpoint]:
    """Yields the viewpoints that may show something new.

    A viewer who has stayed in place is given only the lights that are new.
    """
    lightings = {(each.figure, each.screens): each.lighting for each in were}
    for point in now:
        if point in were:
            continue
        if not (point.lighting and (earlier := lightings.get((point.figure, point.screens)))):
            yield point
        elif (added := point.lighting.without(earlier)).parts:
            yield point._replace(lighting=added)


def in_sight(fight: Fight[Any], seat: str) -> CellMask:
    """Returns the cells that a seat sees, as the same object for as long as they are the same."""
    if fight.board.fog == "brush":
        return fight.memory_of(seat).explored
    if seat not in fight.in_sight_of:
        fight.in_sight_of[seat] = area_seen(fight, viewpoints_of(fight, seat))
    return fight.in_sight_of[seat]


def area_seen(
    fight: Fight[Any],
    points: tuple[Viewpoint, ...],
    outlook: Callable[[Viewpoint], Outlook] | None = None,
) -> CellMask:
    """Returns the cells that are seen from any of these viewpoints."""
    if not points:
        return _NOTHING
    shown = public_board(fight.board).board
    cache = shown.derived(_recent_areas)
    if (area := cache.pop(points, None)) is None:
        if len(points) > 1:
            area = union(*(area_seen(fight, (each,), outlook) for each in points))
        else:
            area = (outlook(*points) if outlook else Outlook(shown, *points)).area
        # There is room for every seat's sight, before and after a command.
        room = 2 * sum(1 + len(memory.eyes) for memory in fight.memories.values()) + 8
        for oldest in list(cache)[:-room]:
            cache.pop(oldest, None)
    cache[points] = area
    return area


def _recent_areas(_: Board) -> dict[tuple[Viewpoint, ...], CellMask]:
    return {}
