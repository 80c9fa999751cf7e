"""HERO System's `Game`, which maps each command to its rule."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from hexfall_rules.board.board import Board
from hexfall_rules.engine import commands as shared
from hexfall_rules.engine.experience import Experience
from hexfall_rules.engine.fight import Fight
from hexfall_rules.engine.game import ConvertedSheet, Game, GameInfo
from hexfall_rules.engine.handlers import handler, handler_table
from hexfall_rules.engine.parsing import read
from hexfall_rules.engine.play_sheet import PlaySheet
from hexfall_rules.engine.relocation import after_relocation
from hexfall_rules.engine.support import as_placed
from hexfall_rules.engine.turn_order import AskTurnOrder
from hexfall_rules.engine.views import ActionOption, Choice, Field, Waiting, ZoneView
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.hero import characters, commands, fight, short_forms, stock_characters_6e
from hexfall_rules.hero.actions import (
    allocation,
    basic,
    defensive,
    dismissal,
    markers,
    power_conditions,
    powers,
    presence_attacks,
    skill_rolls,
    supplies,
)
from hexfall_rules.hero.attacks import (
    area_prompts,
    declare,
    escapes,
    grabs,
    moving_attacks,
    pending,
    resolve,
    telekinetic_holds,
)
from hexfall_rules.hero.attacks.ongoing import continuous, delayed, over_time, triggers
from hexfall_rules.hero.autopilot.tactics import HeroTactics
from hexfall_rules.hero.clock import advance, downtime, holding, phase, speed
from hexfall_rules.hero.clock.time_chart import TIME_CHART, span_text
from hexfall_rules.hero.conditions import GM_CONDITIONS
from hexfall_rules.hero.conversion import distances, fights, sheets
from hexfall_rules.hero.fight import HeroContext, HeroFight, SixthFight
from hexfall_rules.hero.knockback import knockback_tasks
from hexfall_rules.hero.labels import LABELS
from hexfall_rules.hero.movement import moves, relocation
from hexfall_rules.hero.options import Options, SixthOptions, house_rules, presets
from hexfall_rules.hero.senses import perceive
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.stock_characters import ARCHETYPES, STOCK
from hexfall_rules.hero.talents import first_aid
from hexfall_rules.hero.talents.use import use_talent
from hexfall_rules.hero.views import (
    action_menu,
    attack_preview,
    effect_views,
    move_preview,
    play_sheet,
    prompts,
    sense_views,
    sheet_summary,
    token_views,
    turn_order,
)

SYSTEM = "HERO System"
_SPANS = tuple(Choice(span, span_text(span).capitalize()) for span in TIME_CHART)


after_relocation.register(Character, relocation.apply_consequences)


def _about(
    options: type[Options],
    stock: dict[str, dict[str, Any]],
    archetypes: dict[str, dict[str, Any]],
) -> GameInfo:
    edition = f"{options.edition.number}th Edition"
    return GameInfo(
        title=f"{SYSTEM} {edition}",
        system=SYSTEM,
        edition=edition,
        unit=options.edition.unit,
        metres=2,
        units_per_hex=options.edition.units_per_hex,
        toughness=("DEF", "BODY"),
        arcs=(),
        conditions=GM_CONDITIONS,
        stock=stock,
        archetypes=archetypes,
        limits=sheet_summary.LIMITS,
        house_rules=house_rules(options),
        presets=presets(options),
        token_offers=effect_views.for_edition(effect_views.TOKEN_OFFERS, options.edition),
        gm_offers=(
            ActionOption(
                "Let time pass",
                {"do": "pass_time"},
                "Everyone recovers and heals. The dying bleed.",
                fields=(Field("span", "How long", "1_minute", _SPANS),),
            ),
        ),
    )


class Hero(Game[HeroFight, Character]):
    """Either edition. A fight knows its own from its house rules."""

    options_type: ClassVar[type[Options]]
    tactics_type = HeroTactics
    labels = LABELS
    vitals = ("stun", "body", "end")
    token_id_fields = frozenset(
        (
            "by",
            "target",
            "set_on",
            "acts_before",
            "blocked",
            "spare",
            "weaknesses",
            "taken_by",
            "sensed",
        )
    )
    view_types = (token_views.HeroToken, token_views.HeroClock, sheet_summary.SheetSummary)
    commands = handler_table(
        handler(shared.StartCombat, advance.start_combat),
        handler(shared.EndCombat, advance.end_combat),
        handler(shared.RemoveToken, characters.remove),
        handler(shared.SetOptions, characters.set_options),
        handler(shared.Knockback, knockback_tasks.throw),
        handler(shared.RuleOnKnockback, knockback_tasks.rule_on_knockback),
        handler(commands.PassTime, downtime.pass_time),
        handler(commands.Mark, markers.mark),
        handler(commands.ApplyRoll, markers.apply_roll),
        handler(commands.Move, moves.move),
        handler(commands.Attack, declare.declare),
        handler(commands.SetOffTrigger, triggers.set_off),
        handler(commands.Fire, declare.fire),
        handler(commands.FollowUp, grabs.follow_up),
        handler(commands.Escape, escapes.escape),
        handler(commands.Release, grabs.release),
        handler(commands.MoveHeld, telekinetic_holds.move_held),
        handler(commands.Defend, defensive.defend),
        handler(commands.Abort, pending.abort),
        handler(commands.Improvise, pending.abort),
        handler(commands.Hold, holding.hold),
        handler(commands.Interrupt, holding.interrupt),
        handler(commands.DeclinePrompt, pending.decline),
        handler(commands.Pass, basic.pass_phase),
        handler(commands.Recover, basic.recover),
        handler(commands.Stand, basic.stand),
        handler(commands.Brace, basic.brace),
        handler(commands.Ready, basic.ready),
        handler(commands.PickUp, basic.pick_up),
        handler(commands.AssignLevels, basic.assign_levels),
        handler(commands.SetStandingOrder, basic.set_standing_order),
        handler(commands.UsePower, powers.use_power),
        handler(commands.Revert, dismissal.revert),
        handler(commands.Dismiss, dismissal.dismiss),
        handler(commands.Reload, supplies.reload),
        handler(commands.Allocate, allocation.allocate),
        handler(commands.Restore, supplies.restore),
        handler(commands.JudgeCondition, power_conditions.judge),
        handler(commands.Perceive, perceive.perceive),
        handler(commands.UseTalent, use_talent),
        handler(commands.Stabilise, first_aid.stabilise),
        handler(commands.SkillRoll, skill_rolls.skill_roll),
        handler(commands.Presence, presence_attacks.presence),
        handler(commands.Roll, skill_rolls.roll),
        handler(shared.ListActions, action_menu.list_actions),
        handler(commands.ListAnswers, prompts.list_answers),
        handler(AskTurnOrder, turn_order.turn_order),
        handler(shared.Measure, attack_preview.measure),
        handler(commands.TakeAim, attack_preview.take_aim),
        handler(commands.AskOdds, attack_preview.ask_odds),
        handler(commands.PlanMove, move_preview.preview_move),
        handler(shared.TraceKnockback, move_preview.preview_knockback),
    )
    tasks = handler_table(
        handler(fight.OfferInterrupt, pending.offer_interrupt),
        handler(fight.HeldActionWindow, holding.held_action_window),
        handler(fight.OfferAbort, pending.offer_abort),
        handler(fight.AttackTask, resolve.resolve_attack),
        handler(fight.LandHaymaker, declare.land_haymaker),
        handler(fight.FinishDelayedUse, delayed.finish),
        handler(fight.OfferFollowUp, grabs.offer_follow_up),
        handler(fight.KnockbackTask, knockback_tasks.resolve_knockback),
        handler(fight.ContinueAttack, continuous.hit_again),
        handler(fight.FireTrigger, triggers.fire),
        handler(fight.RollAffliction, over_time.roll_next),
        handler(fight.FinishMove, moving_attacks.finish_move),
        handler(fight.EndPhase, phase.end_phase),
    )

    def new_fight(self, board: Board, options: Mapping[str, Any]) -> HeroFight:
        house = read(options, self.options_type, "A house rule")
        return self.fight_type(board=board, tokens={}, options=house)

    def read_token(self, fight: HeroFight, written: Mapping[str, Any]) -> Character:
        return as_placed(characters.read_character(written, fight.options))

    def write_token(self, fight: HeroFight, token: Character) -> dict[str, Any]:
        return characters.write_character(token, fight.options)

    def standard_sheet(self, written: Mapping[str, Any]) -> dict[str, Any]:
        return short_forms.without_short_forms(written)

    def converted_sheet(self, written: Mapping[str, Any], source: Fight[Any]) -> ConvertedSheet:
        if not isinstance(source, HeroFight):
            return super().converted_sheet(written, source)
        return sheets.convert_sheet(written, source.options, self.options_type())

    def converted_fight(self, source: Fight[Any]) -> HeroFight:
        if not isinstance(source, HeroFight):
            return super().converted_fight(source)
        return fights.convert_fight(source, self.fight_type, self.options_type)

    def replace_sheet(self, context: HeroContext, token: Character, edited: Character) -> None:
        characters.replace_sheet(context, token, edited)

    def summarise_sheet(
        self, fight: HeroFight, sheet: Mapping[str, Any], limits: Mapping[str, int]
    ) -> sheet_summary.SheetSummary:
        return sheet_summary.summarise_sheet(short_forms.read_sheet(sheet), fight.options, limits)

    def play_sheet(self, fight: HeroFight, token: Character) -> PlaySheet:
        return play_sheet.play_sheet(fight, token)

    def set_now(self, context: HeroContext, token: Character, now: Mapping[str, Any]) -> None:
        characters.set_now(context, token, now)

    def with_conditions_of(self, token: Character, other: Character) -> Character:
        return token.with_now(states=other.now.states)

    def advance_clock(self, context: HeroContext) -> None:
        advance.advance_clock(context)

    def experience_of(self, fight: HeroFight, token: Character) -> Experience:
        return sheet_summary.summarise_sheet(token.sheet, fight.options, {}).experience

    def with_experience(self, fight: HeroFight, token: Character, points: int) -> dict[str, Any]:
        """The first award records the total so far. What is bought later counts as spent."""
        sheet, start = token.sheet, token.sheet.starting_points
        if start is None:
            start = max(0, sheet_summary.summarise_sheet(sheet, fight.options, {}).totals.total)
        return {"experience": max(0, sheet.experience + points), "starting_points": start}

    def without_secrets(self, token: Character) -> Character:
        return token.without_secrets

    def show_token(
        self, fight: HeroFight, token: Character, with_sheet: bool
    ) -> token_views.HeroToken:
        return token_views.show_token(fight, token, with_sheet)

    def show_clock(self, fight: HeroFight, knowledge: Knowledge) -> token_views.HeroClock | None:
        return token_views.show_clock(fight, knowledge)

    def show_zones(self, fight: HeroFight, knowledge: Knowledge) -> tuple[ZoneView, ...]:
        return sense_views.show_zones(fight, knowledge)

    def up_next(self, fight: HeroFight) -> Iterator[Character]:
        return speed.upcoming_actors(fight)

    def show_waiting(self, fight: HeroFight, knowledge: Knowledge) -> Waiting | None:
        return prompts.show_waiting(fight, knowledge)

    def open_questions(self, fight: HeroFight) -> Mapping[str, object]:
        return {offer.by: offer for offer in area_prompts.asked(fight)}


class Hero5(Hero):
    about = _about(Options, STOCK, ARCHETYPES)
    fight_type = HeroFight
    options_type = Options


class Hero6(Hero):
    about = _about(SixthOptions, stock_characters_6e.STOCK, stock_characters_6e.ARCHETYPES)
    fight_type = SixthFight
    options_type = SixthOptions

    def converted_text(self, text: str) -> str:
        return distances.text_in_metres(text)
