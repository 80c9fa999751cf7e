"""Says who and what is lit in a fight, by the map's lights and those that tokens carry."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from hexfall_rules.board.board import Board
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.light.light_cache import LARGEST_REACH, LightCache
from hexfall_rules.board.light.light_sources import Source
from hexfall_rules.board.light.lit_cells import Lighting
from hexfall_rules.engine.events import Event, KnockbackEvent, WalkEvent

if TYPE_CHECKING:  # a fight answers its questions about light with this module
    from hexfall_rules.engine.fight import Fight, Token


def carried_source(board: Board, token: "Token") -> Source:
    return Source(token.at, token.figure.eye_height(board), token.shines)


def lights_figure(board: Board, carried: Iterable[Source], figure: Figure) -> bool:
    """Whether the map's lights or any of these carried ones light a figure."""
    cache = LightCache.of(board)
    return cache.is_lit(figure) or any(cache.lights(source, figure) for source in carried)


def is_lit(fight: "Fight[Any]", token: "Token") -> bool:
    """Whether normal sight has light enough to perceive a token."""
    if not fight.is_dark:
        return True
    figure, carried = token.figure, fight.carried_lights
    if fight.lit_by_others and (seen := fight.lit_by_others.get(_place_key(token))) is not None:
        cache = LightCache.of(fight.board)
        own = (source for key, source in carried.items() if fight.tokens[key].owner)
        return seen or any(cache.lights(source, figure) for source in own)
    return lights_figure(fight.board, carried.values(), figure)


def unlit(fight: "Fight[Any]") -> frozenset[str]:
    """Returns the tokens that no light reaches."""
    if not fight.is_dark:
        return frozenset()
    cache, tokens = LightCache.of(fight.board), fight.tokens
    # A fight is copied after each command, with the same tokens and without its cached answers.
    if cache.last_unlit[0] is tokens:
        return cache.last_unlit[1]
    dark = cache.unlit_among(tokens)
    for source in fight.carried_lights.values():
        (q, r), reach = source.at, source.radius + LARGEST_REACH
        near = [
            key
            for key, (a, b) in dark.items()
            if -reach <= a - q <= reach and -reach <= b - r <= reach
        ]
        lit = {key for key in near if cache.lights(source, tokens[key].figure)}
        dark = {key: cell for key, cell in dark.items() if key not in lit} if lit else dark
    cache.last_unlit = tokens, frozenset(dark)
    return cache.last_unlit[1]


def lighting_of(fight: "Fight[Any]", leaving_out: Collection[str] = ()) -> Lighting:
    """Returns the lit cells of each surface, without the lights that some tokens carry."""
    sources = (source for key, source in fight.carried_lights.items() if key not in leaving_out)
    return LightCache.of(fight.board).lighting(tuple(sources))


def dark_steps(
    before: "Fight[Any]", after: "Fight[Any]", events: Sequence[Event], seat: str
) -> set[Hex]:
    """Returns the hexes in which a seat had no light to see a foe who walked or was knocked by."""
    if not after.is_dark:
        return set()
    party = after.parties.get(seat) or [each for own in after.parties.values() for each in own]
    if not all(after.needs_light(token) for token in party):
        return set()
    sides, board, dark = {token.side for token in party if token.side}, after.board, set()
    carried = {*before.carried_lights.values(), *after.carried_lights.values()}
    for event in events:
        if not isinstance(event, WalkEvent | KnockbackEvent) or isinstance(event.who, str):
            continue
        token = after.tokens.get(event.who.id)
        if (
            not token
            or token.owner == seat
            or token.side in sides
            or token.id in after.carried_lights
        ):
            continue
        figure = before.tokens.get(token.id, token).figure
        heights = event.heights if isinstance(event, WalkEvent) else ()
        if isinstance(event, KnockbackEvent):  # it is level, whatever the ground does
            heights = (figure.feet(board),) * len(event.path)
        for step, cell in enumerate(event.path[1:-1], 1):
            altitude = altitude_over(board, cell, heights[step]) if heights else figure.altitude
            if not lights_figure(board, carried, figure._replace(at=cell, altitude=altitude)):
                dark.add(cell)
        ends = zip((before, after), (event.path[:1], event.path[-1:]), strict=True)
        dark.update(cell for fight, end in ends if token.id in fight.unlit for cell in end)
    return dark


def lit_by_others(fight: "Fight[Any]", tokens: Iterable["Token"]) -> dict[str, bool]:
    """Returns `Fight.lit_by_others` for these tokens."""
    carried = fight.carried_lights.items()
    others = [source for key, source in carried if not fight.tokens[key].owner]
    if len(others) == len(carried):
        return {_place_key(token): token.id not in fight.unlit for token in tokens}
    return {_place_key(each): lights_figure(fight.board, others, each.figure) for each in tokens}


def _place_key(token: "Token") -> str:
    return f"{token.id} {token.at.q} {token.at.r} {token.altitude}"
