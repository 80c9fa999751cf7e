"""HERO System as the server sees it: which rule answers which command."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexfall_rules.board.board import Board
from hexfall_rules.hero5 import (
    actions,
    attack,
    characters,
    clock,
    commands,
    impacts,
    moves,
    offers,
    previews,
    speed,
    views,
)
from hexfall_rules.hero5.state import (
    Character,
    EndPhase,
    HeroFight,
    HeroScene,
    Hurl,
    OfferAbort,
    Options,
    Strike,
)
from hexfall_rules.hero5.stock import STOCK
from hexfall_rules.play import commands as shared
from hexfall_rules.play.game import About, Game
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.reading import read
from hexfall_rules.play.views import Waiting


class Hero5(Game[HeroFight, Character]):
    about = About(
        title="HERO System 5th Edition",
        unit='"',
        conditions=characters.STATES,
        stock=STOCK,
    )
    fight_type = HeroFight
    view_types = (views.HeroToken, views.HeroClock)
    commands = {
        shared.StartCombat: clock.start_combat,
        shared.EndCombat: clock.end_combat,
        shared.Knockback: impacts.throw,
        shared.Rule: impacts.rule,
        shared.Measure: previews.measure,
        shared.Trace: previews.trace,
        shared.Offers: offers.choices,
        commands.Move: moves.move,
        commands.Attack: attack.declare,
        commands.Defend: actions.defend,
        commands.Abort: actions.abort,
        commands.StandFast: actions.stand_fast,
        commands.Pass: actions.pass_phase,
        commands.Recover: actions.recover,
        commands.Stand: actions.stand,
        commands.Brace: actions.brace,
        commands.Roll: actions.roll,
        commands.PlanMove: previews.route,
        commands.TakeAim: previews.take_aim,
        commands.AskOdds: previews.ask_odds,
    }
    tasks = {
        OfferAbort: actions.offer_abort,
        Strike: attack.strike,
        Hurl: impacts.hurl,
        EndPhase: clock.end_phase,
    }

    def new_fight(self, board: Board, options: Mapping[str, Any]) -> HeroFight:
        return HeroFight(board=board, tokens={}, options=read(options, Options, "A house rule"))

    def read_token(self, fight: HeroFight, written: Mapping[str, Any]) -> Character:
        return characters.read_character(written)

    def set_now(self, scene: HeroScene, token: Character, now: Mapping[str, Any]) -> None:
        characters.set_now(scene, token, now)

    def settle(self, scene: HeroScene) -> None:
        clock.settle(scene)

    def disguised(self, token: Character) -> Character:
        return characters.disguised(token)

    def show_token(self, fight: HeroFight, token: Character, with_sheet: bool) -> views.HeroToken:
        return views.show_token(token, with_sheet)

    def show_clock(self, fight: HeroFight, knowledge: Knowledge) -> views.HeroClock | None:
        return views.show_clock(fight, knowledge)

    def up_next(self, fight: HeroFight) -> Iterator[Character]:
        return speed.will_act(fight)

    def show_waiting(self, fight: HeroFight, knowledge: Knowledge) -> Waiting | None:
        return views.show_waiting(fight, knowledge)
