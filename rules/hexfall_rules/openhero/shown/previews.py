"""What a move or a knock-back would come to, before it is made."""

from hexfall_rules.openhero.attacks import impacts
from hexfall_rules.openhero.commands import PlanMove
from hexfall_rules.openhero.deeds import fleeing, moving
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.play import throws
from hexfall_rules.play.commands import Trace
from hexfall_rules.play.showing import outlooks
from hexfall_rules.play.views import Route, Traced


def _fall(scene: OpenScene, metres: float) -> str:
    options = scene.fight.options
    return impacts.spelled(options.fall_dice(metres), options)


def route(scene: OpenScene, query: PlanMove) -> Route:
    character = scene.tokens[query.by]
    trip = moving.plan(scene, character, query)
    there, notes = trip.taken_by(character), []
    why_not = scene.objection(moving.require_range, character, trip)
    if scene.fight.clock and not why_not:
        notes.append(f"{moving.metres_left(scene, character, trip.mode) - trip.metres} m left")
        if fleeing.left_behind(scene, character, there):
            notes.append("tries to flee the melee")
    notes += [f"falls {metres:g} m: {_fall(scene, metres)}" for metres in trip.drops]
    note = " · ".join(notes)
    return Route(trip.path.hexes, trip.metres, trip.altitude, note, why_not, outlooks(scene, there))


def trace(scene: OpenScene, query: Trace) -> Traced:
    flight = throws.launch(scene, impacts.by_hand(scene, query)).fly(query.hexes)
    jolt = _fall(scene, query.hexes / 2)
    if not query.hexes:
        ending = "No knock-back"
    elif flight.fall:
        first = f"Takes {jolt}. " if flight.collisions else ""
        ending = f"{first}Falls {flight.fall:g} m: {_fall(scene, flight.fall)}"
    else:
        where = "in the air" if flight.airborne else f"{len(flight.path) - 1} m away"
        ending = f"Stops {where}, and takes {jolt}"
    return throws.traced(
        scene,
        flight,
        lambda hit: jolt if hit.kind == "character" else "no extra damage",
        ending,
    )
