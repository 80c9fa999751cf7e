"""Writes an attack's log lines, with the arithmetic behind each."""

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine import guesses
from hexfall_rules.engine.events import GM_ONLY, Part, Reason, Secret, StrikeEvent
from hexfall_rules.engine.targets import name_of
from hexfall_rules.hero.attacks.obstacles import ObstacleDamage
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, end_for
from hexfall_rules.hero.damage import Damage, DamageRoll
from hexfall_rules.hero.endurance import push_cost
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.log import damage_caption, dice, private_reason
from hexfall_rules.hero.mitigation import Defense
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.model import Outcome
from hexfall_rules.hero.rolls import RollResult
from hexfall_rules.hero.state import Character


def cost_text(shot: PreparedAttack, attacker: Character, options: Options) -> str:
    """Returns an attack's cost as text. `attacker` is their state in the Phase that pays."""
    each, pushed = end_for(shot, attacker, options), push_cost(shot.attack.push, options)
    if shot.maneuver.rule.is_series:
        return f"{each} END each" + (f", and {pushed} for the push" if pushed else "")
    return f"{each + pushed} END" + (" in all" if shot.maneuver.rule.is_wild else "")


def unopposed(context: HeroContext, shot: PreparedAttack) -> None:
    attacker = shot.attacker.named
    title = Secret((attacker,), shot.title, "an attack")
    context.log(attacker, " uses ", title, " on ", shot.line.named, ".")


def to_hit(context: HeroContext, shot: PreparedAttack, check: RollResult) -> None:
    attacker = shot.attacker.named
    target = (shot.sole_victim.named,) if shot.sole_victim else ()
    own, theirs = ("ECV", "ECV") if shot.power.is_mental else ("OCV", "DCV")
    context.result.update(
        {"needs": Secret((attacker, *target), check.needs.number), "roll": check.total}
    )
    # Blazing Away is not rolled against the DCV, so there this sum would give the DCV away.
    reached, is_against_dcv = shot.dcv.value + check.margin, not shot.maneuver.rule.is_wild
    if is_against_dcv:
        context.result["hits_dcv"] = Secret((attacker,), reached)
    cost = cost_text(shot, context.tokens[shot.attacker.id], context.fight.options)
    is_hit = check.succeeds and not shot.passes_through
    is_automatic = check.total in (3, 18) and not shot.passes_through
    always = f": always a {'hit' if is_hit else 'miss'}" if is_automatic else ""
    why = [
        private_reason(shot.attacker, f"{own} {shot.ocv.value}: {shot.ocv}"),
        Reason((f"{theirs} {shot.dcv.value}: {shot.dcv}",), about=target),
        Reason((f"Needs {check.needs}",), about=(attacker, *target)),
        Reason((f"Rolls {check.total}{always}",), check.faces),
        private_reason(shot.attacker, f"Costs {cost}"),
    ]
    is_told = is_against_dcv and reached >= 0 and not shot.passes_through
    enough = "enough for" if check.succeeds else "good only against"
    context.log(
        attacker,
        " hits " if is_hit else " misses ",
        "the hex" if shot.power.area else shot.line.named,
        Secret((attacker,), f" with {shot.title}"),
        f" at {shot.attack.modifier:+}" if shot.attack.modifier else "",
        f": rolls {check.total}",
        Secret((attacker,), f", {enough} {theirs} {reached}" if is_told else ""),
        ", and the attack passes through the Desolid." if shot.passes_through else ".",
        tone="hit" if is_hit else "miss",
        why=why,
    )


def guess_missed(
    context: HeroContext, shot: PreparedAttack, check: RollResult, found: PreparedAttack | None
) -> None:
    """Only the GM is told whether anybody was in the hex."""
    attacker, dcv = shot.attacker.named, (found or shot).dcv.value
    context.result.update(
        {"roll": check.total, "hits_dcv": Secret((attacker,), dcv + check.margin)}
    )
    if found:
        context.result["needs"] = Secret(GM_ONLY, check.needs.number)
    cost = cost_text(shot, context.tokens[shot.attacker.id], context.fight.options)
    why = [
        private_reason(shot.attacker, f"OCV {shot.ocv.value}: {shot.ocv}"),
        guesses.truth(found.victim if found else None, f"{check.needs} against DCV {dcv}"),
        Reason((f"Rolls {check.total}",), check.faces),
        private_reason(shot.attacker, f"Costs {cost}"),
    ]
    context.log(
        attacker,
        " attacks a hex",
        Secret((attacker,), f" with {shot.title}"),
        f" at {shot.attack.modifier:+}" if shot.attack.modifier else "",
        f", and hits nobody: rolls {check.total}.",
        tone="miss",
        why=why,
    )


def struck(
    context: HeroContext,
    shot: PreparedAttack,
    caption: tuple[Part, ...],
    hit: bool = True,
    victim: Character | None = None,
) -> None:
    victim = victim or shot.victim
    start = None if shot.power.area else shot.attacker.at.centre
    end = victim.at.centre if victim else shot.line.point
    context.events.append(
        StrikeEvent(shot.attacker.named, start, victim.named if victim else None, end, hit, caption)
    )


def burst(context: HeroContext, shot: PreparedAttack, centre: Hex, hexes: tuple[Hex, ...]) -> None:
    by = shot.attacker
    context.events.append(StrikeEvent(by.named, by.at.centre, None, centre.centre, True, (), hexes))


def evaded(context: HeroContext, shot: PreparedAttack, caption: str) -> None:
    struck(context, shot, (caption,), hit=False)
    context.log(shot.attacker.named, "'s attack comes to nothing.", tone="miss")


def _dice(shot: PreparedAttack, rolled: DamageRoll) -> list[Reason]:
    added = [private_reason(shot.attacker, shot.blow.sums)] if shot.blow.sums else []
    return [*added, *dice(rolled)]


def wounded(
    context: HeroContext,
    shot: PreparedAttack,
    target: Character,
    rolled: DamageRoll,
    passing: Damage,
    penetration: int,
    defense: Defense,
) -> None:
    name, taken = target.named, defense.against(passing, penetration)
    why = _dice(shot, rolled)
    if passing != rolled.damage:
        why.append(Reason((f"What arrives: {passing}",)))
    why += (private_reason(target, line) for line in defense.explained(passing, penetration))
    struck(
        context, shot, (damage_caption(name, taken, f"{passing.stun} STUN rolled"),), victim=target
    )
    outcome = Secret((name,), f" takes {taken}.", f" is hit for {passing}, before defenses.")
    context.log(name, outcome, tone="hit", why=why)


def affected(
    context: HeroContext, shot: PreparedAttack, rolled: DamageRoll, outcome: Outcome
) -> None:
    target = outcome.target
    struck(context, shot, (shot.power.label,), victim=target)
    why = _dice(shot, rolled)
    if outcome.sums:
        why.append(private_reason(target, outcome.sums))
    context.log(target.named, outcome.text, tone="condition", why=why)


def barrier_broken(context: HeroContext, barrier: Crossing) -> None:
    context.log(
        name_of(context.board, barrier.wall),
        f" shatters, taking {barrier.toughness} off the attack.",
        tone="impact",
    )


def barrier_held(
    context: HeroContext, shot: PreparedAttack, rolled: DamageRoll, barrier: Crossing
) -> None:
    struck(context, shot, ("Stopped",), hit=False)
    why = [*_dice(shot, rolled), Reason((f"It takes more than {barrier.toughness} BODY to pass",))]
    context.log(name_of(context.board, barrier.wall), " stops the attack.", why=why)


def obstacle_damaged(
    context: HeroContext, shot: PreparedAttack, rolled: DamageRoll, worn: ObstacleDamage
) -> None:
    struck(context, shot, (f"−{worn.lost} BODY" if worn.lost else "No damage",))
    fate = "is unharmed"
    if worn.lost:
        fate = "breaks" if worn.broke else "cracks"
    context.log(
        shot.line.named, f" {fate}.", tone="impact", why=[*_dice(shot, rolled), worn.reason]
    )


def knockback(
    context: HeroContext, target: Character, sums: str, faces: tuple[int, ...], hexes: int | None
) -> None:
    # With the dice in view, the inches would give the resistance away.
    why = [private_reason(target, sums, faces)]
    if hexes is None:
        context.log(target.named, " is not knocked back.", why=why)
    else:
        outcome = f' is knocked back {hexes}".' if hexes else " is knocked down."
        context.log(target.named, outcome, tone="impact", why=why)
