"""Previews a move or a knockback before it is made."""

from msgspec.structs import replace

from hexfall_rules.board.trajectory import Collision
from hexfall_rules.engine import knockback
from hexfall_rules.engine.commands import TraceKnockback
from hexfall_rules.engine.relocation import as_if_at
from hexfall_rules.engine.view_helpers import foe_previews
from hexfall_rules.engine.views import MovePreview, TrajectoryPreview
from hexfall_rules.hero.clock.phase import halves_left
from hexfall_rules.hero.commands import PlanMove
from hexfall_rules.hero.fight import HeroContext, KnockbackTask
from hexfall_rules.hero.knockback import collisions, impacts, knockback_tasks
from hexfall_rules.hero.movement import costs, planning
from hexfall_rules.hero.usage.endurance import require_reserves


def preview_move(context: HeroContext, query: PlanMove) -> MovePreview:
    before, options = context.tokens[query.by], context.fight.options
    character = costs.at_pace(before, query.noncombat, query.push, options.edition)
    planned = planning.plan(context, character, query)
    notes, why_not = [], context.refusal_reason(costs.require_range, character, query, planned)
    if context.fight.clock:
        moved = costs.after_move(character, query, planned)
        notes.append("half move" if halves_left(moved, options) else "whole Phase")
        bill = costs.end_due(before, moved, options)
        notes.append(f"{sum(bill.values())} END")
        why_not = why_not or context.refusal_reason(require_reserves, moved, bill, "That move")
    for height, _ in planned.drops:
        dice = impacts.landing_dice(context, query.by, impacts.fall_dice(height))
        notes.append(f"drops {options.edition.distance(height)} for {dice}")
    there = as_if_at(character.without_condition("prone"), query.to, planned.altitude)
    foes = foe_previews(context, there)
    return MovePreview(
        planned.path.hexes,
        planned.cost,
        planned.altitude,
        " · ".join(notes),
        why_not,
        foes,
        planned.heights,
    )


def preview_knockback(context: HeroContext, query: TraceKnockback) -> TrajectoryPreview:
    task, agenda = knockback_tasks.manual_knockback(context, query), context.fight.agenda
    if agenda and isinstance(agenda[0], KnockbackTask) and agenda[0].target == query.target:
        task = replace(task, extra_inches=agenda[0].extra_inches)
    start = collisions.launch(context, task)
    flight = start.fly(query.hexes)
    written = context.fight.edition.distance
    if flight.fall:
        landing = impacts.landing_dice(context, query.target, impacts.fall_dice(flight.fall))
        ending = f"Falls {written(flight.fall)}: {landing}"
    elif impacts.ends_on_open_ground(flight, query.hexes):
        landing = impacts.ground_dice(query.hexes, context.fight.edition)
        ending = f"Lands on open ground: {impacts.landing_dice(context, query.target, landing)}"
    elif flight.airborne:
        ending = f"Stays in the air, {written(flight.altitude)} up"
    else:
        distance = written(len(flight.path) - 1)
        ending = f"Comes to rest {distance} away" if query.hexes else "Knocked down"

    def dice(collision: Collision) -> str:
        formula, kind = impacts.collision_dice(context, collision)
        return f"{formula}{' killing' if kind == 'killing' else ''}"

    return knockback.trajectory_preview(context, start, flight, dice, ending)
