"""HERO's `Tactics`, for both editions."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, cast

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.engine.autopilot.identity import ByIdentity
from hexfall_rules.engine.autopilot.plans import Choice, Orders, Step
from hexfall_rules.engine.autopilot.tactics import Allowance, Shot, Sway, Tactics, ThreatenedArea
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.legal_commands import legal_commands
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.engine.view_helpers import percent
from hexfall_rules.hero import commands as do
from hexfall_rules.hero.actions.defensive import useful_defenses
from hexfall_rules.hero.attacks import area_prompts, declare, odds
from hexfall_rules.hero.attacks.estimate import AttackEstimate, estimate
from hexfall_rules.hero.attacks.to_hit import maneuver_for
from hexfall_rules.hero.autopilot import answers, deeds, frameworks, ratings, upkeep
from hexfall_rules.hero.autopilot.arena import as_actor, as_foe, as_friend
from hexfall_rules.hero.autopilot.repertoire import repertoire
from hexfall_rules.hero.autopilot.stand_ins import sheets_of, stand_in
from hexfall_rules.hero.clock.phase import halves_left
from hexfall_rules.hero.fight import HeroContext, HeroFight, Prompt
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.movement import costs
from hexfall_rules.hero.movement.modes import default_mode, mover_for
from hexfall_rules.hero.movement.planning import PlannedMove
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.powers.registry import ATTACK_KINDS
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.views.attack_menu import throwable_objects
from hexfall_rules.hero.views.movement_range import modes_of
from hexfall_rules.hero.views.token_views import health_left

# The modes that need no water, wall, height or straight line.
FREE_MODES = ("running", "flight", "teleportation")
MAX_PREPARATIONS = 6
# Pushing is for the blow that may decide a fight, so it costs more than its END.
COST_OF_PUSHING = 0.1
# The share of a foe's remaining STUN that one hit counts for, at most.
MOST_OF_A_FOE = 0.9
# An attack whose mean STUN is below this cannot hurt its target.
LEAST_STUN = 0.5
# What harm counts for when its target has stopped fighting for now.
WHILE_SWAYED = 0.3
# The score that holding somebody costs, for each foe more than the side has members.
COST_OF_HOLDING = 0.12


class HeroTactics(Tactics[HeroFight, Character]):
    usual_move = 3

    def is_in_combat(self, fight: HeroFight) -> bool:
        return fight.clock is not None

    def turn(self, fight: HeroFight) -> int:
        return fight.clock.turn if fight.clock else 0

    def acting(self, fight: HeroFight) -> str | None:
        return fight.clock.acting if fight.clock else None

    def asked(self, fight: HeroFight) -> str | None:
        return task.by if isinstance(task := fight.agenda[0], Prompt) else None

    def may_decide(self, fight: HeroFight, token: Character) -> bool:
        if fight.agenda:
            is_asked = any(task.by == token.id for task in area_prompts.asked(fight))
        else:
            is_asked = token.has("holding") and token.conscious
        return is_asked or super().may_decide(fight, token)

    def is_fighting(self, token: Character) -> bool:
        return super().is_fighting(token) and not token.has("sitting_out")

    def health(self, token: Character) -> float:
        return health_left(token)

    def is_dead(self, token: Character) -> bool:
        return token.dead

    def stand_ins(
        self, side: Sequence[Character], others: Iterable[Character]
    ) -> Iterator[Character]:
        return map(partial(stand_in, sheets_of(side)), others)

    def sway(self, token: Character) -> Sway | None:
        return _sway(token) if token.now.mental_holds else None

    def get_up(self, context: HeroContext, by: str) -> Iterator[Step]:
        if context.tokens[by].prone and self.attempt(context, do.Stand(by)):
            yield Step(do.Stand(by), "get up")

    def prepare(self, context: HeroContext, by: str) -> Iterator[Step]:
        yield from self.get_up(context, by)
        tried = []
        for _ in range(MAX_PREPARATIONS):
            steps = upkeep.preparations(context, context.tokens[by])
            if not (step := next((each for each in steps if each not in tried), None)):
                return
            tried.append(step)
            if self.attempt(context, step.command):
                yield step

    def switches(self, fight: HeroFight, actor: Character) -> Iterator[Step]:
        rules = ByIdentity(fight.options)
        uses = repertoire(rules, as_actor(ByIdentity(actor), rules)).switches
        for power in filter(None, (actor.power(use.power) for use in uses if actor.now.end)):
            yield Step(do.UsePower(actor.id, power.id), f"turn on {power.title}")

    def break_free(self, context: HeroContext, actor: Character) -> Step | None:
        return upkeep.break_free(context, actor)

    def shots(self, context: HeroContext, actor: Character, target: Character) -> Sequence[Shot]:
        rules = ByIdentity(context.fight.options)
        own = as_actor(ByIdentity(actor), rules)
        rated: Sequence[ratings.Rating]
        if target.side != actor.side:
            if (grip := target.now.grip) and grip.by == actor.id:
                own = own.with_grip(grip)
            rated = ratings.attack_ratings(rules, own, *as_foe(ByIdentity(target)))
        elif repertoire(rules, own).helps:
            rated = ratings.help_ratings(rules, own, as_friend(target), target.id == actor.id)
        else:
            return ()
        halves, price = halves_left(actor, rules.value), upkeep.end_price(actor)
        share, shots = WHILE_SWAYED if target.side != actor.side and self.sway(target) else 1, []
        for each in rated:
            if each.halves > halves or (each.is_charge and actor.is_restrained):
                continue
            if each.harm.holds and (actor.is_restrained or target.is_restrained):
                continue
            shot = _shot(actor, target, each, price, halves)
            risk = COST_OF_HOLDING * self._outnumbering(context, actor) if each.harm.holds else 0
            shots.append(shot._replace(worth=share * shot.worth, cost=shot.cost + risk))
        return shots

    def _outnumbering(self, context: HeroContext, actor: Character) -> int:
        fighting = filter(self.is_fighting, context.tokens.values())
        return max(0, sum(1 if each.is_foe_of(actor) else -1 for each in fighting))

    def first_attack(
        self, context: HeroContext, actor: Character, target: Character
    ) -> Shot | None:
        rules = ByIdentity(context.fight.options)
        own, theirs = as_actor(ByIdentity(actor), rules), as_foe(ByIdentity(target))[0]
        rated = ratings.first_rating(rules, own, theirs)
        return rated and _shot(actor, target, rated, 0, 2)

    def estimate(self, context: HeroContext, attack: do.Attack) -> AttackEstimate:
        declare.require_phase(context, attack, maneuver_for(context, attack))
        return estimate(context, attack)

    def other_choices(
        self, context: HeroContext, actor: Character, foes: Sequence[Character]
    ) -> Iterator[Choice]:
        yield from upkeep.rests(context, actor, foes)
        yield from (Choice(math.inf, (step,)) for step in deeds.idle_zones(context, actor, foes))
        if not foes:
            return
        if change := frameworks.change_of_slot(context, actor, foes[0]):
            yield Choice(math.inf, (change,))
        yield from deeds.choices(context, actor, foes)
        if foes[0].is_aloft or actor.steps_to(foes[0]) > self.usual_move + 1:
            yield from self._throws(context, actor, foes[0])

    def _throws(self, context: HeroContext, actor: Character, foe: Character) -> Iterator[Choice]:
        """Yields a throw of each loose object that is at hand."""
        offers = throwable_objects(context, actor) if context.board.objects else ()
        for attack in legal_commands(offers, do.Attack, {"target": foe.id}):
            try:
                found = self.estimate(context, attack)
            except Refusal:
                continue
            if found.caught.keys() <= {foe.id} and odds.has_odds(found.prepared):
                stun = found.hit * found.wounds.mean_stun
                words = f"throw {found.prepared.title} at {foe.name}: {percent(found.hit)}"
                step = Step(attack, words, target=foe.id, hit=found.hit)
                if (score := stun / max(stun, foe.now.stun, 1)) > upkeep.LEAST_REST:
                    yield Choice(score - upkeep.LEAST_REST, (step,))

    def allowance(self, context: HeroContext, actor: Character) -> Allowance:
        modes = (each for each in modes_of(actor) if each in FREE_MODES)
        mode = max((default_mode(actor), *modes), key=actor.move_rate)
        if actor.prone or actor.is_restrained:
            return Allowance(mode, 0, 0)
        near, far = costs.inches_left(actor, mode, context.fight.options)
        means = *map(actor.move_length, modes_of(actor)), *actor.now.on, *actor.now.spent.moved
        return Allowance(mode, near, far, PlannedMove.climbing_cost * (mode == "flight"), means)

    def mover(self, context: HeroContext, actor: Character, mode: Any, height: float) -> Mover:
        return mover_for(context, actor, mode, height)

    def move(
        self, actor: Character, allowance: Allowance, to: Hex, altitude: float, hexes: int
    ) -> Step:
        mode = cast(do.Mode, allowance.mode)
        words = "half move" if hexes <= allowance.before_attack else "move"
        return Step(do.Move(actor.id, to, mode=mode, altitude=altitude), words)

    def other_moves(self, actor: Character, to: Hex, altitude: float) -> Iterator[Step]:
        for mode in modes_of(actor)[1:]:
            if actor.at.steps_to(to) <= actor.move_rate(mode):
                yield Step(do.Move(actor.id, to, mode=mode, altitude=altitude), f"go by {mode}")

    def finish(
        self, context: HeroContext, actor: Character, foes: Sequence[Character], orders: Orders
    ) -> Sequence[Step]:
        if halves_left(actor, context.fight.options):
            is_asked = bool(foes) and actor.standing_order == "ask"
            would_hold = orders.temperament == "guarding" or (
                is_asked and orders.temperament == "bold"
            )
            if would_hold and not actor.has("holding"):
                return [Step(do.Hold(actor.id), "hold the Phase")]
            rows = (row for row in useful_defenses(actor, "ranged") if isinstance(row, Maneuver))
            dodges = [row for row in rows if not row.rule.has_own_roll]
            if foes and dodges and actor.now.end:
                best = max(dodges, key=lambda row: row.dcv)
                return [Step(do.Defend(actor.id, best.id), best.title)]
        return [self.end_turn(actor.id)]

    def end_turn(self, by: str) -> Step:
        return Step(do.Pass(by), "end the Phase")

    def answer(
        self, context: HeroContext, actor: Character, orders: Orders, area: ThreatenedArea
    ) -> Step | None:
        return answers.answer(context, actor, orders, area)

    def decline(self, by: str) -> Step:
        return answers.decline(by)

    def can_hurt(self, fight: HeroFight, actor: Character, target: Character) -> dict[str, bool]:
        rules = ByIdentity(fight.options)
        own, theirs = as_actor(ByIdentity(actor), rules), as_foe(ByIdentity(target))[0]
        found = ratings.stun_by_attack(rules, own, theirs)
        return {
            name: stun >= LEAST_STUN or not target.sheet.takes_stun for name, stun in found.items()
        }

    def powers(self, token: Character) -> dict[str, str]:
        usable = (each for each in token.sheet.powers if each.is_switchable and not each.starts_on)
        return {each.id: each.title for each in usable if not each.modifiers.linked}


def _sway(token: Character) -> Sway | None:
    for hold in reversed(token.now.mental_holds):
        # The hold names its effect, since whoever made it may be unknown or gone.
        effect = next((each for each in ATTACK_KINDS.values() if each.label == hold.label), None)
        if not (hold.condition and effect and issubclass(effect, MentalPower)):
            continue
        if effect.pacifies_from is not None and hold.level >= effect.pacifies_from:
            order = effect.turns_with
            is_that = order and normalise_keyword(hold.text.rstrip(".!")) == normalise_keyword(
                order.text
            )
            return Sway(hold.by, hold.label, bool(order and is_that and hold.level >= order.level))
    return None


def _shot(
    actor: Character, target: Character, rated: ratings.Rating, end_price: float, halves: int
) -> Shot:
    harm, hits, lands = rated.harm, rated.hits, ratings.chance_to_land(rated, target)
    cost = upkeep.cost_of_end(actor, rated.end, end_price)
    cost += upkeep.WORTH_OF_OWN_STUN * rated.exposure / max(1, actor.sheet.stun)
    cost += COST_OF_PUSHING if rated.command.push else 0
    return Shot(
        rated.label,
        replace(rated.command, by=actor.id),
        rated.reach,
        lambda _, hexes, cover: lands * hits(hexes, cover),
        min(MOST_OF_A_FOE, harm.stun / max(1, target.now.stun)) + harm.other,
        cost,
        rated.halves < halves,
        rated.least_range,
        rated.area,
        harm.knockback,
        rated.needs_sight,
        rated.is_round,
        rated.passes_barriers,
    )
