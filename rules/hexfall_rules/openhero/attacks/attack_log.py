"""Writes an attack's log lines, with the arithmetic behind each."""

from hexfall_rules.board.heights import storey_height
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
_KEPT_DIE = {1: "the better of two", 0: "they cancel", -1: "the worse of two"}


def target_number_text(to_hit: ToHit) -> str:
    if to_hit.immune:
        return "a 1 (immune)"
    if to_hit.sure_rolls and not 1 <= to_hit.number < to_hit.die:
        sure = "a 1 hits" if to_hit.number < 1 else f"a {to_hit.die} misses"
        return f"{to_hit.number} or less ({sure})"
    return f"{to_hit.number} or less"


def _both(prepared: PreparedAttack) -> tuple[Name, ...]:
    attacker, victim = prepared.attacker, prepared.victim
    return (attacker.named, victim.named) if victim else (attacker.named,)


def _listed(terms: Terms) -> str:
    return "".join(f", {label} {amount:+}" for label, amount in terms)


def _base_chance(prepared: PreparedAttack) -> Reason:
    text = f"Base {prepared.weapon.base}{_listed(prepared.modifiers)}: {prepared.before_ac}"
    return prepared.attacker.private(text)


def rolled(prepared: PreparedAttack, roll: int, faces: tuple[int, ...]) -> list[Reason]:
    why = [Reason((f"Needs {target_number_text(prepared.to_hit)}",), about=_both(prepared))]
    if prepared.edges:
        # A second die can come from the target's sheet, so only the one that counts is public.
        kept = _KEPT_DIE[prepared.to_hit.edge]
        text = f"Advantage{_listed(prepared.edges)}: {kept}"
        why.append(Reason((text,), faces if prepared.to_hit.edge else (), _both(prepared)))
    return [*why, Reason((f"Rolls {roll}",), (roll,))]


def to_hit(
    context: OpenContext, prepared: PreparedAttack, roll: int, faces: tuple[int, ...], cost: str
) -> None:
    attack, attacker, hit = prepared.attack, prepared.attacker, prepared.to_hit.succeeds(roll)
    name, reached = attacker.named, prepared.before_ac - roll
    context.result.update(
        {
            "needs": Secret(_both(prepared), prepared.to_hit.number),
            "hits_ac": Secret((name,), reached),
            "roll": roll,
        }
    )
    why = [_base_chance(prepared)]
    if prepared.victim:
        raised = f"{_listed(prepared.ac[1:])}: {total(prepared.ac)}" if prepared.ac[1:] else ""
        why.append(prepared.victim.private(f"Less AC {prepared.victim.sheet.ac}{raised}"))
    enough = "enough for" if hit else "good only against"
    shows_ac = prepared.victim and reached >= 0 and roll not in (1, prepared.to_hit.die)
    context.log(
        name,
        " hits " if hit else " misses ",
        prepared.line.named,
        Secret((name,), f" with {prepared.weapon.title}"),
        f" at {attack.modifier:+}" if attack.modifier else "",
        ", claiming advantage" if attack.advantage > 0 else "",
        f": rolls {roll}",
        Secret((name,), f", {enough} AC {reached}" if shows_ac else ""),
        ".",
        tone="hit" if hit else "miss",
        why=[*why, *rolled(prepared, roll, faces), attacker.private(cost)],
    )


def guess_missed(
    context: OpenContext,
    prepared: PreparedAttack,
    roll: int,
    found: PreparedAttack | None,
    cost: str,
) -> None:
    """Logs a miss at a guessed hex. Only the GM is told whether anybody was in it."""
    attack, attacker, name = prepared.attack, prepared.attacker, prepared.attacker.named
    context.result.update({"roll": roll, "hits_ac": Secret((name,), prepared.before_ac - roll)})
    if found:
        context.result["needs"] = Secret(GM_ONLY, found.to_hit.number)
    target_number = target_number_text((found or prepared).to_hit)
    why = [
        _base_chance(prepared),
        guesses.truth(found.victim if found else None, target_number),
        Reason((f"Rolls {roll}",), (roll,)),
        attacker.private(cost),
    ]
    context.log(
        name,
        " attacks a hex",
        Secret((name,), f" with {prepared.weapon.title}"),
        f" at {attack.modifier:+}" if attack.modifier else "",
        ", claiming advantage" if attack.advantage > 0 else "",
        f", and hits nobody: rolls {roll}.",
        tone="miss",
        why=why,
    )


def special(
    context: OpenContext, prepared: PreparedAttack, succeeds: bool, why: list[Reason]
) -> None:
    attack = prepared.attack
    assert attack.special
    what, outcome = SPECIALS[attack.special].lower(), "succeeds."
    if attack.special == "weak_spot":
        what, outcome = attack.called or what, "succeeds. The GM says what that does."
    outcome = outcome if succeeds else "fails: it is an ordinary hit."
    context.log(prepared.attacker.named, f"'s Special Attack ({what}) {outcome}", why=why)


def struck(context: OpenContext, prepared: PreparedAttack, caption: Part, hit: bool = True) -> None:
    by, victim = prepared.attacker, prepared.victim.named if prepared.victim else None
    end, height = prepared.line.point, storey_height(context.board, prepared.line.height)
    context.events.append(
        StrikeEvent(by.named, by.at.centre, victim, end, hit, (caption,), height=height)
    )


def damaged(
    context: OpenContext,
    prepared: PreparedAttack,
    target: Character,
    rolled: int,
    left: int,
    why: list[Reason],
) -> None:
    struck(context, prepared, wounds.caption(target, left, f"{rolled} rolled"))
    through = Secret((target.named,), f", and {left} gets through" if left != rolled else "")
    context.log(target.named, f" is hit for {rolled}", through, ".", why=why)


def obstacle_damaged(
    context: OpenContext, prepared: PreparedAttack, rolled: int, broke: bool, why: list[Reason]
) -> None:
    struck(context, prepared, "Smashed" if broke else f"{rolled} rolled")
    fate = f" is hit for {rolled}, and {'breaks' if broke else 'stands'}."
    context.log(prepared.line.named, fate, tone="impact", why=why)
