"""Writes an attack's log lines, with the arithmetic behind each."""

from hexfall_rules.engine import guesses
from hexfall_rules.engine.events import GM_ONLY, Name, Part, Reason, Secret, StrikeEvent
from hexfall_rules.openhero.attacks import wounds
from hexfall_rules.openhero.attacks.to_hit import PreparedAttack, Terms, ToHit, total
from hexfall_rules.openhero.commands import Special
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.state import Character

SPECIALS: dict[Special, str] = {
    "cover": "Round the cover",
    "armor": "Round the armour",
    "head": "At the head",
    "grapple": "Grapple",
    "weak_spot": "At a weak spot",
}


def target_number_text(to_hit: ToHit) -> str:
    if to_hit.immune:
        return "a 1 (immune)"
    if to_hit.sure_rolls and not 1 <= to_hit.number < to_hit.die:
        sure = "a 1 hits" if to_hit.number < 1 else f"a {to_hit.die} misses"
        return f"{to_hit.number} or less ({sure})"
    return f"{to_hit.number} or less"


def _both(shot: PreparedAttack) -> tuple[Name, ...]:
    return (shot.attacker.named, shot.victim.named) if shot.victim else (shot.attacker.named,)


def _listed(terms: Terms) -> str:
    return "".join(f", {label} {amount:+}" for label, amount in terms)


def rolled(shot: PreparedAttack, roll: int, faces: tuple[int, ...]) -> list[Reason]:
    why = [Reason((f"Needs {target_number_text(shot.to_hit)}",), about=_both(shot))]
    if shot.edges:
        # A second die can come from the target's sheet, so only the one that counts is public.
        kept = {1: "the better of two", 0: "they cancel", -1: "the worse of two"}[shot.to_hit.edge]
        text = f"Advantage{_listed(shot.edges)}: {kept}"
        why.append(Reason((text,), faces if shot.to_hit.edge else (), _both(shot)))
    return [*why, Reason((f"Rolls {roll}",), (roll,))]


def to_hit(
    context: OpenContext, shot: PreparedAttack, roll: int, faces: tuple[int, ...], cost: str
) -> None:
    attack, attacker, hit = shot.attack, shot.attacker, shot.to_hit.succeeds(roll)
    name, reached = attacker.named, shot.before_ac - roll
    context.result.update(
        {
            "needs": Secret(_both(shot), shot.to_hit.number),
            "hits_ac": Secret((name,), reached),
            "roll": roll,
        }
    )
    why = [attacker.private(f"Base {shot.weapon.base}{_listed(shot.modifiers)}: {shot.before_ac}")]
    if shot.victim:
        raised = f"{_listed(shot.ac[1:])}: {total(shot.ac)}" if shot.ac[1:] else ""
        why.append(shot.victim.private(f"Less AC {shot.victim.sheet.ac}{raised}"))
    enough = "enough for" if hit else "good only against"
    is_told = shot.victim and reached >= 0 and roll not in (1, shot.to_hit.die)
    context.log(
        name,
        " hits " if hit else " misses ",
        shot.line.named,
        Secret((name,), f" with {shot.weapon.title}"),
        f" at {attack.modifier:+}" if attack.modifier else "",
        ", claiming advantage" if attack.advantage > 0 else "",
        f": rolls {roll}",
        Secret((name,), f", {enough} AC {reached}" if is_told else ""),
        ".",
        tone="hit" if hit else "miss",
        why=[*why, *rolled(shot, roll, faces), attacker.private(cost)],
    )


def guess_missed(
    context: OpenContext, shot: PreparedAttack, roll: int, found: PreparedAttack | None, cost: str
) -> None:
    """Only the GM is told whether anybody was in the hex."""
    attack, attacker, name = shot.attack, shot.attacker, shot.attacker.named
    context.result.update({"roll": roll, "hits_ac": Secret((name,), shot.before_ac - roll)})
    if found:
        context.result["needs"] = Secret(GM_ONLY, found.to_hit.number)
    why = [
        attacker.private(f"Base {shot.weapon.base}{_listed(shot.modifiers)}: {shot.before_ac}"),
        guesses.truth(found.victim if found else None, target_number_text((found or shot).to_hit)),
        Reason((f"Rolls {roll}",), (roll,)),
        attacker.private(cost),
    ]
    context.log(
        name,
        " attacks a hex",
        Secret((name,), f" with {shot.weapon.title}"),
        f" at {attack.modifier:+}" if attack.modifier else "",
        ", claiming advantage" if attack.advantage > 0 else "",
        f", and hits nobody: rolls {roll}.",
        tone="miss",
        why=why,
    )


def special(context: OpenContext, shot: PreparedAttack, succeeds: bool, why: list[Reason]) -> None:
    attack = shot.attack
    assert attack.special
    what, outcome = SPECIALS[attack.special].lower(), "succeeds."
    if attack.special == "weak_spot":
        what, outcome = attack.called or what, "succeeds. The GM says what that does."
    outcome = outcome if succeeds else "fails: it is an ordinary hit."
    context.log(shot.attacker.named, f"'s Special Attack ({what}) {outcome}", why=why)


def struck(context: OpenContext, shot: PreparedAttack, caption: Part, hit: bool = True) -> None:
    by, victim = shot.attacker, shot.victim.named if shot.victim else None
    context.events.append(
        StrikeEvent(by.named, by.at.centre, victim, shot.line.point, hit, (caption,))
    )


def damaged(
    context: OpenContext,
    shot: PreparedAttack,
    target: Character,
    rolled: int,
    left: int,
    why: list[Reason],
) -> None:
    struck(context, shot, wounds.caption(target, left, f"{rolled} rolled"))
    through = Secret((target.named,), f", and {left} gets through" if left != rolled else "")
    context.log(target.named, f" is hit for {rolled}", through, ".", why=why)


def obstacle_damaged(
    context: OpenContext, shot: PreparedAttack, rolled: int, broke: bool, why: list[Reason]
) -> None:
    struck(context, shot, "Smashed" if broke else f"{rolled} rolled")
    fate = f" is hit for {rolled}, and {'breaks' if broke else 'stands'}."
    context.log(shot.line.named, fate, tone="impact", why=why)
