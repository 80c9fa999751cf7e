"""An attack's side effects: falling prone, damage to the attacker and thrown objects."""

from fractions import Fraction

from msgspec.structs import replace

from hexfall_rules.board.board import FloorSpot
from hexfall_rules.board.features import MapObject
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.events import KnockbackEvent
from hexfall_rules.engine.relocation import relocate
from hexfall_rules.hero.attacks.barriers import in_the_line_of_fire
from hexfall_rules.hero.attacks.hits import Hits
from hexfall_rules.hero.attacks.obstacles import damage_obstacle
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import HALF, Damage, DamageRoll
from hexfall_rules.hero.defenses import negation
from hexfall_rules.hero.fight import HeroContext, KnockbackTask, Rebound
from hexfall_rules.hero.knockback import breakfall
from hexfall_rules.hero.knockback.impacts import BLUNT, SHARP, take_share
from hexfall_rules.hero.state import Character


def knock_prone(context: HeroContext, prepared: PreparedAttack, victim: Character) -> None:
    fallen = [victim.id]
    if prepared.maneuver.falls == "both":
        fallen.append(prepared.attacker.id)
    for key in fallen:
        character = context.tokens[key]
        if not (character.is_aloft or character.intangible):
            context.put(character.with_condition("prone"))
            context.log(character.named, " falls.", tone="impact")


def rebound(context: HeroContext, prepared: PreparedAttack, hits: Hits, knocked_back: bool) -> None:
    """Applies the attacker's share of the damage from a Move By or a Move Through."""
    if not (hits.last and prepared.maneuver.moving and prepared.maneuver.rule.rebounds):
        return
    by, agenda = prepared.attacker.id, context.fight.agenda
    roll = _as_felt_by(context, context.tokens[by], hits.last)
    if prepared.maneuver.moving == "by":
        take_share(context, by, roll, Fraction(1, 3))
    elif (
        prepared.victim
        and agenda
        and isinstance(agenda[0], KnockbackTask)
        and agenda[0].target in hits.knockback_rolls
    ):
        # The GM may yet change or cancel the knockback.
        context.update(agenda=(replace(agenda[0], rebound=Rebound(by, *roll)), *agenda[1:]))
    else:
        take_share(context, by, roll, HALF if knocked_back or hits.broke else 1)


def _as_felt_by(context: HeroContext, character: Character, rolled: DamageRoll) -> Damage:
    power = SHARP if rolled.multiplier else BLUNT
    return negation.own_part(context, character, power, rolled).damage


def land_thrown_object(
    context: HeroContext, prepared: PreparedAttack, rolled: DamageRoll | None
) -> None:
    """Damages a thrown object, and lands it beside its target."""
    assert prepared.attack.thing
    if thing := context.board.objects.get(prepared.attack.thing):
        landed = thing.moved_to(_landing(context, prepared, thing) or thing.at)
        if landed.at != thing.at:
            level = level_beside(context.board, landed.at, _height_of_fall(context, prepared))
            is_on_ground = level == context.board.elevation(landed.at)
            landed = replace(landed, base=None if is_on_ground else level)
        context.events.append(KnockbackEvent(thing.id, (thing.at, landed.at), ()))
        context.update(board=context.board.with_object(landed))
        if rolled:
            obstacle_damage = damage_obstacle(context, landed, rolled.damage.body)
            fate = "breaks" if obstacle_damage.broke else "comes down"
            context.log(f"The {obstacle_damage.name} {fate}.", why=[obstacle_damage.reason])
        return
    thrown = context.tokens[prepared.attack.thing]
    at = _landing(context, prepared, None) or thrown.at
    context.events.append(KnockbackEvent(thrown.named, (thrown.at, at), ()))
    # A hit ends the throw at the target's height, and a miss flies on level.
    board = context.board
    height = (
        prepared.victim.figure.feet(board)
        if prepared.victim
        else level_beside(board, at, prepared.line.height)
    )
    if board.floors and in_the_line_of_fire(context, prepared):
        height = _height_of_fall(context, prepared)
    if not rolled:
        height = max(height, thrown.figure.feet(board))
    thrown, altitude = thrown.with_now(grip=None), altitude_over(board, at, height)
    thrown = relocate(context, thrown, at, altitude, "knockback", support="carrier")
    context.put(thrown if thrown.stays_airborne else thrown.with_condition("prone"))
    if rolled:
        share = HALF if breakfall.halves_throw(context, thrown.id, rolled.formula) else 1
        take_share(
            context, thrown.id, _as_felt_by(context, thrown, rolled), share, thrown.knocked_out
        )


def _height_of_fall(context: HeroContext, prepared: PreparedAttack) -> float:
    """Returns the height from which a thrown thing comes down: its target's, or short of a pane."""
    feet = prepared.attacker.figure.feet(context.board)
    panes = in_the_line_of_fire(context, prepared)
    if not panes:
        return prepared.line.height
    if isinstance(panes[0], FloorSpot):
        return panes[0].floor.elevation - (1 if panes[0].floor.elevation > feet else 0)
    return feet + (prepared.line.height - feet) * panes[0].fraction


def _landing(context: HeroContext, prepared: PreparedAttack, thing: MapObject | None) -> Hex | None:
    """Returns the free hex beside the target that is nearest to the thrower."""
    board, crowd, mark = context.board, context.fight.crowd(), Hex.containing(prepared.line.point)
    beside = list(prepared.victim.figure.beside() if prepared.victim else mark.neighbours())
    if panes := in_the_line_of_fire(context, prepared):  # it has not got past the first of them
        mark = Hex.containing(panes[0].point.toward(prepared.attacker.at.centre, 0.01))
        beside = [mark, *mark.neighbours()]

    height = _height_of_fall(context, prepared)

    def is_free(cell: Hex) -> bool:
        level = level_beside(board, cell, height)
        is_taken = any(other.crowds(board, level) for other in crowd(cell))
        return cell in board and not is_taken and board.object_at(cell, level) in (None, thing)

    def has_room(at: Hex) -> bool:
        cells = thing.moved_to(at).hexes if thing else (at,)
        return all(map(is_free, cells)) and not board.walls_across(
            mark, at, level_beside(board, mark, height)
        )

    return min(filter(has_room, beside), key=prepared.attacker.at.steps_to, default=None)
