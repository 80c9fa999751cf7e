"""A hold by Telekinesis: how long it lasts, and moving whoever is held."""

import dataclasses

from hexfall_rules.board.heights import altitude_over, round_height
from hexfall_rules.board.hexes import ORIGIN, Hex, distance
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.board.movement.storey_paths import StoreyFlyer
from hexfall_rules.engine.events import Refusal, WalkEvent
from hexfall_rules.engine.relocation import as_if_at, relocate
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.hero import log
from hexfall_rules.hero.clock.phase import act
from hexfall_rules.hero.commands import MoveHeld
from hexfall_rules.hero.fight import HeroContext, HeroFight
from hexfall_rules.hero.lifting import require_lift, throwing_range
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.state import Character


def can_hold(fight: HeroFight, holder: Character, held: Character, power_id: str) -> bool:
    """Whether the hold lasts. In combat, a Stunned holder's power is on until the Segment ends."""
    power = holder.power(power_id)
    if not isinstance(power, AttackPower) or power_id not in holder.now.on:
        return False
    is_solid = power.affects_desolid or not (holder.intangible or held.intangible)
    is_kept_up = bool(fight.clock) or holder.conscious
    return is_solid and is_kept_up and _is_in_range(fight, holder, held, power)


def _is_in_range(fight: HeroFight, holder: Character, held: Character, power: AttackPower) -> bool:
    if power.has_unlimited_range:
        return True
    reach = power.greatest_range(fight.edition, holder.sheet.priced_by) or 1
    return holder.distance_to(held, fight.board) <= reach


def inches_left(context: HeroContext, holder: Character, held: Character) -> int:
    """Returns how far the holder can still move the held character in this Phase."""
    assert held.now.grip
    used = holder.now.spent.moved_held if context.fight.clock else 0
    return max(0, throwing_range(held.now.grip.strength, held) - used)


def move_held(context: HeroContext, command: MoveHeld) -> None:
    """Moves whoever is held, around whatever is in the way. It takes no time."""
    held = context.fight.held_by(command.by, command.power)
    holder = context.tokens[command.by]
    power = holder.power(command.power)
    if not (held and context.knowledge.sees(held.id) and isinstance(power, AttackPower)):
        raise Refusal(holder.named, f' is holding nobody with "{command.power}".')
    holder, known = act(context, command.by, 0, "Moving somebody"), context.known_fight()
    assert held.now.grip
    require_lift(context, holder, held.now.grip.strength, held)
    to = context.on_map(command.to or held.at)
    altitude = held.altitude if command.altitude is None else command.altitude
    if (to, altitude) == (held.at, held.altitude):
        raise Refusal(held.named, " is already there.")
    start, end = held.figure.feet(known.board), known.board.elevation(to) + altitude
    there, left = as_if_at(held, to, altitude), inches_left(context, holder, held)
    if not _is_in_range(known, holder, there, power):
        log.forbid(context, holder, f"'s {power.title} does not reach that far.")
    if line_of_fire(known.board, holder, there).sight.cover >= 100:
        context.forbid(holder.named, " cannot see that place.")

    mover = Mover(known.board, known.crowd(), held.figure, max(start, end))
    if context.board.has_storeys:
        mover = StoreyFlyer(
            known.board, mover.crowd, held.figure, max(start, end), ends_at=round_height(end)
        )
    planned = mover.path([to])
    if planned is None:
        raise Refusal("There is no way to move ", held.named, " there.")
    written = context.fight.edition.distance
    if (hexes := distance(ORIGIN, Hex(planned.cost, 0), end - start)) > left:
        rule = f"'s {power.title} moves them {written(left)} more, not {written(hexes)}."
        log.forbid(context, holder, rule)
    mover = dataclasses.replace(mover, board=context.board, crowd=context.fight.crowd())
    path = mover.as_far_as_possible(planned)
    at, arrives = path.hexes[-1], (path.hexes, path.places) == (planned.hexes, planned.places)
    stopped_at = path.places[-1].height if path.places else start
    altitude = altitude if arrives else altitude_over(context.board, at, stopped_at)

    context.put(holder.with_spent(moved_held=holder.now.spent.moved_held + hexes))
    heights = mover.heights_along(path) if isinstance(mover, StoreyFlyer) else ()
    context.events.append(WalkEvent(held.named, path.hexes, heights))
    context.result["hexes"] = moved = hexes if arrives else path.cost
    up = f", and holds them {written(altitude)} up" if altitude else ""
    stop = "." if arrives else ", until something unseen is in the way."
    context.log(holder.named, " moves ", held.named, f" {written(moved)}{up}{stop}")
    relocate(context, held, at, altitude, "carried", support="carrier")
