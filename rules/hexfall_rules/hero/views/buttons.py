"""Builds a button of the action menu from a command and its rule."""

from collections.abc import Callable
from typing import TypeVar

from hexfall_rules.board.hexes import within
from hexfall_rules.engine.commands import Command
from hexfall_rules.engine.reach import reach_of
from hexfall_rules.engine.view_helpers import MAX_SHADED_HEXES, command_to_json
from hexfall_rules.engine.views import ActionOption, Field, Pick
from hexfall_rules.hero import combat_values
from hexfall_rules.hero.attacks.damage_classes import strength_behind
from hexfall_rules.hero.clock.phase import half_move
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.lifting import throwing_range
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.movement.modes import default_mode, mover_for
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.state import Character

MODIFIER = Field("modifier", "Modifier", 0)

WALL_ENDS = (
    Pick("from", "Click one end of the wall.", "point"),
    Pick("to", "Click its other end.", "point"),
)

C = TypeVar("C", bound=Command)


def button(
    context: HeroContext,
    label: str,
    rule: Callable[[HeroContext, C], object],
    command: C,
    detail: str = "",
    *,
    menu: str = "",
    ends_turn: bool = False,
    fields: tuple[Field, ...] = (),
) -> ActionOption:
    """Returns a button that is dimmed if its rule refuses its command."""
    return ActionOption(
        label,
        command_to_json(command),
        detail,
        why_not=context.refusal_reason(rule, command),
        menu=menu,
        ends_turn=ends_turn,
        fields=fields,
    )


def dive_to(context: HeroContext, character: Character) -> Pick:
    mode, feet = default_mode(character), character.figure.feet(context.board)
    mover = mover_for(context, character, mode, feet)
    reach, _ = reach_of(
        mover, min(half_move(character, mode, context.fight.options), MAX_SHADED_HEXES)
    )
    roll, step = character.stats.rolls["dex"], context.fight.edition.distance(1)
    label = f"Click the hex to dive into. The roll is {roll}-, less 1 for each {step}."
    return Pick("to", label, "hex", among=tuple(cell for cell, cost in reach.items() if cost))


def throw_reach(thrower: Character, victim: Character) -> int:
    """Returns how far the held character can be thrown, by Telekinesis if that holds them."""
    grip = victim.now.grip
    power = thrower.power(grip.power) if grip and grip.power else None
    if isinstance(power, AttackPower):
        return throwing_range(strength_behind(thrower, power), victim)
    return throwing_range(thrower.stats.strength, victim)


def throw_to(context: HeroContext, thrower: Character, victim: Character) -> Pick:
    hexes, board = throw_reach(thrower, victim), context.known_board
    reach = tuple(cell for cell in within(victim.at, min(hexes, MAX_SHADED_HEXES)) if cell in board)
    label = f"Click where they should land, up to {context.fight.edition.distance(hexes)} away."
    return Pick("to", label, "hex", among=reach)


def terms_of(maneuver: Maneuver, options: Options) -> str:
    terms = ["deflect a shot"] if maneuver.rule.deflects else []
    if maneuver.rule.blocks_missiles:
        terms.append("block a blow or a shot")
    if per := maneuver.velocity_for_ocv(options.edition):
        terms.append(f"-v/{per} OCV")
    elif maneuver.ocv:
        terms.append(f"{maneuver.ocv:+} OCV")
    if maneuver.half_dcv:
        terms.append("½ DCV")
    elif bonus := combat_values.dcv_bonus(maneuver, options):
        terms.append(f"{bonus:+} DCV")
    if maneuver.dc:
        terms.append(f"+{maneuver.dc} DC")
    return " · ".join(terms)
