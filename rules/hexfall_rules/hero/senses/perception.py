"""What a character perceives. The rules, the fog and each seat's view all ask `perceived`."""

from typing import TYPE_CHECKING

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.field_of_view import Screen
from hexfall_rules.engine.lights import UNLIT
from hexfall_rules.engine.visibility.lighting import is_lit
from hexfall_rules.hero.senses.groups import Group, Perceived, Sense
from hexfall_rules.hero.senses.zones import outline
from hexfall_rules.hero.state import Character

if TYPE_CHECKING:  # a fight answers the engine's questions with this module
    from hexfall_rules.hero.fight import HeroFight

# How far below the top of a figure its eyes are.
_BROW = 0.2
DIM_LIGHT = -2


def perceived(
    fight: "HeroFight", viewer: Character, other: Character, is_covered: bool = False
) -> Perceived:
    """Returns how the viewer perceives the other.

    Cover is costly to measure, so the caller says whether the other is wholly behind it.
    """
    if viewer.id == other.id:
        return "targeting"
    if is_covered:
        return "none"
    is_plain = not (fight.darkness or other.invisible or viewer.blind or viewer.flashed)
    if is_plain and (not fight.needs_light(viewer) or is_lit(fight, other)):
        return "targeting"
    senses = _reaching(fight, viewer, other)
    if any(sense.targeting and _detects(viewer, sense, other) for sense in senses):
        return "targeting"
    is_sensed = other.id in viewer.now.sensed and senses_for_a_roll(fight, viewer, other)
    return "other" if is_sensed else "none"


def why_unseen(fight: "HeroFight", viewer: Character, other: Character) -> str:
    """Returns why no targeting sense perceives the other, or "" if one does."""
    if perceived(fight, viewer, other) == "targeting":
        return ""
    if not viewer.targeting_groups:
        return f"{viewer.name} is blind"
    if not perceives_hex(fight, viewer, other.at, eye_height(fight, other)):
        return "hidden by Darkness"
    return "Invisible" if other.invisible else UNLIT


def perception_bonus(fight: "HeroFight", sense: Sense) -> int:
    """Returns what is added to a Perception roll with a sense, in the map's light."""
    return sense.bonus + (DIM_LIGHT if sense.needs_light and fight.board.light == "dim" else 0)


def locates(fight: "HeroFight", viewer: Character, other: Character) -> bool:
    """Whether the viewer knows where the other is: by a sense, a Mind Scan or a hold."""
    if perceived(fight, viewer, other) != "none" or viewer.id in other.tracked_by:
        return True
    return viewer.is_held_by(other) or other.is_held_by(viewer)


def senses_for_a_roll(fight: "HeroFight", viewer: Character, other: Character) -> list[Sense]:
    """Returns the senses with which a Perception roll could find the other."""
    shows_fringe = other.has_fringe and viewer.distance_to(other, fight.board) <= 1
    return [
        sense
        for sense in _reaching(fight, viewer, other)
        if _detects(viewer, sense, other) or (shows_fringe and sense.targeting)
    ]


def perceives_hex(fight: "HeroFight", viewer: Character, cell: Hex, height: float) -> bool:
    """Whether a targeting sense reaches a place, cover aside."""
    blocked = _blocked(fight, viewer, cell, height)
    return any(group not in blocked for group in viewer.targeting_groups)


def perceived_or_aimed(
    fight: "HeroFight", attacker: Character, victim: Character | None
) -> Perceived:
    """Returns how an attacker perceives their victim.

    A hex or a thing needs only a targeting sense that works where the attacker stands.
    """
    if victim:
        return perceived(fight, attacker, victim)
    can_aim = perceives_hex(fight, attacker, attacker.at, eye_height(fight, attacker))
    return "targeting" if can_aim else "none"


def is_silenced(fight: "HeroFight", character: Character) -> bool:
    """Whether the character is inside Darkness to hearing."""
    return "hearing" in _blocked(fight, character, character.at, eye_height(fight, character))


def screens(fight: "HeroFight", viewer: Character, at: Hex) -> tuple[Screen, ...]:
    """Returns the edges at which Darkness ends the viewer's sight of the ground, from a hex."""
    if not fight.darkness:
        return ()
    eye = viewer.figure._replace(at=at).top(fight.board) - _BROW
    edges: list[Screen] = []
    for zone in fight.darkness:
        is_dark = zone.affects(viewer.id) and viewer.targeting_groups.issubset(zone.blocks)
        if is_dark and zone.spans(eye):
            is_inside = zone.contains(at, eye)
            edges += outline(at, 1) if is_inside else outline(zone.centre, zone.radius)
    return tuple(edges)


def eye_height(fight: "HeroFight", character: Character) -> float:
    return character.figure.top(fight.board) - _BROW


def _reaching(fight: "HeroFight", viewer: Character, other: Character) -> list[Sense]:
    """Returns the viewer's working senses that distance, Darkness and the night leave."""
    cell = other.figure.nearest_to(viewer.at)
    blocked = _blocked(fight, viewer, cell, eye_height(fight, other))
    has_light = is_lit(fight, other)
    return [
        sense
        for sense in viewer.senses
        if sense.group not in blocked
        and (has_light or not sense.needs_light)
        and (
            sense.reach is None
            or viewer.distance_to(other, fight.board) <= viewer.sheet.in_hexes(sense.reach)
        )
    ]


def _detects(viewer: Character, sense: Sense, other: Character) -> bool:
    is_exempt = sense.group == "sight" and viewer.sheet.sees_invisible
    return is_exempt or sense.group not in other.invisible_to


def _blocked(fight: "HeroFight", viewer: Character, cell: Hex, height: float) -> set[Group]:
    if not fight.darkness:
        return set()
    start, eye = viewer.figure.nearest_to(cell), eye_height(fight, viewer)
    across = (zone for zone in fight.darkness if zone.lies_across(start, eye, cell, height))
    return {group for zone in across if zone.affects(viewer.id) for group in zone.blocks}
