"""Previews a move or a knockback before it is made."""

from msgspec.structs import replace

from hexfall_rules.board.trajectory import Collision
from hexfall_rules.engine import knockback
from hexfall_rules.engine.commands import TraceKnockback
from hexfall_rules.engine.view_helpers import foe_previews
from hexfall_rules.engine.views import MovePreview, TrajectoryPreview
from hexfall_rules.hero.attacks import collisions
from hexfall_rules.hero.clock.phase import halves_left
from hexfall_rules.hero.commands import PlanMove
from hexfall_rules.hero.fight import HeroContext, KnockbackTask
from hexfall_rules.hero.movement import moves


def preview_move(context: HeroContext, query: PlanMove) -> MovePreview:
    before, options = context.tokens[query.by], context.fight.options
    character = moves.at_pace(before, query.noncombat, query.push)
    trip = moves.plan(context, character, query)
    notes, why_not = [], context.refusal_reason(moves.require_range, character, query, trip)
    if context.fight.clock:
        moved = moves.after_move(character, query, trip)
        notes.append("half move" if halves_left(moved, options) else "whole Phase")
        notes.append(f"{moves.end_due(before, moved, options)} END")
    notes += [f'drops {height:g}" for {collisions.fall_dice(height)}' for height in trip.drops]
    there = replace(character.without_condition("prone"), at=query.to, altitude=trip.altitude)
    foes = foe_previews(context, there)
    return MovePreview(
        trip.path.hexes, trip.inches, trip.altitude, " · ".join(notes), why_not, foes
    )


def preview_knockback(context: HeroContext, query: TraceKnockback) -> TrajectoryPreview:
    hurl, agenda = collisions.manual_knockback(context, query), context.fight.agenda
    if agenda and isinstance(agenda[0], KnockbackTask) and agenda[0].target == query.target:
        hurl = replace(hurl, carry=agenda[0].carry)
    flight = collisions.launch(context, hurl).fly(query.hexes)
    if flight.fall:
        ending = f'Falls {flight.fall:g}": {collisions.fall_dice(flight.fall)}'
    elif collisions.ends_on_open_ground(flight, query.hexes):
        ending = (
            f"Lands on open ground: {collisions.ground_dice(query.hexes, context.fight.edition)}"
        )
    elif flight.airborne:
        ending = f"Stays in the air, at altitude {flight.altitude:g}"
    else:
        ending = f'Comes to rest {len(flight.path) - 1}" away' if query.hexes else "Knocked down"

    def dice(collision: Collision) -> str:
        formula, kind = collisions.collision_dice(context, collision)
        return f"{formula}{' killing' if kind == 'killing' else ''}"

    return knockback.trajectory_preview(context, flight, dice, ending)
