"""Resolves a knock-back or a fall, and damages everything involved."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexfall_rules.board.heights import round_height
from hexfall_rules.board.movement.paths import Drop
from hexfall_rules.board.trajectory import Collision, Trajectory
from hexfall_rules.engine import knockback
from hexfall_rules.engine.commands import Knockback, KnockbackFields, RuleOnKnockback
from hexfall_rules.engine.events import Reason
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.engine.knockback_resolver import (
    BaseKnockbackResolver,
    fall_through,
    land,
    straight_down,
    walkers_fall,
)
from hexfall_rules.engine.results import ImpactResult, KnockbackResult
from hexfall_rules.engine.targets import name_of
from hexfall_rules.openhero.attacks import damage, wounds
from hexfall_rules.openhero.fight import (
    AnnounceKnockback,
    CalculationStep,
    DamageCause,
    DamageTask,
    KnockbackTask,
    OpenContext,
)
from hexfall_rules.openhero.formula import Formula
from hexfall_rules.openhero.options import Options


def formula_text(formula: Formula, options: Options) -> str:
    if not formula.highest:
        return "no damage"
    return f"{formula} × BLOCK" if options.fall_by_block else str(formula)


def manual_knockback(context: OpenContext, command: KnockbackFields) -> KnockbackTask:
    target = knockback.thrown_target(context, command.target)
    return KnockbackTask(target.id, command.hexes, command.toward, command.skip, command.toughness)


def throw(context: OpenContext, command: Knockback) -> None:
    """Resolves a knock-back that the GM made by hand, which never waits for a ruling."""
    require_nothing_waiting(context)
    resolver = KnockbackResolver(context, manual_knockback(context, command))
    context.log("The GM knocks ", resolver.name, f" back {command.hexes} m.", tone="gm")
    resolver.play()


def announce_knockback(context: OpenContext, task: AnnounceKnockback) -> bool:
    target, hexes = context.tokens[task.hurl.target], task.hurl.hexes
    action = f" is {'flung' if task.flung else 'knocked back'} {hexes} m."
    context.log(target.named, action, tone="impact", why=[target.private(task.sums)])
    if context.knowledge.sees(target.id):
        context.result["knockback"] = {"hexes": hexes}
    context.push_tasks(task.hurl)
    return False


def resolve_knockback(context: OpenContext, task: KnockbackTask) -> bool:
    target = context.tokens[task.target]
    if task.toward == target.at:  # the target moved there while this task waited
        return False
    resolver = KnockbackResolver(context, task)
    if knockback.needs_ruling(context, target, resolver.flight):
        return True
    resolver.play()
    return False


def rule_on_knockback(context: OpenContext, command: RuleOnKnockback) -> None:
    context.result["knockback"] = None
    if isinstance(ruled := knockback.apply_ruling(context, command), KnockbackTask):
        KnockbackResolver(context, ruled).play()


def drop(context: OpenContext, character_id: str, metres: float) -> DamageTask | None:
    """Resolves a fall, whose damage cannot be rolled with."""
    character, fall = context.tokens[character_id], _ImpactRoll(context, metres, "fall")
    context.log(character.named, f" falls {metres:g} m.", tone="impact", why=fall.why)
    return fall.wound(character_id, rolls_with=False)


def drop_on_the_way(context: OpenContext, character_id: str, drops: Sequence[Drop]) -> None:
    """Resolves a move's falls. One that breaks a floor ends the move under the hole."""
    tasks, falling = [], KnockbackTask(character_id, 0, "down")
    for each in drops:
        flight = walkers_fall(context, each)
        metres, hits = _fall_onto(context, falling, flight) if flight else (each.height, [])
        tasks.append(drop(context, character_id, metres))
        if any(hit.through for hit in hits):
            break
    context.push_tasks(*filter(None, tasks))


def fall_from_the_air(context: OpenContext, character_id: str) -> None:
    """Resolves a fall straight down, onto the ground or whatever floor or object is below."""
    task = KnockbackTask(character_id, 0, "down")
    flight = straight_down(context, task)
    land(context, character_id, flight, "fall")
    if flight.fall and (wound := drop(context, character_id, _fall_onto(context, task, flight)[0])):
        context.push_tasks(wound)


def _fall_onto(
    context: OpenContext, task: KnockbackTask, flight: Trajectory
) -> tuple[float, list[Collision]]:
    """Returns the metres fallen, and the floors that the fall met.

    A floor or an object below ends the fall, unless the metres exceed its toughness.
    """
    target = task.target
    faller, metres, impact, floors = context.tokens.get(target), flight.fall, int(flight.fall), []
    while (
        impact
        and (hit := flight.collision_below(impact, task.toughness))
        and (faller or hit.kind == "floor")
    ):
        name = faller.named if faller else name_of(context.board, context.board.objects[target])
        verb = " smashes down through " if hit.through else " comes down on "
        context.log(name, verb, knockback.obstacle_name(context, hit), ".", tone="impact")
        floors += [hit] if hit.kind == "floor" else []
        if not hit.through:
            break
        height, flight = flight.feet, fall_through(context, task, flight)
        metres = round_height(metres + height - flight.feet)
        impact = max(impact - hit.strength, int(flight.fall))
    return metres, floors


class _ImpactRoll:
    """One roll on the falling damage table, shared by everything in the impact."""

    def __init__(self, context: OpenContext, metres: float, cause: DamageCause) -> None:
        self.context, self.cause = context, cause
        self.formula = context.fight.options.fall_dice(metres)
        self.rolled, faces = self.formula.roll(context.dice, "impact")
        text = f"As a fall of {metres:g} m: {formula_text(self.formula, context.fight.options)}"
        self.why = [Reason((f"{text}, and rolls {self.rolled}" if faces else text,), faces)]

    def times(self, block: int) -> int:
        return self.rolled * block if self.context.fight.options.fall_by_block else self.rolled

    def wound(
        self, character_id: str, rolls_with: bool | None, is_reported: bool = False
    ) -> DamageTask | None:
        if not self.rolled:
            return None
        character = self.context.tokens[character_id]
        arriving = self.times(character.sheet.block)
        left, sums = wounds.defend(self.context, character_id, arriving)
        sums.insert(0, CalculationStep(f"At BLOCK {character.sheet.block}, that is {arriving}"))
        wound = DamageTask(character_id, left, self.cause, rolls_with, sums=tuple(sums))
        return replace(wound, reported_in="knockback") if is_reported else wound


class KnockbackResolver(BaseKnockbackResolver[OpenContext, KnockbackTask]):
    """Resolves one knock-back: where it goes, what it breaks, and who is hurt."""

    def __init__(self, context: OpenContext, task: KnockbackTask) -> None:
        super().__init__(context, task, knockback.launch(context, task).fly(task.hexes))
        self.results: list[ImpactResult] = []
        self.wounds: list[DamageTask] = []
        self.further_knockbacks: list[AnnounceKnockback] = []

    def play(self) -> None:
        context, hexes = self.context, self.task.hexes
        if not hexes:
            context.result["knockback"] = None
            self._knock_down(context.fight.options.knocked_down_at_zero)
            return
        self.fly()
        context.push_tasks(*self.wounds, *self.further_knockbacks)
        if context.knowledge.sees(self.task.target):
            result: KnockbackResult = {"hexes": hexes, "impacts": self.results}
            context.result["knockback"] = result
            if flier := context.tokens.get(self.task.target):
                result["taken"] = wounds.taken(flier, damage.Loss(0, 0))

    def resolve_impacts(self) -> None:
        context, flight = self.context, self.flight
        # A fall takes the place of hitting the ground, but not of hitting something on the way.
        if flight.collisions or not flight.fall:
            self._roll_impact(_ImpactRoll(context, self.task.hexes / 2, "knockback"))
        if flight.fall:
            metres, floors = _fall_onto(context, self.task, flight)
            for hit in floors:
                self.show_collision(hit, hit.through)
                self.results.append({"with": hit.id, "broke": hit.through})
            self._fall(metres)
        self._knock_down(context.fight.options.ends_prone)

    def _knock_down(self, applies: bool) -> None:
        flier = self.context.tokens.get(self.task.target)
        if applies and flier and not flier.flying:
            self.context.put(flier.with_condition("prone"))

    def _roll_impact(self, impact_roll: _ImpactRoll) -> None:
        context, flight = self.context, self.flight
        for collision in flight.collisions:
            self._collide(collision, impact_roll)
        where = f"{self.distance} m away" if self.distance else "on the spot"
        action = "tumbles through the air, and stops" if flight.airborne else "lands"
        context.log(self.subject, f" {action} {where}.", tone="impact", why=impact_roll.why)
        if not flight.collisions or flight.collisions[-1].through:
            self.show_landing()
        struck = {hit.id for hit in flight.collisions if hit.kind == "character"}
        if self.thing:
            self._damage_obstacle(impact_roll)
        for key in context.tokens:
            if key == self.task.target:
                self._take(impact_roll, self.task.rolls_with)
            elif key in struck and (wound := impact_roll.wound(key, rolls_with=None)):
                self.wounds.append(wound)
                if context.fight.options.knocks_on:
                    self._knock_on(wound)

    def _knock_on(self, wound: DamageTask) -> None:
        """Knocks back a character who was hit, only onward so that a chain must end."""
        struck, toward = self.context.tokens[wound.by], self.task.toward
        hexes, sums = damage.knockback(struck, wound.damage, wound.damage, flung=False)
        if not isinstance(toward, str):
            toward = struck.at.plus(toward.minus(self.flight.path[0]))
        if hexes:
            self.further_knockbacks.append(
                AnnounceKnockback(
                    KnockbackTask(struck.id, hexes, toward), False, f"{sums} = {hexes}"
                )
            )

    def _fall(self, metres: float) -> None:
        impact_roll = _ImpactRoll(self.context, metres, "fall")
        self.context.log(self.subject, f" falls {metres:g} m.", tone="impact", why=impact_roll.why)
        self.show_landing()
        if self.thing:
            self._damage_obstacle(impact_roll)
        else:
            self._take(impact_roll, rolls_with=False)

    def _take(self, impact_roll: _ImpactRoll, rolls_with: bool | None) -> None:
        if wound := impact_roll.wound(self.task.target, rolls_with, is_reported=True):
            self.wounds.append(wound)
            caption = wounds.caption(self.context.tokens[wound.by], wound.damage, "")
            self.impacts[-1] = replace(self.impacts[-1], caption=(caption,))

    def _damage_obstacle(self, impact_roll: _ImpactRoll) -> None:
        context = self.context
        thing, amount = context.board.objects[self.task.target], self._on_a_thing(impact_roll)
        if amount and not thing.broken:
            board, sums, broke = damage.damage_obstacle(context.board, thing, amount)
            context.update(board=board)
            fate = " breaks." if broke else " stays in one piece."
            context.log(self.subject, fate, tone="impact", why=[Reason((sums,))])

    def _on_a_thing(self, impact_roll: _ImpactRoll) -> int:
        return impact_roll.times(self.context.fight.options.object_block)

    def _collide(self, hit: Collision, impact_roll: _ImpactRoll) -> None:
        context, broke, why = self.context, hit.through, []
        if hit.toughness is not None:
            verdict = "is more than" if hit.through else f"of {hit.strength} is no more than"
            why.append(Reason((f"The impact {verdict} its toughness of {hit.toughness}",)))
        if context.fight.options.obstacles_wear and not hit.through:
            for each in self.obstacles_in(hit):
                board, sums, gave_way = damage.damage_obstacle(
                    context.board, each, self._on_a_thing(impact_roll)
                )
                context.update(board=board)
                broke |= gave_way
                why.append(Reason((sums,)))
        context.log(self.subject, *self.describe(hit), ".", tone="impact", why=why)
        self.show_collision(hit, broke)
        if hit.kind != "ground":
            name = context.tokens[hit.id].named if hit.kind == "character" else hit.id
            self.results.append({"with": name, "broke": broke})
