"""OpenHero's `Tactics`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from statistics import mean
from typing import Any, cast

from msgspec.structs import replace

from hexfall_rules.board.hexes import ORIGIN, Hex
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.engine.autopilot.identity import ByIdentity, sheets_key
from hexfall_rules.engine.autopilot.plans import Choice, Orders, Step
from hexfall_rules.engine.autopilot.tactics import (
    Allowance,
    Shot,
    Tactics,
    ThreatenedArea,
    apparent_health,
)
from hexfall_rules.engine.estimates import Estimate
from hexfall_rules.engine.relocation import as_if_at
from hexfall_rules.openhero import awareness
from hexfall_rules.openhero import commands as do
from hexfall_rules.openhero.actions import basic, movement, sniping
from hexfall_rules.openhero.attacks import attack_log, declare
from hexfall_rules.openhero.attacks.estimate import estimate
from hexfall_rules.openhero.attacks.to_hit import range_modifier
from hexfall_rules.openhero.autopilot.ratings import Essence, Rating, ratings
from hexfall_rules.openhero.fight import DamageTask, OfferTurn, OpenContext, OpenFight
from hexfall_rules.openhero.options import Options
from hexfall_rules.openhero.sheet import OpenSheet
from hexfall_rules.openhero.state import Character
from hexfall_rules.values import MAX_NUMBER

UNLIMITED = 1000
WORTH_OF_ALL_PR = 0.5
WORTH_OF_ROUSING = 0.6
# The share of a hit that full cover is taken to stop.
COVER_STOPS = 0.8
# PR is spent on a defense only while more than this is left.
SPARE_PR = 6
LEAST_HP = 0.25

Sheets = ByIdentity[tuple[ByIdentity[OpenSheet], ...]]


@lru_cache(maxsize=64)
def _equal_of(side: Sheets, flying: bool) -> OpenSheet:
    """Returns the sheet of a foe who is a side's equal, and too fast to get away from."""
    hp, ac, block = (
        round(mean(getattr(each.value, name) for each in side.value))
        for name in ("hp", "ac", "block")
    )
    return OpenSheet(hp=hp, ac=ac, block=block, move=MAX_NUMBER, flight=MAX_NUMBER * flying)


@lru_cache(maxsize=256)
def _stand_in(side: Sheets, real: ByIdentity[Character]) -> Character:
    character, seen = real.value, real.value.without_secrets
    sheet = _equal_of(side, character.flying)
    left = apparent_health(character, character.now.hp / character.sheet.hp)
    return replace(seen, sheet=sheet).with_now(hp=seen.now.hp and max(1, round(sheet.hp * left)))


@lru_cache(maxsize=4096)
def _facing_bonus(rules: ByIdentity[Options], facing: int, line: Hex) -> int:
    """Returns the bonus to hit an alert target from a hex, given relative to theirs."""
    target = Essence(ByIdentity(OpenSheet()), 1).placed("", ORIGIN, facing)
    return awareness.bonus(target, as_if_at(target, line, 0), rules.value)[1]


class OpenTactics(Tactics[OpenFight, Character]):
    usual_move = 8

    def is_in_combat(self, fight: OpenFight) -> bool:
        return fight.clock is not None

    def turn(self, fight: OpenFight) -> int:
        return fight.clock.turn if fight.clock else 0

    def acting(self, fight: OpenFight) -> str | None:
        return fight.clock.acting if fight.clock else None

    def asked(self, fight: OpenFight) -> str | None:
        return task.by if isinstance(task := fight.agenda[0], OfferTurn | DamageTask) else None

    def health(self, token: Character) -> float:
        return token.now.hp / token.sheet.hp

    def is_dead(self, token: Character) -> bool:
        return token.has("dead")

    def stand_ins(
        self, side: Sequence[Character], others: Iterable[Character]
    ) -> Iterator[Character]:
        sheets = sheets_key(tuple(ByIdentity(each.sheet) for each in side))
        return (_stand_in(sheets, ByIdentity(other)) for other in others)

    def get_up(self, context: OpenContext, by: str) -> Iterator[Step]:
        if context.tokens[by].prone and self.attempt(context, do.Stand(by)):
            yield Step(do.Stand(by), "get up")
        if context.tokens[by].has("disarmed") and self.attempt(context, do.PickUp(by)):
            yield Step(do.PickUp(by), "pick the weapon up")

    def prepare(self, context: OpenContext, by: str) -> Iterator[Step]:
        yield from self.get_up(context, by)
        for power in context.tokens[by].sheet.powers:
            actor, trial, command = context.tokens[by], context.scratch(), do.UsePower(by, power.id)
            if sniping.is_unseen(actor) or actor.now.pr < actor.sheet.pr / 2:
                return
            if self.attempt(trial, command) and sniping.is_unseen(trial.tokens[by]):
                context.fight = trial.fight
                yield Step(command, f"use {power.title}")

    def break_free(self, context: OpenContext, actor: Character) -> Step | None:
        is_held = actor.has("pinned") or actor.has("grappled")
        if is_held and self.attempt(context.scratch(), do.Escape(actor.id)):
            return Step(do.Escape(actor.id), "break free")
        return None

    def shots(self, context: OpenContext, actor: Character, target: Character) -> Sequence[Shot]:
        if target.side == actor.side:
            return ()
        return [_shot(context, actor, target, e) for e in _ratings(context.fight, actor, target)]

    def first_attack(
        self, context: OpenContext, actor: Character, target: Character
    ) -> Shot | None:
        for rated in _ratings(context.fight, actor, target):
            plain = rated._replace(command=replace(rated.command, special=None))
            return _shot(context, actor, target, plain)
        return None

    def estimate(self, context: OpenContext, attack: do.Attack) -> Estimate:
        found = estimate(context, attack)
        declare.require_able(context, found.prepared.attacker, found.prepared.weapon)
        return found

    def at_thing(self, attack: do.Attack, thing: str) -> do.Attack:
        return replace(attack, target=thing, special=None)

    def other_choices(
        self, context: OpenContext, actor: Character, foes: Sequence[Character]
    ) -> Iterator[Choice]:
        for other in context.tokens.values():
            is_near = other.side == actor.side and other.has("unconscious") and other.now.hp
            if is_near and context.allows(basic.rouse, rouse := do.Rouse(actor.id, other.id)):
                wakes = min(1, other.sheet.end / 20)
                step = Step(rouse, f"rouse {other.name}", target=other.id)
                yield Choice(WORTH_OF_ROUSING * wakes * self.health(other), (step,))

    def allowance(self, context: OpenContext, actor: Character) -> Allowance:
        mode: do.Mode = (
            "flight" if actor.flying or actor.sheet.flight > actor.sheet.move else "running"
        )
        left = 0 if actor.has("grappled") else movement.metres_left(context, actor, mode)
        return Allowance(mode, left, left, movement.PlannedMove.climbing_cost * (mode == "flight"))

    def mover(self, context: OpenContext, actor: Character, mode: Any, height: float) -> Mover:
        return movement.mover_for(context, actor, mode, height)

    def move(
        self, actor: Character, allowance: Allowance, to: Hex, altitude: float, hexes: int
    ) -> Step:
        command = do.Move(actor.id, to, mode=cast(do.Mode, allowance.mode), altitude=altitude)
        return Step(command, f"{'fly' if allowance.climbing_cost else 'move'} {hexes} m")

    def other_moves(self, actor: Character, to: Hex, altitude: float) -> Iterator[Step]:
        for mode in movement.modes_of(actor)[1:]:
            yield Step(do.Move(actor.id, to, mode=mode, altitude=altitude), "fly")

    def finish(
        self, context: OpenContext, actor: Character, foes: Sequence[Character], orders: Orders
    ) -> Sequence[Step]:
        if not foes:
            return [Step(do.Detect(actor.id), "try Detect Hidden")]
        face = do.Face(actor.id, awareness.facing_toward(actor, foes[0]))
        turns = face.facing != actor.facing and self.attempt(context, face)
        return [*([Step(face, f"face {foes[0].name}")] if turns else []), self.end_turn(actor.id)]

    def end_turn(self, by: str) -> Step:
        return Step(do.Pass(by), "end the TICK")

    def answer(
        self, context: OpenContext, actor: Character, orders: Orders, area: ThreatenedArea
    ) -> Step:
        if actor.now.pr <= SPARE_PR:
            return self.decline(actor.id)
        if isinstance(context.fight.agenda[0], OfferTurn):
            return Step(do.TurnToFace(actor.id), "turn to face it")
        return Step(do.RollWith(actor.id), "roll with it")

    def decline(self, by: str) -> Step:
        return Step(do.DeclinePrompt(by), "take it")

    def can_hurt(self, fight: OpenFight, actor: Character, target: Character) -> dict[str, bool]:
        return {
            each.weapon.title: each.mean_hp >= LEAST_HP
            and not each.weapon.is_among(target.sheet.immune)
            for each in _ratings(fight, actor, target)
        }

    def powers(self, token: Character) -> dict[str, str]:
        return {each.id: each.title for each in (*token.sheet.attacks, *token.sheet.powers)}


def _ratings(fight: OpenFight, actor: Character, target: Character) -> Sequence[Rating]:
    return ratings(ByIdentity(fight.options), Essence.of_actor(actor), Essence.of_target(target))


def _shot(context: OpenContext, actor: Character, target: Character, rated: Rating) -> Shot:
    options, weapon, is_alert = context.fight.options, rated.weapon, target.alert
    rules = ByIdentity(options)

    def hits(cell: Hex, hexes: int, cover: int) -> float:
        # Only a blow goes round its target, so the facing is left out at range.
        line = cell.minus(target.at)
        behind = _facing_bonus(rules, target.facing, line) if is_alert and hexes <= 1 else 0
        chance = rated.chance(range_modifier(hexes, options) + behind)
        return chance * (1 - COVER_STOPS * cover / 100)

    pr, _ = declare.attack_cost(context, actor, weapon)
    cost = WORTH_OF_ALL_PR * pr / max(1, actor.sheet.pr)
    cost += max(0, pr - actor.now.pr) / actor.now.hp
    special = f" ({attack_log.SPECIALS[rated.command.special]})" if rated.command.special else ""
    return Shot(
        weapon.title + special,
        replace(rated.command, by=actor.id),
        UNLIMITED if weapon.ranged else 1,
        hits,
        rated.worth,
        cost,
        knockback=rated.knockback,
    )
