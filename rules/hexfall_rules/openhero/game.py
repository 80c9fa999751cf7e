"""OpenHero's `Game`, which maps each command to its rule."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from hexfall_rules.board.board import Board
from hexfall_rules.engine import commands as shared
from hexfall_rules.engine.game import Game, GameInfo
from hexfall_rules.engine.parsing import read
from hexfall_rules.engine.relocation import after_relocation
from hexfall_rules.engine.support import as_placed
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
from hexfall_rules.openhero.fight import OpenContext, OpenFight
from hexfall_rules.openhero.labels import LABELS
from hexfall_rules.openhero.options import HOUSE_RULES, PRESETS, Options
from hexfall_rules.openhero.sheet import OpenSheet
from hexfall_rules.openhero.state import GM_CONDITIONS, Character
from hexfall_rules.openhero.stock_characters import ARCHETYPES, STOCK
from hexfall_rules.openhero.views import (
    action_menu,
    attack_preview,
    move_preview,
    prompts,
    sheet_summary,
    token_views,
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
    fight_type = OpenFight
    view_types = (token_views.OpenToken, token_views.OpenClock, sheet_summary.OpenSheetSummary)
    commands = {
        shared.StartCombat: clock.start_combat,
        shared.EndCombat: clock.end_combat,
        shared.SetOptions: characters.set_options,
        shared.Knockback: collisions.throw,
        shared.RuleOnKnockback: collisions.rule_on_knockback,
        commands.Weakness: characters.set_weakness,
        commands.PassTime: downtime.pass_time,
        commands.Move: movement.move,
        commands.Face: basic.face,
        commands.Attack: declare.declare,
        commands.TurnToFace: declare.turn_to_face,
        commands.RollWith: wounds.roll_with,
        commands.DeclinePrompt: declare.decline_prompt,
        commands.Snipe: sniping.snipe,
        commands.Stalk: sniping.stalk,
        commands.Escape: grappling.escape,
        commands.Release: grappling.release,
        commands.Shift: grappling.shift,
        commands.AllowEscape: fleeing.allow_escape,
        commands.Pass: basic.pass_tick,
        commands.Rest: downtime.rest,
        commands.Stand: basic.stand,
        commands.LieDown: basic.lie_down,
        commands.PickUp: basic.pick_up,
        commands.UsePower: basic.use_power,
        commands.Detect: basic.detect,
        commands.Rouse: basic.rouse,
        commands.SetStandingOrders: basic.set_standing_orders,
        commands.Save: rolls.save,
        commands.Roll: rolls.roll,
        shared.ListActions: action_menu.list_actions,
        shared.Measure: attack_preview.measure,
        commands.TakeAim: attack_preview.take_aim,
        commands.AskOdds: attack_preview.ask_odds,
        commands.PlanMove: move_preview.preview_move,
        shared.TraceKnockback: move_preview.preview_knockback,
    }
    tasks = {
        fight.OfferTurn: declare.offer_turn,
        fight.AttackTask: resolve.resolve_attack,
        fight.DamageTask: wounds.wound,
        fight.AnnounceKnockback: collisions.announce_knockback,
        fight.KnockbackTask: collisions.resolve_knockback,
        fight.EndTick: ticks.end_tick,
    }

    def new_fight(self, board: Board, options: Mapping[str, Any]) -> OpenFight:
        return OpenFight(board=board, tokens={}, options=read(options, Options, "A house rule"))

    def read_token(self, fight: OpenFight, written: Mapping[str, Any]) -> Character:
        return as_placed(characters.read_character(written))

    def write_token(self, fight: OpenFight, token: Character) -> dict[str, Any]:
        return {"sheet": msgspec.to_builtins(token.sheet)}

    def replace_sheet(self, context: OpenContext, token: Character, like: Character) -> None:
        characters.replace_sheet(context, token, like)

    def summarise_sheet(
        self, fight: OpenFight, sheet: Mapping[str, Any], limits: Mapping[str, int]
    ) -> sheet_summary.OpenSheetSummary:
        return sheet_summary.summarise_sheet(
            read(sheet, OpenSheet, "The sheet", LABELS), fight.options, limits
        )

    def set_now(self, context: OpenContext, token: Character, now: Mapping[str, Any]) -> None:
        characters.set_now(context, token, now)

    def advance_clock(self, context: OpenContext) -> None:
        clock.advance_clock(context)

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
