"""HERO System as the server sees it: which rule answers which command."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexfall_rules.board.board import Board
from hexfall_rules.hero5 import characters, commands, fight
from hexfall_rules.hero5.attacks import declare, grabs, impacts, pending, run_up, strike
from hexfall_rules.hero5.clock import downtime, holding, phase, running, speed
from hexfall_rules.hero5.deeds import actions, checks, defenses, switches
from hexfall_rules.hero5.fight import HeroFight, HeroScene
from hexfall_rules.hero5.labels import LABELS
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.options import HOUSE_RULES, PRESETS, Options
from hexfall_rules.hero5.sheet import Sheet
from hexfall_rules.hero5.shown import aiming, appraisal, offers, previews, prompts, views
from hexfall_rules.hero5.state import Character
from hexfall_rules.hero5.stock import ARCHETYPES, STOCK
from hexfall_rules.play import commands as shared
from hexfall_rules.play.game import About, Game
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.reading import read
from hexfall_rules.play.support import as_placed
from hexfall_rules.play.views import Choice, Field, Offer, Waiting

_SPANS = tuple(Choice(span, downtime.spoken(span).capitalize()) for span in downtime.TIME_CHART)


class Hero5(Game[HeroFight, Character]):
    about = About(
        title="HERO System 5th Edition",
        unit='"',
        metres=2,
        toughness=("DEF", "BODY"),
        arcs=(),
        conditions=characters.SWITCHABLE,
        stock=STOCK,
        archetypes=ARCHETYPES,
        limits=appraisal.LIMITS,
        house_rules=HOUSE_RULES,
        presets=PRESETS,
        gm_offers=(
            Offer(
                "Let time pass",
                {"do": "pass_time"},
                "Everyone recovers and heals. The dying bleed.",
                fields=(Field("span", "How long", "1_minute", _SPANS),),
            ),
        ),
    )
    labels = LABELS
    fight_type = HeroFight
    view_types = (views.HeroToken, views.HeroClock, appraisal.Appraisal)
    commands = {
        shared.StartCombat: running.start_combat,
        shared.EndCombat: running.end_combat,
        shared.Remove: characters.remove,
        shared.SetOptions: characters.set_options,
        shared.Knockback: impacts.throw,
        shared.Rule: impacts.rule,
        commands.PassTime: downtime.pass_time,
        commands.Move: moves.move,
        commands.Attack: declare.declare,
        commands.Fire: declare.fire,
        commands.FollowUp: grabs.follow_up,
        commands.Escape: grabs.escape,
        commands.Release: grabs.release,
        commands.Defend: defenses.defend,
        commands.Abort: pending.abort,
        commands.Improvise: pending.abort,
        commands.Hold: holding.hold,
        commands.Interrupt: holding.interrupt,
        commands.GoOn: holding.go_on,
        commands.Pass: actions.pass_phase,
        commands.Recover: actions.recover,
        commands.Stand: actions.stand,
        commands.Brace: actions.brace,
        commands.Ready: actions.ready,
        commands.PickUp: actions.pick_up,
        commands.AssignLevels: actions.assign_levels,
        commands.Orders: actions.give_orders,
        commands.UsePower: switches.use_power,
        commands.SkillRoll: checks.skill_roll,
        commands.Presence: checks.presence,
        commands.Roll: checks.roll,
        shared.Offers: offers.choices,
        shared.Measure: aiming.measure,
        commands.TakeAim: aiming.take_aim,
        commands.AskOdds: aiming.ask_odds,
        commands.PlanMove: previews.route,
        shared.Trace: previews.trace,
    }
    tasks = {
        fight.OfferInterrupt: pending.offer_interrupt,
        fight.Floor: holding.floor,
        fight.OfferAbort: pending.offer_abort,
        fight.Strike: strike.strike,
        fight.LandHaymaker: declare.land_haymaker,
        fight.OfferFollowUp: grabs.offer_follow_up,
        fight.Hurl: impacts.hurl,
        fight.RunOn: run_up.run_on,
        fight.EndPhase: phase.end_phase,
    }

    def new_fight(self, board: Board, options: Mapping[str, Any]) -> HeroFight:
        return HeroFight(board=board, tokens={}, options=read(options, Options, "A house rule"))

    def read_token(self, fight: HeroFight, written: Mapping[str, Any]) -> Character:
        return as_placed(characters.read_character(written, fight.options))

    def write_token(self, fight: HeroFight, token: Character) -> dict[str, Any]:
        return characters.write_character(token, fight.options)

    def redress(self, scene: HeroScene, token: Character, like: Character) -> None:
        characters.redress(scene, token, like)

    def appraise(
        self, fight: HeroFight, sheet: Mapping[str, Any], limits: Mapping[str, int]
    ) -> appraisal.Appraisal:
        return appraisal.appraise(read(sheet, Sheet, "The sheet", LABELS), fight.options, limits)

    def set_now(self, scene: HeroScene, token: Character, now: Mapping[str, Any]) -> None:
        characters.set_now(scene, token, now)

    def settle(self, scene: HeroScene) -> None:
        running.settle(scene)

    def disguised(self, token: Character) -> Character:
        return token.disguised

    def show_token(self, fight: HeroFight, token: Character, with_sheet: bool) -> views.HeroToken:
        return views.show_token(fight, token, with_sheet)

    def show_clock(self, fight: HeroFight, knowledge: Knowledge) -> views.HeroClock | None:
        return views.show_clock(fight, knowledge)

    def up_next(self, fight: HeroFight) -> Iterator[Character]:
        return speed.will_act(fight)

    def show_waiting(self, fight: HeroFight, knowledge: Knowledge) -> Waiting | None:
        return prompts.show_waiting(fight, knowledge)
