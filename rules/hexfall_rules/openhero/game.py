"""OpenHero as the server sees it: which rule answers which command."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from hexfall_rules.board.board import Board
from hexfall_rules.openhero import awareness, characters, clock, commands, fight, ticks
from hexfall_rules.openhero.attacks import declare, impacts, strike, wounds
from hexfall_rules.openhero.deeds import (
    actions,
    downtime,
    fleeing,
    grappling,
    moving,
    rolls,
    sniping,
)
from hexfall_rules.openhero.fight import OpenFight, OpenScene
from hexfall_rules.openhero.labels import LABELS
from hexfall_rules.openhero.options import HOUSE_RULES, PRESETS, Options
from hexfall_rules.openhero.sheet import OpenSheet
from hexfall_rules.openhero.shown import aiming, appraisal, offers, previews, prompts, views
from hexfall_rules.openhero.state import SWITCHABLE, Character
from hexfall_rules.openhero.stock import ARCHETYPES, STOCK
from hexfall_rules.play import commands as shared
from hexfall_rules.play.game import About, Game
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.reading import read
from hexfall_rules.play.support import as_placed
from hexfall_rules.play.views import Waiting


class OpenHero(Game[OpenFight, Character]):
    about = About(
        title="OpenHero",
        unit=" m",
        toughness=("DEF", "HP"),
        arcs=awareness.ARCS,
        conditions=SWITCHABLE,
        stock=STOCK,
        archetypes=ARCHETYPES,
        limits=appraisal.LIMITS,
        house_rules=HOUSE_RULES,
        presets=PRESETS,
        gm_offers=offers.GM_OFFERS,
    )
    labels = LABELS
    fight_type = OpenFight
    view_types = (views.OpenToken, views.OpenClock, appraisal.OpenAppraisal)
    commands = {
        shared.StartCombat: clock.start_combat,
        shared.EndCombat: clock.end_combat,
        shared.SetOptions: characters.set_options,
        shared.Knockback: impacts.throw,
        shared.Rule: impacts.rule,
        commands.Weakness: characters.set_weakness,
        commands.PassTime: downtime.pass_time,
        commands.Move: moving.move,
        commands.Face: actions.face,
        commands.Attack: declare.declare,
        commands.TurnToFace: declare.turn_to_face,
        commands.RollWith: wounds.roll_with,
        commands.GoOn: declare.go_on,
        commands.Snipe: sniping.snipe,
        commands.Stalk: sniping.stalk,
        commands.Escape: grappling.escape,
        commands.Release: grappling.release,
        commands.Shift: grappling.shift,
        commands.Part: fleeing.part,
        commands.Pass: actions.pass_tick,
        commands.Rest: downtime.rest,
        commands.Stand: actions.stand,
        commands.LieDown: actions.lie_down,
        commands.PickUp: actions.pick_up,
        commands.UsePower: actions.use_power,
        commands.Detect: actions.detect,
        commands.Rouse: actions.rouse,
        commands.Orders: actions.give_orders,
        commands.Save: rolls.save,
        commands.Roll: rolls.roll,
        shared.Offers: offers.choices,
        shared.Measure: aiming.measure,
        commands.TakeAim: aiming.take_aim,
        commands.AskOdds: aiming.ask_odds,
        commands.PlanMove: previews.route,
        shared.Trace: previews.trace,
    }
    tasks = {
        fight.OfferTurn: declare.offer_turn,
        fight.Strike: strike.strike,
        fight.Wound: wounds.wound,
        fight.Knock: impacts.knock,
        fight.Hurl: impacts.hurl,
        fight.EndTick: ticks.end_tick,
    }

    def new_fight(self, board: Board, options: Mapping[str, Any]) -> OpenFight:
        return OpenFight(board=board, tokens={}, options=read(options, Options, "A house rule"))

    def read_token(self, fight: OpenFight, written: Mapping[str, Any]) -> Character:
        return as_placed(characters.read_character(written))

    def write_token(self, fight: OpenFight, token: Character) -> dict[str, Any]:
        return {"sheet": msgspec.to_builtins(token.sheet)}

    def redress(self, scene: OpenScene, token: Character, like: Character) -> None:
        characters.redress(scene, token, like)

    def appraise(
        self, fight: OpenFight, sheet: Mapping[str, Any], limits: Mapping[str, int]
    ) -> appraisal.OpenAppraisal:
        return appraisal.appraise(
            read(sheet, OpenSheet, "The sheet", LABELS), fight.options, limits
        )

    def set_now(self, scene: OpenScene, token: Character, now: Mapping[str, Any]) -> None:
        characters.set_now(scene, token, now)

    def settle(self, scene: OpenScene) -> None:
        clock.settle(scene)

    def disguised(self, token: Character) -> Character:
        return token.disguised

    def show_token(self, fight: OpenFight, token: Character, with_sheet: bool) -> views.OpenToken:
        return views.show_token(token, with_sheet)

    def show_clock(self, fight: OpenFight, knowledge: Knowledge) -> views.OpenClock | None:
        return views.show_clock(fight, knowledge)

    def up_next(self, fight: OpenFight) -> Iterator[Character]:
        return clock.up_next(fight)

    def show_waiting(self, fight: OpenFight, knowledge: Knowledge) -> Waiting | None:
        return prompts.show_waiting(fight, knowledge)
