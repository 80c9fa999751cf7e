"""Builds the buttons that share out a framework's points, and those that lend a power."""

from collections.abc import Iterator

from hexfall_rules.engine.view_helpers import command_to_json
from hexfall_rules.engine.views import ActionOption, Choice, Field, Pick
from hexfall_rules.hero.actions import lending, powers
from hexfall_rules.hero.actions.allocation import allocate
from hexfall_rules.hero.clock.phase import require_time, require_turn
from hexfall_rules.hero.commands import Allocate, UsePower
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.framework import Framework
from hexfall_rules.hero.powers.model import WallPower
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import part_strength, reserves
from hexfall_rules.hero.views.buttons import WALL_ENDS, button
from hexfall_rules.hero.views.power_use_views import MENU, switch_text

_BORROWER = Pick("target", "Click the ally next to you who gets it.", "token")


def framework_buttons(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    for framework in character.sheet.frameworks:
        if framework.reserve is not None and (option := _change(context, character, framework)):
            yield option


def _change(
    context: HeroContext, character: Character, framework: Framework
) -> ActionOption | None:
    """Returns the button that changes a framework, if any of its slots is short of points."""
    sheet, size = character.sheet, framework.reserve or 0
    if framework.is_pool:
        holding = reserves.picked(character, framework)
        points = {slot: reserves.real_cost(sheet, framework, slot) for slot in framework.slots}
        waiting = [slot for slot in framework.slots if slot not in holding]
        roll = f" · {framework.skill} roll" if framework.skill else ""
        takes = framework.change_takes.replace("_", " ").replace("phase", "Phase") + roll
    else:
        holding = tuple(slot for slot in framework.slots if slot in character.now.on)
        points, takes = framework.slots, "no time"
        waiting = [
            slot
            for slot in (framework.slots if holding else ())
            if slot not in holding
            and reserves.points_wanted(context, character, framework, slot) > size
        ]
    if not waiting:
        return None

    def choice(slot: str) -> Choice:
        return Choice(slot, f"{reserves.slot_title(sheet, slot)} ({points[slot]} points)")

    giving_way = (Choice(None, "Any"), *map(choice, holding))
    return ActionOption(
        f"Change {framework.title}",
        command_to_json(Allocate(character.id, waiting[0])),
        f"{sum(points[slot] for slot in holding)} of {size} points in use · {takes}",
        why_not=context.refusal_reason(require_turn, character)
        if framework.is_pool
        else _why_none(context, character, waiting),
        menu=MENU,
        fields=(
            Field("with", "Give points to", waiting[0], tuple(map(choice, waiting))),
            Field("drop", "Take them from", None, giving_way),
        ),
    )


def _why_none(context: HeroContext, character: Character, slots: list[str]) -> str | None:
    """Returns why a Multipower can give its points to none of these slots, if so."""
    reasons = [context.refusal_reason(allocate, Allocate(character.id, slot)) for slot in slots]
    return reasons[0] if all(reasons) else None


def part_strength_buttons(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    for power in part_strength.flexible_powers(character):
        if power.id in character.now.on or not (fewer := part_strength.choices(character, power)):
            continue
        picks: tuple[Pick, ...] = WALL_ENDS if isinstance(power, WallPower) else ()
        if isinstance(power, PlacedPower):
            picks = (Pick("at", "Click the hex at its centre.", "hex"),)
        yield ActionOption(
            f"{power.title} at part strength",
            command_to_json(UsePower(character.id, power.id, use=fewer[0])),
            "a flexible slot",
            why_not=context.refusal_reason(
                require_time, character, powers.halves_for(power), "A power"
            ),
            menu=MENU,
            fields=(
                Field("use", "Active Points", fewer[0], tuple(Choice(n, str(n)) for n in fewer)),
            ),
            picks=picks,
        )


def lending_buttons(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    for power in character.sheet.used_powers:
        if not lending.can_be_lent(power) or power.id in character.now.on:
            continue
        if power.id in character.now.lent:
            end = UsePower(character.id, power.id, on=False)
            yield button(context, f"Take back {power.title}", powers.use_power, end, menu=MENU)
        else:
            yield ActionOption(
                f"Lend {power.title}",
                command_to_json(UsePower(character.id, power.id)),
                switch_text(context, character, power),
                why_not=context.refusal_reason(require_time, character, 1, "Lending a power"),
                menu=MENU,
                picks=(_BORROWER,),
            )
