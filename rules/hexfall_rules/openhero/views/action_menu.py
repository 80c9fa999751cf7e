"""Builds a character's action menu: what is legal now, and why the rest is not."""

from collections.abc import Callable, Iterator
from typing import TypedDict, TypeVar, Unpack

from msgspec.structs import replace

from hexfall_rules.engine import guesses
from hexfall_rules.engine.commands import Command, ListActions
from hexfall_rules.engine.lights import switch_button
from hexfall_rules.engine.reach import level_ranges, reach_of
from hexfall_rules.engine.storey_sight import in_view_at_other_heights
from hexfall_rules.engine.view_helpers import MAX_SHADED_HEXES, command_to_json
from hexfall_rules.engine.views import ActionMenu, ActionOption, Choice, Field, MovementRange, Pick
from hexfall_rules.openhero import awareness, health, ticks
from hexfall_rules.openhero import commands as do
from hexfall_rules.openhero.actions import basic, downtime, fleeing, grappling, movement, sniping
from hexfall_rules.openhero.attacks import declare
from hexfall_rules.openhero.attacks.to_hit import INVISIBLE
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.sheet import OpenAttack
from hexfall_rules.openhero.state import Character

C = TypeVar("C", bound=Command)

ATTACKS_IN_VIEW = 3
WHOM = Pick("target", "Click whom to aim at.", "token")
STANDING_ORDERS = (Choice("ask", "Ask me"), Choice("always", "Always"), Choice("never", "Never"))
FACINGS = tuple(
    Choice(*each)
    for each in enumerate(("East", "South-east", "South-west", "West", "North-west", "North-east"))
)
GM_ACTIONS = (
    ActionOption(
        "Let time pass",
        {"do": "pass_time"},
        "Everyone rests. The DYING die in 4d4 hours without care.",
        fields=(
            Field("minutes", "How long", 1, tuple(Choice(*x) for x in downtime.SPANS.items())),
            Field("care", "The DYING are cared for", False),
        ),
    ),
    ActionOption(
        "Grant a weakness",
        {"do": "weakness"},
        "A lasting bonus for one character to hit another. 0 takes it away.",
        fields=(Field("bonus", "Bonus to hit", 2),),
        picks=(
            Pick("by", "Click who knows the weakness.", "token"),
            Pick("target", "Click who has it.", "token"),
        ),
    ),
)


def list_actions(context: OpenContext, query: ListActions) -> ActionMenu:
    character = context.tokens[query.by]
    cannot_move = context.refusal_reason(movement.require_footing, character)
    is_shaded = bool(context.fight.clock) and not cannot_move
    travel = (
        _movement_range(context, character, mode, is_shaded)
        for mode in movement.modes_of(character)
    )
    return ActionMenu(
        legal_actions(context, query.by),
        tuple(travel),
        cannot_move,
        (),
        in_view_at_other_heights(context, character),
    )


def legal_actions(context: OpenContext, by: str) -> tuple[ActionOption, ...]:
    """Returns every action but a move, each with the reason if it is not legal now."""
    return tuple(_MenuBuilder(context, context.tokens[by]).all())


def _movement_range(
    context: OpenContext, character: Character, mode: do.Mode, is_shaded: bool
) -> MovementRange:
    """Returns a mode's range. The near range is the movement left, divided by the TICKs left."""
    left = movement.metres_left(context, character, mode)
    share = left // max(2, len(character.now.ticks))
    height = character.figure.feet(context.board)
    mover = movement.mover_for(context, character, mode, height)
    reach, places = reach_of(mover, min(left, MAX_SHADED_HEXES)) if is_shaded and left else ({}, {})
    full = fleeing.speed(character, mode, context.fight.options)
    return MovementRange(
        mode,
        f"{'Fly' if mode == 'flight' else 'Move'} {left}{f' of {full}' if left < full else ''} m",
        airborne=mode == "flight",
        near=tuple(cell for cell, cost in reach.items() if cost <= share),
        far=tuple(cell for cell, cost in reach.items() if cost > share),
        legend=(f"to {share} m", f"to {left} m"),
        levels=level_ranges(places, share),
    )


class _AttackVariant(TypedDict, total=False):
    """The fields of the attack command that a button sets."""

    fling: bool
    special: do.Special


class _MenuBuilder:
    def __init__(self, context: OpenContext, character: Character) -> None:
        self.context, self.character = context, character
        self.by, self.sheet, self.now = character.id, character.sheet, character.now

    def all(self) -> Iterator[ActionOption]:
        yield from self._escapes()
        yield from self._attacks()
        yield from switch_button(self.context, self.character)
        yield from self._sniping()
        yield from self._holds()
        yield from self._powers()
        yield from self._others()
        yield from self._rolls()
        yield from self._guessed_attacks()
        if self.context.fight.clock:
            label = "End TICK" if self.now.tick_used else "Pass"
            yield self._offer(label, basic.pass_tick, do.Pass(self.by), ends_turn=True)

    def _offer(
        self,
        label: str,
        rule: Callable[[OpenContext, C], object],
        command: C,
        detail: str = "",
        *,
        menu: str = "",
        ends_turn: bool = False,
    ) -> ActionOption:
        why_not = self.context.refusal_reason(rule, command)
        return ActionOption(
            label, command_to_json(command), detail, why_not=why_not, menu=menu, ends_turn=ends_turn
        )

    def _escapes(self) -> Iterator[ActionOption]:
        by, character = self.by, self.character
        if character.has("grappled"):
            roll = f"d{self.context.fight.options.escape_die} + STR"
            yield self._offer("Escape", grappling.escape, do.Escape(by), roll)
        if character.prone:
            yield self._offer("Get up", basic.stand, do.Stand(by))
        if character.has("disarmed"):
            yield self._offer("Pick up", basic.pick_up, do.PickUp(by), "what was dropped")
        for other in self.context.tokens.values():
            is_down = other.has("unconscious") or other.worst_condition == "incapacitated"
            if (
                is_down
                and other.id != by
                and awareness.within_reach(self.context, character, other)
            ):
                menu = "" if other.side == character.side else "Actions"
                rouse = do.Rouse(by, other.id)
                yield self._offer(f"Rouse {other.name}", basic.rouse, rouse, "END save", menu=menu)

    def _attack(
        self, label: str, weapon: OpenAttack, does: str, menu: str, **more: Unpack[_AttackVariant]
    ) -> ActionOption:
        cost, _ = declare.attack_cost(self.context, self.character, weapon)
        return ActionOption(
            label,
            {"do": "attack", "by": self.by, "with": weapon.id, **more},
            f"{does} · {cost} PR" if cost else does,
            targets="thing",
            why_not=self.context.refusal_reason(declare.require_able, self.character, weapon),
            menu=menu,
        )

    def _attacks(self) -> Iterator[ActionOption]:
        weapons = self.sheet.usable_attacks
        for number, weapon in enumerate(weapons):
            menu = "" if number < ATTACKS_IN_VIEW else "Attacks"
            yield self._attack(weapon.title, weapon, str(weapon.formula), menu)
        if physical := [each for each in weapons if each.physical]:
            best = max(physical, key=lambda each: (not each.ranged, each.formula.mean))
            yield self._attack("Fling", best, f"with {best.title}", "", fling=True)
        if melee := [each for each in weapons if not each.ranged]:
            best = max(melee, key=lambda each: each.base)
            yield self._attack("Grapple", best, "a Special Attack", "Actions", special="grapple")

    def _guessed_attacks(self) -> Iterator[ActionOption]:
        """Yields the attacks on a hex. They are always offered, so that they reveal no foe."""
        for weapon in self.sheet.usable_attacks:
            label, does = guesses.label(weapon.title), f"{INVISIBLE:+} to hit"
            yield replace(self._attack(label, weapon, does, guesses.MENU), targets="hex")

    def _sniping(self) -> Iterator[ActionOption]:
        context, aim = self.context, self.now.sniping
        why_not = context.refusal_reason(ticks.require_tick, self.character)
        is_unseen = sniping.is_unseen(self.character)
        if is_unseen:
            command = {"do": "stalk", "by": self.by}
            yield ActionOption("Stalk", command, "+1 a TICK, free", why_not=why_not, picks=(WHOM,))
        elif self.now.tick_used:
            why_not = why_not or f"{self.character.name}{sniping.NOT_WHOLLY}"
        target = context.tokens.get(aim.target) if aim else None
        if aim and target and not is_unseen:
            detail = f"{target.name}: {ticks.with_more_aim(aim).bonus:+}"
            yield self._offer("Keep aiming", sniping.snipe, do.Snipe(self.by, target.id), detail)
        yield ActionOption(
            "Snipe",
            {"do": "snipe", "by": self.by},
            "+1 for this TICK",
            why_not=why_not,
            menu="Actions" if target or is_unseen else "",
            picks=(WHOM,),
        )

    def _holds(self) -> Iterator[ActionOption]:
        context, by = self.context, self.by
        held = context.fight.held_by(by)
        for each in held:
            yield ActionOption(
                f"Haul {each.name}",
                {"do": "shift", "by": by, "target": each.id},
                "to another hex",
                why_not=context.refusal_reason(ticks.require_limbs, self.character),
                menu="Actions",
                picks=(Pick("to", "Click a free hex next to the grappler.", "hex"),),
            )
        if held:
            yield self._offer("Let go", grappling.release, do.Release(by))
        if context.fight.clock and fleeing.opponents(context, self.character):
            detail = "let the opponent leave"
            yield self._offer(
                "Agree to part", fleeing.allow_escape, do.AllowEscape(by), detail, menu="Actions"
            )

    def _powers(self) -> Iterator[ActionOption]:
        for power in self.sheet.powers:
            cost, _ = health.cost(self.context.fight, self.character, power.pr, True)
            hides, command = power.makes_invisible, do.UsePower(self.by, power.id)
            if hides and self.character.has("invisible"):
                off = do.UsePower(self.by, power.id, on=False)
                yield self._offer("Reappear", basic.use_power, off, menu="Powers")
            if not (hides and sniping.is_unseen(self.character)):
                menu = "" if hides else "Powers"
                yield self._offer(power.title, basic.use_power, command, f"{cost} PR", menu=menu)

    def _others(self) -> Iterator[ActionOption]:
        by, menu = self.by, "Actions"
        detail = "locates the invisible"
        yield self._offer("Detect Hidden", basic.detect, do.Detect(by), detail, menu=menu)
        if not self.character.prone:
            yield self._offer("Drop prone", basic.lie_down, do.LieDown(by), menu=menu)
        yield self._turning()
        span = "the whole Turn" if self.context.fight.clock else "a minute"
        yield self._offer("Rest", downtime.rest, do.Rest(by), span, menu=menu)
        standing_orders = (
            Field("turns", "Turn to face an attack", self.now.turns, STANDING_ORDERS),
            Field("rolls_with", "Roll with damage", self.now.rolls_with, STANDING_ORDERS),
        )
        command = command_to_json(do.SetStandingOrders(by))
        yield ActionOption(
            "Standing orders", command, "answer prompts ahead", menu=menu, fields=standing_orders
        )

    def _turning(self) -> ActionOption:
        fight, facing = self.context.fight, self.character.facing
        cost, _ = health.cost(fight, self.character, fight.options.turning_pr)
        return ActionOption(
            "Change facing",
            {"do": "face", "by": self.by},
            f"{cost} PR" if fight.clock and not fight.is_acting(self.by) else "free",
            why_not=self.context.refusal_reason(basic.face, do.Face(self.by, facing)),
            menu="Actions",
            fields=(Field("facing", "To face", facing, FACINGS),),
        )

    def _rolls(self) -> Iterator[ActionOption]:
        for attribute, target_number in self.sheet.saves.items():
            command = {"do": "check", "by": self.by, "with": attribute}
            yield ActionOption(
                f"{attribute.upper()} save", command, f"{target_number} or less", menu="Saves"
            )
