"""OpenHero's `Game`, which maps each command to its rule."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from hexfall_rules.board.board import Board
from hexfall_rules.engine import commands as shared
from hexfall_rules.engine.experience import Experience
from hexfall_rules.engine.game import Game, GameInfo
from hexfall_rules.engine.handlers import handler, handler_table
from hexfall_rules.engine.parsing import read
from hexfall_rules.engine.relocation import after_relocation
from hexfall_rules.engine.support import as_placed
from hexfall_rules.engine.turn_order import AskTurnOrder
from hexfall_rules.engine.views import Waiting
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.openhero import awareness, characters, clock, commands, fight, ticks
from hexfall_rules.openhero.actions import (
    basic,
    downtime,
    fleeing,
    grappling,
    movement,
    relocation,
    rolls,
    sniping,
)
from hexfall_rules.openhero.attacks import collisions, declare, resolve, wounds
from hexfall_rules.openhero.autopilot.tactics import OpenTactics
from hexfall_rules.openhero.conditions import GM_CONDITIONS
from hexfall_rules.openhero.fight import OpenContext, OpenFight
from hexfall_rules.openhero.labels import LABELS
from hexfall_rules.openhero.options import HOUSE_RULES, PRESETS, Options
from hexfall_rules.openhero.sheet import OpenSheet
from hexfall_rules.openhero.state import Character
from hexfall_rules.openhero.stock_characters import ARCHETYPES, STOCK
from hexfall_rules.openhero.views import (
    action_menu,
    attack_preview,
    move_preview,
    prompts,
    sheet_summary,
    token_views,
    turn_order,
)

after_relocation.register(Character, relocation.apply_consequences)


class OpenHero(Game[OpenFight, Character]):
    about = GameInfo(
        title="OpenHero",
        unit=" m",
        toughness=("DEF", "HP"),
        arcs=awareness.ARCS,
        conditions=GM_CONDITIONS,
        stock=STOCK,
        archetypes=ARCHETYPES,
        limits=sheet_summary.LIMITS,
        house_rules=HOUSE_RULES,
        presets=PRESETS,
        gm_offers=action_menu.GM_ACTIONS,
    )
    labels = LABELS
    vitals = ("hp", "pr", "ar")
    token_id_fields = frozenset(("target", "held_by", "melee", "allows_escape_of", "weaknesses"))
    fight_type = OpenFight
    tactics_type = OpenTactics
    view_types = (token_views.OpenToken, token_views.OpenClock, sheet_summary.OpenSheetSummary)
    commands = handler_table(
        handler(shared.StartCombat, clock.start_combat),
        handler(shared.EndCombat, clock.end_combat),
        handler(shared.SetOptions, characters.set_options),
        handler(shared.Knockback, collisions.throw),
        handler(shared.RuleOnKnockback, collisions.rule_on_knockback),
        handler(commands.Weakness, characters.set_weakness),
        handler(commands.PassTime, downtime.pass_time),
        handler(commands.Move, movement.move),
        handler(commands.Face, basic.face),
        handler(commands.Attack, declare.declare),
        handler(commands.TurnToFace, declare.turn_to_face),
        handler(commands.RollWith, wounds.roll_with),
        handler(commands.DeclinePrompt, declare.decline_prompt),
        handler(commands.Snipe, sniping.snipe),
        handler(commands.Stalk, sniping.stalk),
        handler(commands.Escape, grappling.escape),
        handler(commands.Release, grappling.release),
        handler(commands.Shift, grappling.shift),
        handler(commands.AllowEscape, fleeing.allow_escape),
        handler(commands.Pass, basic.pass_tick),
        handler(commands.Rest, downtime.rest),
        handler(commands.Stand, basic.stand),
        handler(commands.LieDown, basic.lie_down),
        handler(commands.PickUp, basic.pick_up),
        handler(commands.UsePower, basic.use_power),
        handler(commands.Detect, basic.detect),
        handler(commands.Rouse, basic.rouse),
        handler(commands.SetStandingOrders, basic.set_standing_orders),
        handler(commands.Save, rolls.save),
        handler(commands.Roll, rolls.roll),
        handler(shared.ListActions, action_menu.list_actions),
        handler(AskTurnOrder, turn_order.turn_order),
        handler(shared.Measure, attack_preview.measure),
        handler(commands.TakeAim, attack_preview.take_aim),
        handler(commands.AskOdds, attack_preview.ask_odds),
        handler(commands.PlanMove, move_preview.preview_move),
        handler(shared.TraceKnockback, move_preview.preview_knockback),
    )
    tasks = handler_table(
        handler(fight.OfferTurn, declare.offer_turn),
        handler(fight.AttackTask, resolve.resolve_attack),
        handler(fight.DamageTask, wounds.wound),
        handler(fight.AnnounceKnockback, collisions.announce_knockback),
        handler(fight.KnockbackTask, collisions.resolve_knockback),
        handler(fight.EndTick, ticks.end_tick),
    )

    def new_fight(self, board: Board, options: Mapping[str, Any]) -> OpenFight:
        return OpenFight(board=board, tokens={}, options=read(options, Options, "A house rule"))

    def read_token(self, fight: OpenFight, written: Mapping[str, Any]) -> Character:
        return as_placed(characters.read_character(written))

    def write_token(self, fight: OpenFight, token: Character) -> dict[str, Any]:
        return {"sheet": msgspec.to_builtins(token.sheet)}

    def replace_sheet(self, context: OpenContext, token: Character, edited: Character) -> None:
        characters.replace_sheet(context, token, edited)

    def summarise_sheet(
        self, fight: OpenFight, sheet: Mapping[str, Any], limits: Mapping[str, int]
    ) -> sheet_summary.OpenSheetSummary:
        return sheet_summary.summarise_sheet(
            read(sheet, OpenSheet, "The sheet", LABELS), fight.options, limits
        )

    def set_now(self, context: OpenContext, token: Character, now: Mapping[str, Any]) -> None:
        characters.set_now(context, token, now)

    def with_conditions_of(self, token: Character, other: Character) -> Character:
        return token.with_now(states=other.now.states)

    def advance_clock(self, context: OpenContext) -> None:
        clock.advance_clock(context)

    def experience_of(self, fight: OpenFight, token: Character) -> Experience:
        return sheet_summary.summarise_sheet(token.sheet, fight.options, {}).experience

    def with_experience(self, fight: OpenFight, token: Character, points: int) -> dict[str, Any]:
        return {"experience": max(0, token.sheet.experience + points)}

    def without_secrets(self, token: Character) -> Character:
        return token.without_secrets

    def show_token(
        self, fight: OpenFight, token: Character, with_sheet: bool
    ) -> token_views.OpenToken:
        return token_views.show_token(token, with_sheet)

    def show_clock(self, fight: OpenFight, knowledge: Knowledge) -> token_views.OpenClock | None:
        return token_views.show_clock(fight, knowledge)

    def up_next(self, fight: OpenFight) -> Iterator[Character]:
        return clock.up_next(fight)

    def show_waiting(self, fight: OpenFight, knowledge: Knowledge) -> Waiting | None:
        return prompts.show_waiting(fight, knowledge)
