"""Resolves an attack's rolls, in the order that the rules give."""

from hexfall_rules.board.board import Barrier
from hexfall_rules.board.features import MapObject
from hexfall_rules.engine import knockback
from hexfall_rules.engine.events import Reason
from hexfall_rules.engine.guesses import show_hit
from hexfall_rules.openhero import awareness, health
from hexfall_rules.openhero.actions import grappling
from hexfall_rules.openhero.attacks import attack_log, damage, guesses, wounds
from hexfall_rules.openhero.attacks.declare import attack_cost
from hexfall_rules.openhero.attacks.to_hit import PreparedAttack, prepare_attack, range_and_cover
from hexfall_rules.openhero.commands import Special
from hexfall_rules.openhero.fight import (
    AnnounceKnockback,
    AttackTask,
    DamageTask,
    KnockbackTask,
    OpenContext,
)
from hexfall_rules.openhero.state import Character


def resolve_attack(context: OpenContext, task: AttackTask) -> bool:
    prepared = prepare_attack(context, task.attack, task.weapon)
    cost, sums = attack_cost(context, prepared.attacker, prepared.weapon)
    cell = prepared.guessed
    found = prepared if cell is None else guesses.at_occupant(context, prepared, cell)
    roll, faces = (found or prepared).to_hit.roll(context.dice, "to_hit")
    hit = found is not None and found.to_hit.succeeds(roll)
    measured = range_and_cover(prepared.line, context.fight.options)
    context.result["range"] = measured["range"]
    context.result["range_mod"] = measured["range_mod"]
    context.result["cover"] = measured["cover"]
    context.result.update({"hit": hit, "knockback": None})
    if cell is None:
        attack_log.to_hit(context, prepared, roll, faces, sums)
    elif found and hit:
        prepared = found
        attack_log.to_hit(context, prepared, roll, faces, sums)
        show_hit(context, prepared.attacker, cell, prepared.line.height)
    else:
        attack_log.guess_missed(context, prepared, roll, found, sums)
    if prepared.victim:
        context.result["taken"] = wounds.taken(prepared.victim, damage.Loss(0, 0))
    if hit:
        _land(context, prepared, _special(context, prepared))
    else:
        attack_log.struck(context, prepared, "Miss", hit=False)
    _after_attack(context, prepared)
    health.pay(context, prepared.attacker.id, cost)
    return False


def _special(context: OpenContext, prepared: PreparedAttack) -> Special | None:
    """Rolls for the Special Attack, and returns it if it succeeds."""
    special = prepared.attack.special
    if not special:
        return None
    succeeds, why = True, []
    if context.fight.options.special_roll:
        roll, faces = prepared.to_hit.roll(context.dice, "special")
        succeeds, why = prepared.to_hit.succeeds(roll), attack_log.rolled(prepared, roll, faces)
    context.result["special"] = succeeds
    attack_log.special(context, prepared, succeeds, why)
    return special if succeeds else None


def _land(context: OpenContext, prepared: PreparedAttack, special: Special | None) -> None:
    if special == "grapple" and prepared.victim:
        grappling.seize(context, prepared.attacker, prepared.victim)
        if not context.fight.options.grapple_damages:
            attack_log.struck(context, prepared, "Grappled")
            return
    formula = prepared.weapon.formula
    rolled, faces = formula.roll(context.dice, "damage")
    context.result.update({"dice": str(formula), "rolled": rolled})
    why = [Reason((f"{formula} {prepared.weapon.type}: {rolled}",), faces)]
    arriving = rolled
    if prepared.attack.fling:
        arriving = rolled // 2
        why.append(Reason((f"A fling delivers half: {arriving}",)))
    arriving = _past_cover(context, prepared, arriving, special == "cover", why)
    target = prepared.line.target
    if isinstance(target, Barrier | MapObject):
        board, sums, broke = damage.damage_obstacle(context.board, target, arriving)
        context.update(board=board)
        attack_log.obstacle_damaged(context, prepared, rolled, broke, [*why, Reason((sums,))])
    elif isinstance(target, Character):
        left, steps = wounds.defend(context, target.id, arriving, special == "armor")
        attack_log.damaged(
            context, prepared, target, rolled, left, why + wounds.explained(target, steps)
        )
        _hurt(context, prepared, target, rolled, left, special == "head")


def _past_cover(
    context: OpenContext,
    prepared: PreparedAttack,
    arriving: int,
    round_cover: bool,
    why: list[Reason],
) -> int:
    sight, options = prepared.line.sight, context.fight.options
    shields = damage.barriers(sight, options)
    if sight.cover and not round_cover:
        [roll] = context.dice.roll("cover", 1, 100)
        covers = damage.covers(context.board, sight, options)
        struck = next((cover for cover in covers if roll <= cover.up_to), None)
        outcome = "hits" if struck else "clears"
        why.append(Reason((f"Cover {sight.cover}%: rolls {roll}, and {outcome} it",), (roll,)))
        if struck:
            shields.append((struck.name, struck.takes))
    for name, takes in shields:
        taken = min(arriving, takes)
        arriving -= taken
        why.append(Reason((f"The {name} takes off {taken}, and {arriving} goes on",)))
    return arriving


def _hurt(
    context: OpenContext,
    prepared: PreparedAttack,
    target: Character,
    rolled: int,
    left: int,
    to_the_head: bool,
) -> None:
    attack = prepared.attack
    rolls_with = (
        attack.roll_with if awareness.aware_of(context.fight, target, prepared.attacker) else False
    )
    if prepared.weapon.physical or attack.fling:
        hexes, sums = damage.knockback(target, rolled, left, attack.fling)
        if hexes:
            toward = attack.toward or knockback.knockback_direction(
                context, prepared.attacker, target, None
            )
            task = KnockbackTask(target.id, hexes, toward, rolls_with=attack.roll_with)
            context.push_tasks(AnnounceKnockback(task, attack.fling, f"{sums} = {hexes}"))
        elif context.fight.options.knocked_down_at_zero and left and not target.flying:
            context.put(context.tokens[target.id].with_condition("prone"))
            context.log(target.named, " is knocked down.", tone="impact")
    context.push_tasks(
        DamageTask(
            target.id, left, "blow", rolls_with, to_the_head=to_the_head, reported_in="attack"
        )
    )


def _after_attack(context: OpenContext, prepared: PreparedAttack) -> None:
    """Applies the effects of attacking to the attacker, whether it hit or missed."""
    attacker, victim = context.tokens[prepared.attacker.id], prepared.victim
    sniping = attacker.now.sniping
    context.put(
        attacker.with_now(
            melee=victim.id if victim and not prepared.weapon.ranged else None,
            allows_escape_of=(),
            sniping=None if sniping and sniping.target == prepared.attack.target else sniping,
        )
    )
    if not prepared.weapon.unseen:
        awareness.locate(context, attacker.id, "by the attack")
