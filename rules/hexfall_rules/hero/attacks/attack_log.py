"""Writes an attack's log lines, with the arithmetic behind each."""

from hexfall_rules.board.board import Barrier
from hexfall_rules.board.heights import storey_height
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine import guesses
from hexfall_rules.engine.events import GM_ONLY, Part, Reason, Secret, StrikeEvent, Tone
from hexfall_rules.engine.targets import name_of
from hexfall_rules.hero.attacks.obstacles import ObstacleDamage
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, end_for
from hexfall_rules.hero.damage import Damage, DamageRoll
from hexfall_rules.hero.defenses import negation
from hexfall_rules.hero.defenses.mitigation import Defense, DiceCount
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.log import damage_caption, dice, private_reason
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.attack_power import Outcome
from hexfall_rules.hero.rolls import RollResult
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.terms import combat_values_of
from hexfall_rules.hero.usage.endurance import push_cost


def cost_text(prepared: PreparedAttack, attacker: Character, options: Options) -> str:
    """Returns an attack's cost as text. `attacker` is their state in the Phase that pays."""
    if attacker.sheet.nature != "character" and not prepared.power.reserve:
        return "0 END"  # a vehicle does not tire
    each, pushed = end_for(prepared, attacker, options), push_cost(prepared.attack.push, options)
    if prepared.maneuver.rule.is_series:
        return f"{each} END each" + (f", and {pushed} for the push" if pushed else "")
    return f"{each + pushed} END" + (" in all" if prepared.maneuver.rule.is_wild else "")


def unopposed(context: HeroContext, prepared: PreparedAttack) -> None:
    attacker = prepared.attacker.named
    title = Secret((attacker,), prepared.title, "an attack")
    context.log(attacker, " uses ", title, " on ", prepared.line.named, ".")


def to_hit(context: HeroContext, prepared: PreparedAttack, check: RollResult) -> None:
    attacker = prepared.attacker.named
    target = (prepared.sole_victim.named,) if prepared.sole_victim else ()
    own, theirs = combat_values_of(context.fight.edition, prepared.power)
    context.result.update(
        {"needs": Secret((attacker, *target), check.target_number.number), "roll": check.total}
    )
    # Blazing Away is not rolled against the DCV, so there this sum would give the DCV away.
    reached, is_against_dcv = prepared.dcv.value + check.margin, not prepared.maneuver.rule.is_wild
    if is_against_dcv:
        context.result["hits_dcv"] = Secret((attacker,), reached)
    cost = cost_text(prepared, context.tokens[prepared.attacker.id], context.fight.options)
    is_hit = check.succeeds and not prepared.passes_through
    is_automatic = check.total in (3, 18) and not prepared.passes_through
    always = f": always a {'hit' if is_hit else 'miss'}" if is_automatic else ""
    why = [
        private_reason(prepared.attacker, f"{own} {prepared.ocv.value}: {prepared.ocv}"),
        Reason((f"{theirs} {prepared.dcv.value}: {prepared.dcv}",), about=target),
        Reason((f"Needs {check.target_number}",), about=(attacker, *target)),
        Reason((f"Rolls {check.total}{always}",), check.faces),
        private_reason(prepared.attacker, f"Costs {cost}"),
    ]
    shows_dcv = is_against_dcv and reached >= 0 and not prepared.passes_through
    enough = "enough for" if check.succeeds else "good only against"
    context.log(
        attacker,
        " hits " if is_hit else " misses ",
        "the hex" if prepared.power.area else prepared.line.named,
        Secret((attacker,), f" with {prepared.title}"),
        f" at {prepared.attack.modifier:+}" if prepared.attack.modifier else "",
        f": rolls {check.total}",
        Secret((attacker,), f", {enough} {theirs} {reached}" if shows_dcv else ""),
        ", and the attack passes through the Desolid." if prepared.passes_through else ".",
        tone="hit" if is_hit else "miss",
        why=why,
    )


def guess_missed(
    context: HeroContext, prepared: PreparedAttack, check: RollResult, found: PreparedAttack | None
) -> None:
    """Logs a miss at a guessed hex. Only the GM is told whether anybody was in it."""
    attacker, dcv = prepared.attacker.named, (found or prepared).dcv.value
    context.result.update(
        {"roll": check.total, "hits_dcv": Secret((attacker,), dcv + check.margin)}
    )
    if found:
        context.result["needs"] = Secret(GM_ONLY, check.target_number.number)
    cost = cost_text(prepared, context.tokens[prepared.attacker.id], context.fight.options)
    why = [
        private_reason(prepared.attacker, f"OCV {prepared.ocv.value}: {prepared.ocv}"),
        guesses.truth(found.victim if found else None, f"{check.target_number} against DCV {dcv}"),
        Reason((f"Rolls {check.total}",), check.faces),
        private_reason(prepared.attacker, f"Costs {cost}"),
    ]
    context.log(
        attacker,
        " attacks a hex",
        Secret((attacker,), f" with {prepared.title}"),
        f" at {prepared.attack.modifier:+}" if prepared.attack.modifier else "",
        f", and hits nobody: rolls {check.total}.",
        tone="miss",
        why=why,
    )


def struck(
    context: HeroContext,
    prepared: PreparedAttack,
    caption: tuple[Part, ...],
    hit: bool = True,
    victim: Character | None = None,
) -> None:
    victim = victim or prepared.victim
    start = None if prepared.power.area else prepared.attacker.at.centre
    end = victim.at.centre if victim else prepared.line.point
    target = victim.named if victim else None
    feet = victim.figure.feet(context.board) if victim else prepared.line.height
    by, height = prepared.attacker.named, storey_height(context.board, feet)
    context.events.append(StrikeEvent(by, start, target, end, hit, caption, height=height))


def burst(
    context: HeroContext, prepared: PreparedAttack, centre: Hex, hexes: tuple[Hex, ...]
) -> None:
    by, height = prepared.attacker, storey_height(context.board, prepared.line.height)
    context.events.append(
        StrikeEvent(by.named, by.at.centre, None, centre.centre, True, (), hexes, height)
    )


def evaded(context: HeroContext, prepared: PreparedAttack, caption: str) -> None:
    struck(context, prepared, (caption,), hit=False)
    context.log(prepared.attacker.named, "'s attack comes to nothing.", tone="miss")


def _dice(prepared: PreparedAttack, rolled: DamageRoll) -> list[Reason]:
    added = [private_reason(prepared.attacker, prepared.dice.sums)] if prepared.dice.sums else []
    return [*added, *dice(rolled)]


def wounded(
    context: HeroContext,
    prepared: PreparedAttack,
    target: Character,
    rolled: DamageRoll,
    passing: Damage,
    count: DiceCount,
    defense: Defense,
) -> None:
    name, taken = target.named, defense.against(passing, count)
    why = [*negation.reasons(target, rolled), *_dice(prepared, rolled)]
    if passing != rolled.damage:
        why.append(Reason((f"What arrives: {passing}",)))
    why += (private_reason(target, line) for line in defense.explained(passing, count))
    caption = damage_caption(name, taken, f"{passing.stun} STUN rolled")
    struck(context, prepared, (caption,), victim=target)
    outcome = Secret((name,), f" takes {taken}.", f" is hit for {passing}, before defenses.")
    context.log(name, outcome, tone="hit", why=why)


def negated(
    context: HeroContext, prepared: PreparedAttack, target: Character, rolled: DamageRoll
) -> None:
    struck(context, prepared, ("No damage",), victim=target)
    context.log(target.named, " shrugs it off.", tone="hit", why=negation.reasons(target, rolled))


def affected(
    context: HeroContext, prepared: PreparedAttack, rolled: DamageRoll, outcome: Outcome
) -> None:
    target = outcome.target
    struck(context, prepared, (prepared.power.label,), victim=target)
    why = _dice(prepared, rolled)
    if outcome.sums:
        why.append(private_reason(target, outcome.sums))
    tone: Tone = "plain" if prepared.power.is_helpful else "condition"
    context.log(target.named, outcome.text, tone=tone, why=why)


def barrier_broken(context: HeroContext, barrier: Barrier) -> None:
    context.log(
        name_of(context.board, barrier.thing),
        f" shatters, taking {barrier.toughness} off the attack.",
        tone="impact",
    )


def barrier_held(
    context: HeroContext,
    prepared: PreparedAttack,
    rolled: DamageRoll,
    barrier: Barrier,
    worn: list[Reason],
) -> None:
    struck(context, prepared, ("Stopped",), hit=False)
    why = [
        *_dice(prepared, rolled),
        Reason((f"It takes more than {barrier.toughness} BODY to pass",)),
        *worn,
    ]
    context.log(name_of(context.board, barrier.thing), " stops the attack.", why=why)


def obstacle_damaged(
    context: HeroContext,
    prepared: PreparedAttack,
    rolled: DamageRoll,
    obstacle_damage: ObstacleDamage,
) -> None:
    caption = f"−{obstacle_damage.lost} BODY" if obstacle_damage.lost else "No damage"
    struck(context, prepared, (caption,))
    fate = "is unharmed"
    if obstacle_damage.lost:
        fate = "breaks" if obstacle_damage.broke else "cracks"
    why = [*_dice(prepared, rolled), obstacle_damage.reason]
    context.log(prepared.line.named, f" {fate}.", tone="impact", why=why)


def knockback(
    context: HeroContext, target: Character, sums: str, faces: tuple[int, ...], hexes: int | None
) -> None:
    # With the dice in view, the inches would give the resistance away.
    why = [private_reason(target, sums, faces)]
    if hexes is None:
        context.log(target.named, " is not knocked back.", why=why)
    else:
        distance = context.fight.edition.distance(hexes)
        outcome = f" is knocked back {distance}." if hexes else " is knocked down."
        context.log(target.named, outcome, tone="impact", why=why)
