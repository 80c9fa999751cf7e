"""What a move costs in time and END, how far a character may go, and their velocity."""

from hexfall_rules.hero import log
from hexfall_rules.hero.attacks import hardened_walls
from hexfall_rules.hero.clock.phase import (
    full_move,
    half_move,
    halves_left,
    require_turn,
    top_speed,
)
from hexfall_rules.hero.commands import Mode, MoveFields
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.movement import turn_mode
from hexfall_rules.hero.movement.end_cost import end_for_moves
from hexfall_rules.hero.movement.planning import PlannedMove
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.movement_power import POWER_MODES
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import endurance, reserves
from hexfall_rules.hero.usage.bought_end import OWN, Bill


def at_pace(character: Character, noncombat: bool, push: int, edition: Edition) -> Character:
    """Returns the character with pushing or noncombat speed applied. Both last for the Phase."""
    pushed = max(character.now.spent.pushed, push // edition.points_per_unit_moved)
    if pushed != character.now.spent.pushed:
        character = character.with_spent(pushed=pushed)
    return character.with_condition("noncombat") if noncombat else character


def inches_left(character: Character, mode: Mode, options: Options) -> tuple[int, int]:
    """Returns how far a character can go and still have a half Phase, and how far at most."""
    moved = character.now.spent.moved
    free = halves_left(character.with_spent(moved=moved | {mode: 0}), options)
    half = half_move(character, mode, options)
    near, far = {2: (half, full_move(character, mode)), 1: (0, half)}.get(free, (0, 0))
    return max(0, near - moved.get(mode, 0)), max(0, far - moved.get(mode, 0))


def velocity(character: Character, edition: Edition) -> int:
    """Returns the movement power's full rate in the edition's unit, limited by the run-up."""
    moved = character.now.spent.moved
    rates = (top_speed(character, mode) for mode in moved if mode != "teleportation")
    travelled = sum(hexes for mode, hexes in moved.items() if mode != "teleportation")
    run_up = travelled - character.now.spent.terrain_cost
    return min(max(rates, default=0), edition.velocity_per_hex * run_up)


def require_footing(context: HeroContext, character: Character) -> None:
    require_turn(context, character)
    if character.is_restrained:
        held = "Entangled" if character.now.entangle else "held in a Grab"
        context.forbid(character.named, f" is {held}, and cannot move.")
    if context.fight.clock and character.prone:
        context.forbid(character.named, " is prone, and must stand up first.")


def require_range(
    context: HeroContext, character: Character, move: MoveFields, planned: PlannedMove
) -> None:
    require_footing(context, character)
    endurance.require_push(context, character, move.push)
    reserves.require_room(context, character, planned.mode)
    if planned.mode == "teleportation":
        height = context.board.elevation(planned.end) + planned.altitude
        hardened_walls.require_way_to_teleport(context, character, planned.end, height)
    if not context.fight.clock:
        return
    _, left = inches_left(character, planned.mode, context.fight.options)
    written = context.fight.edition.distance
    if planned.cost > left:
        rule = f" has {written(left)} left, and that is {written(planned.cost)}."
        log.forbid(context, character, rule)
    if planned.flies and _has_turn_mode(character, planned.mode):
        spent = after_move(character, move, planned).now.spent
        straight = turn_mode.turn_mode(spent.moved[planned.mode])
        if not turn_mode.obeys_turn_mode(spent.turn_points, straight):
            rule = f"'s Turn Mode needs {written(straight)} straight between 60° turns."
            context.forbid(character.named, rule)


def _has_turn_mode(character: Character, mode: Mode) -> bool:
    sheet = character.sheet
    if sheet.played_by.has_turn_mode or (sheet.turn_mode and mode == "flight"):
        return True
    glider = character.movement_power("gliding")
    limited = (each for each in character.powers_on if each.modifiers.turn_mode)
    return any((each == glider) == (mode == "gliding") for each in limited)


def after_move(character: Character, move: MoveFields, planned: PlannedMove) -> Character:
    """Returns the character with the move counted against the Phase."""
    spent = character.now.spent
    moved = spent.moved | {planned.mode: spent.moved.get(planned.mode, 0) + planned.cost}
    flown = turn_mode.corners(planned.path.hexes, move.via) if planned.flies else ()
    corners = (*spent.turn_points, *flown)
    if planned.flies:
        character = character.with_spent(owes_hover=False)
    return character.with_spent(
        moved=moved, terrain_cost=spent.terrain_cost + planned.terrain_cost, turn_points=corners
    )


def end_due(before: Character, moved: Character, options: Options) -> Bill:
    """Returns a move's END: what it adds to the cost of the whole Phase's movement."""
    further = moved.now.spent.pushed - before.now.spent.pushed
    pushed = options.edition.points_per_unit_moved * further
    paid = _end_so_far(before, options)
    bill = {key: end - paid.get(key, 0) for key, end in _end_so_far(moved, options).items()}
    return bill | {OWN: bill[OWN] + endurance.push_cost(pushed, options)}


def _end_so_far(character: Character, options: Options) -> Bill:
    moved = character.now.spent.moved
    if not POWER_MODES.isdisjoint(moved):  # their powers pay each Phase, but Clinging is Running
        on_foot = moved.get("running", 0) + moved.get("clinging", 0)
        moved = {mode: hexes for mode, hexes in moved.items() if mode not in POWER_MODES}
        moved |= {"running": on_foot} if on_foot else {}
    full = {mode: character.move_rate(mode) for mode in moved}
    if not character.has("noncombat"):  # hexes beyond the full rate are paid for as a push
        return end_for_moves(character, moved, options)
    bill = end_for_moves(character, full, options)
    is_sprint = any(moved[mode] > 2 * full[mode] for mode in moved)
    times = 2 if is_sprint and options.sprint_end == "double" else 1
    return {key: times * end for key, end in bill.items()}
