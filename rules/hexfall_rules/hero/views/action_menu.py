"""Builds a character's action menu: what is legal now, and why the rest is not."""

from collections.abc import Iterator

from hexfall_rules.engine.commands import ListActions
from hexfall_rules.engine.lights import switch_button
from hexfall_rules.engine.parsing import read
from hexfall_rules.engine.storey_sight import in_view_at_other_heights
from hexfall_rules.engine.view_helpers import command_to_json
from hexfall_rules.engine.views import ActionMenu, ActionOption, Choice, Field, Pick
from hexfall_rules.hero import commands as do
from hexfall_rules.hero.actions import (
    basic,
    defensive,
    find_weakness,
    powers,
    presence_attacks,
    skill_rolls,
)
from hexfall_rules.hero.attacks import declare, escapes, foci, grabs
from hexfall_rules.hero.clock import holding
from hexfall_rules.hero.clock.phase import require_time
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula, parse
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.movement import costs
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power, WallPower
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.terms import MENTAL_COMBAT_VALUE
from hexfall_rules.hero.views import (
    attack_menu,
    dock,
    hold_menu,
    movement_range,
    selves_menu,
    sense_views,
    talent_menu,
)
from hexfall_rules.hero.views.buttons import MODIFIER, WALL_ENDS, button, dive_to, terms_of
from hexfall_rules.hero.views.framework_menu import (
    framework_buttons,
    lending_buttons,
    part_strength_buttons,
)
from hexfall_rules.hero.views.power_use_views import supply_buttons, switch_text


def list_actions(context: HeroContext, query: ListActions) -> ActionMenu:
    character = context.tokens[query.by]
    cannot_move = context.refusal_reason(costs.require_footing, character)
    is_shaded = bool(context.fight.clock) and not cannot_move
    ways = movement_range.movement_ranges(
        context, character, read(query.moving, do.Pace, "That move"), is_shaded
    )
    offers = dock.with_keys(character.sheet, legal_actions(context, query.by))
    in_view = in_view_at_other_heights(context, character)
    return ActionMenu(offers, ways, cannot_move, movement_range.PACE, in_view)


def legal_actions(context: HeroContext, by: str) -> tuple[ActionOption, ...]:
    """Returns every action but a move, each with the reason if it is not legal now."""
    kinds = (
        _escapes,
        hold_menu.buttons,
        attack_menu.attacks,
        attack_menu.maneuvers,
        attack_menu.throwable_objects,
        _defenses,
        _stances,
        _powers,
        switch_button,
        selves_menu.buttons,
        _find_weakness,
        lending_buttons,
        framework_buttons,
        part_strength_buttons,
        supply_buttons,
        _time,
        _rolls,
        talent_menu.buttons,
        sense_views.perceive_button,
        attack_menu.guessed_attacks,
    )
    return tuple(offer for kind in kinds for offer in kind(context, context.tokens[by]))


def _escapes(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    by, now = character.id, character.now
    if character.prone:
        yield button(context, "Stand up", basic.stand, do.Stand(by), "half Phase")
    if now.grip or now.entangle:
        for row in character.sheet.known_maneuvers.values():
            if row.rule.escapes:
                yield button(context, row.title, escapes.escape, do.Escape(by, row.id), "with STR")
        yield button(context, "Shrug off", escapes.escape, do.Escape(by, casual=True), "Casual STR")
    if now.dropped:
        yield button(context, "Pick up weapon", basic.pick_up, do.PickUp(by), "half Phase")
    if now.covering:
        yield button(context, "Fire", declare.fire, do.Fire(by), "the Covered shot")
    if not character.has("grabbing") and foci.holds_anothers(context.fight, by):
        yield button(context, "Drop what was taken", grabs.release, do.Release(by), "no time")
    if character.has("grabbing"):
        yield button(context, "Let go", grabs.release, do.Release(by), "no time")


def _defenses(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    """Yields the defense buttons, with the best Dodge outside the menu.

    Out of turn, each is an abort.
    """
    by, clock = character.id, context.fight.clock
    has_turn = not clock or clock.acting == by or character.has("holding")
    rows = defensive.useful_defenses(character, "hand_to_hand")
    rows += (row for row in character.sheet.known_maneuvers.values() if row.rule.deflects)
    ways = [(row, row.title, defensive.is_bare(character, row)) for row in rows]
    ways += [(row, f"{title} with a shield", False) for row, title, bare in ways if bare]
    for index, (row, title, bare) in enumerate(ways):
        rule = row.rule if isinstance(row, Maneuver) else None
        if has_turn and not rule:
            continue  # a force field is among the powers
        if has_turn:
            label, command = title, command_to_json(do.Defend(by, row.id, bare=bare))
            halves = 0 if isinstance(row, Maneuver) and row.full_move else 1
            why_not = context.refusal_reason(require_time, character, halves, row.title)
        else:
            label, command = f"Abort to {title}", command_to_json(do.Abort(by, row.id, bare=bare))
            why_not = context.refusal_reason(defensive.require_abort, character)
        yield ActionOption(
            label,
            command,
            terms_of(row, context.fight.options)
            if isinstance(row, Maneuver)
            else row.label.lower(),
            why_not=why_not,
            menu="Defenses" if index else "",
            fields=(MODIFIER,) if rule and rule.has_own_roll else (),
            picks=(dive_to(context, character),) if rule and rule.dives else (),
        )


def _stances(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    by, sheet, order = character.id, character.stats, character.standing_order
    if any(power.ranged for power in sheet.attacks):
        detail = "+2 against range · ½ DCV"
        yield button(context, "Brace", basic.ready, do.Ready(by, "brace"), detail, menu="Maneuvers")
    detail = f"−{context.fight.edition.distance(sheet.strength // 5)} · half Phase"
    yield button(context, "Brace for knockback", basic.brace, do.Brace(by), detail, menu="Defenses")
    orders = Field("with", "When attacked", order, tuple(Choice(*o) for o in basic.ORDERS.items()))
    command, detail = command_to_json(do.SetStandingOrder(by, order)), basic.ORDERS[order]
    yield ActionOption("Standing order", command, detail, menu="Defenses", fields=(orders,))
    if sheet.levels:
        levels = character.now.levels
        mental = context.fight.edition.pick(MENTAL_COMBAT_VALUE)
        uses = {"ocv": "OCV", "dcv": "DCV", "ecv": mental, "dc": "Damage Classes (2 each)"}
        fields = tuple(Field(k, use, getattr(levels, k), least=0) for k, use in uses.items())
        label = f"Levels ({sum(row.count for row in sheet.levels)})"
        detail = basic.levels_text(levels, context.fight.edition)
        yield button(
            context, label, basic.assign_levels, do.AssignLevels(by), detail, fields=fields
        )


def _powers(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    for power in character.stats.powers:
        is_aimed = (
            isinstance(power, AttackPower) and power.is_instant and power.id not in character.now.on
        )
        if power.is_switchable and not is_aimed:
            yield _power(context, character, character.sheet.as_used(power))


def _power(context: HeroContext, character: Character, power: Power) -> ActionOption:
    detail = switch_text(context, character, power)
    is_on = power.id in character.now.on
    use = do.UsePower(character.id, power.id, on=not is_on)
    if isinstance(power, PlacedPower) and not is_on:
        return sense_views.place_button(context, character, power)
    if isinstance(power, WallPower) and not is_on:
        why_not = context.refusal_reason(
            require_time, character, powers.halves_for(power), power.public_name.capitalize()
        )
        command, detail = command_to_json(use), f"{power.toughness_text} · {detail}"
        return ActionOption(
            power.title, command, detail, why_not=why_not, menu="Powers", picks=WALL_ENDS
        )
    label = f"Drop {power.title}" if is_on else power.title
    return button(context, label, powers.use_power, use, detail, menu="Powers")


def _find_weakness(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    for power in find_weakness.weakness_powers(character):
        yield ActionOption(
            power.title,
            {"do": "attack", "by": character.id, "with": power.id},
            f"{power.roll}- · half Phase",
            targets="thing",
            why_not=context.refusal_reason(require_time, character, 1, power.label),
            menu="Powers",
        )


def _time(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    by, sheet = character.id, character.stats
    yield button(context, "Recover", basic.recover, do.Recover(by), f"REC {sheet.rec}")
    if not context.fight.clock:
        return
    for row in sheet.known_maneuvers.values():
        if row.rule.adds_dex:
            added = parse(row.dice or "1 point")
            dex = f"+{added if added.faces else added.plus} DEX"
            detail = " · ".join(filter(None, (dex, terms_of(row, context.fight.options))))
            yield button(
                context, row.title, basic.ready, do.Ready(by, row.id), detail, menu="Sooner"
            )
    if not character.has("holding"):
        yield button(context, "Hold", holding.hold, do.Hold(by))
    yield button(context, "End Phase", basic.pass_phase, do.Pass(by), ends_turn=True)


def _rolls(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    rolls, check = character.stats.rolls, {"do": "check", "by": character.id}
    own = tuple(
        Choice(key, f"{skill_rolls.title_of(key)}  {target_number}-")
        for key, target_number in rolls.items()
    )
    fields = [Field("with", "Roll", "dex", own), MODIFIER]
    if max(rolls.values()) >= skill_rolls.MIN_EXTRAORDINARY_SKILL:
        fields.append(Field("extraordinary", "Extraordinary feat (-10)", False))
    if context.knowledge.is_gm:
        fields.append(Field("secret", "In secret", False))
    yield ActionOption("Skill or characteristic", check, menu="Rolls", fields=tuple(fields))

    theirs = (Choice(None, "The same"), *(Choice(key, skill_rolls.title_of(key)) for key in rolls))
    fields.insert(1, Field("against_with", "Against their", None, theirs))
    rival = Pick("against", "Click the opponent.", "token")
    yield ActionOption("Contest", check, menu="Rolls", fields=tuple(fields), picks=(rival,))
    yield ActionOption(
        "Presence Attack",
        {"do": "presence", "by": character.id},
        f"{Formula.normal(character.stats.pre)} · no time",
        why_not=context.refusal_reason(presence_attacks.require_presence, character),
        menu="Rolls",
        fields=(Field("modifier", "Extra dice", 0),),
        picks=(Pick("targets", "Click each target.", "token", many=True),),
    )
