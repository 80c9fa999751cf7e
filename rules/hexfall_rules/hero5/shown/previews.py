"""What a move or a knockback would come to, before it is made."""

from msgspec.structs import replace

from hexfall_rules.board.flight import Collision
from hexfall_rules.hero5.attacks import impacts
from hexfall_rules.hero5.clock.phase import halves_left
from hexfall_rules.hero5.commands import PlanMove
from hexfall_rules.hero5.fight import HeroScene, Hurl
from hexfall_rules.hero5.moving import moves
from hexfall_rules.play import throws
from hexfall_rules.play.commands import Trace
from hexfall_rules.play.showing import outlooks
from hexfall_rules.play.views import Route, Traced


def route(scene: HeroScene, query: PlanMove) -> Route:
    before, options = scene.tokens[query.by], scene.fight.options
    character = moves.at_pace(before, query.noncombat, query.push)
    trip = moves.plan(scene, character, query)
    notes, why_not = [], scene.objection(moves.require_range, character, query, trip)
    if scene.fight.clock:
        moved = moves.after(character, query, trip)
        notes.append("half move" if halves_left(moved, options) else "whole Phase")
        notes.append(f"{moves.end_due(before, moved, options)} END")
    notes += [f'drops {height:g}" for {impacts.fall_dice(height)}' for height in trip.drops]
    there = replace(character.without("prone"), at=query.to, altitude=trip.altitude)
    foes = outlooks(scene, there)
    return Route(trip.path.hexes, trip.inches, trip.altitude, " · ".join(notes), why_not, foes)


def trace(scene: HeroScene, query: Trace) -> Traced:
    hurl, agenda = impacts.by_hand(scene, query), scene.fight.agenda
    if agenda and isinstance(agenda[0], Hurl) and agenda[0].target == query.target:
        hurl = replace(hurl, carry=agenda[0].carry)
    flight = impacts.launch(scene, hurl).fly(query.hexes)
    if flight.fall:
        ending = f'Falls {flight.fall:g}": {impacts.fall_dice(flight.fall)}'
    elif impacts.ends_on_open_ground(flight, query.hexes):
        ending = f"Lands on open ground: {impacts.ground_dice(query.hexes)}"
    elif flight.airborne:
        ending = f"Stays in the air, at altitude {flight.altitude:g}"
    else:
        ending = f'Comes to rest {len(flight.path) - 1}" away' if query.hexes else "Knocked down"

    def dice(collision: Collision) -> str:
        formula, kind = impacts.collision_dice(scene, collision)
        return f"{formula}{' killing' * (kind == 'killing')}"

    return throws.traced(scene, flight, dice, ending)
