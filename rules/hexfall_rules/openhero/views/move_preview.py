"""Previews a move or a knock-back before it is made."""

from hexfall_rules.engine import knockback
from hexfall_rules.engine.commands import TraceKnockback
from hexfall_rules.engine.view_helpers import foe_previews
from hexfall_rules.engine.views import MovePreview, TrajectoryPreview
from hexfall_rules.openhero.actions import fleeing, movement
from hexfall_rules.openhero.attacks import collisions
from hexfall_rules.openhero.commands import PlanMove
from hexfall_rules.openhero.fight import OpenContext


def _fall(context: OpenContext, metres: float) -> str:
    options = context.fight.options
    return collisions.formula_text(options.fall_dice(metres), options)


def preview_move(context: OpenContext, query: PlanMove) -> MovePreview:
    character = context.tokens[query.by]
    route = movement.plan(context, character, query)
    there, notes = movement.at_end_of(route, character), []
    why_not = context.refusal_reason(movement.require_range, character, route)
    if context.fight.clock and not why_not:
        notes.append(f"{movement.metres_left(context, character, route.mode) - route.cost} m left")
        if fleeing.left_behind(context, character, there):
            notes.append("tries to flee the melee")
    notes += [f"falls {metres:g} m: {_fall(context, metres)}" for metres, _ in route.drops]
    note = " · ".join(notes)
    return MovePreview(
        route.path.hexes,
        route.cost,
        route.altitude,
        note,
        why_not,
        foe_previews(context, there),
        route.heights,
    )


def preview_knockback(context: OpenContext, query: TraceKnockback) -> TrajectoryPreview:
    start = knockback.launch(context, collisions.manual_knockback(context, query))
    flight = start.fly(query.hexes)
    jolt = _fall(context, query.hexes / 2)
    if not query.hexes:
        ending = "No knock-back"
    elif flight.fall:
        first = f"Takes {jolt}. " if flight.collisions else ""
        ending = f"{first}Falls {flight.fall:g} m: {_fall(context, flight.fall)}"
    else:
        where = "in the air" if flight.airborne else f"{len(flight.path) - 1} m away"
        ending = f"Stops {where}, and takes {jolt}"
    return knockback.trajectory_preview(
        context,
        start,
        flight,
        lambda hit: jolt if hit.kind == "character" else "no extra damage",
        ending,
    )
