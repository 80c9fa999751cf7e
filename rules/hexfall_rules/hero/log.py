"""The log lines that many rules share, with every secret marked."""

from hexfall_rules.engine.events import Name, Reason, Secret
from hexfall_rules.hero.active_effects import VITALS
from hexfall_rules.hero.damage import Damage, DamageRoll
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.rolls import RollResult
from hexfall_rules.hero.state import Character


def private_reason(character: Character, text: str, faces: tuple[int, ...] = ()) -> Reason:
    return Reason((text,), faces, (character.named,))


def forbid(context: HeroContext, character: Character, rule: str) -> None:
    """Forbids an action by a rule that quotes the sheet, without logging the secret."""
    context.forbid(character.named, Secret((character.named,), rule, "'s limits."))


def forbid_distance(
    context: HeroContext, character: Character, rule: str, most: int, wanted: int
) -> None:
    """Forbids going beyond a limit in hexes. `rule` is the words that lead up to the limit."""
    written = context.fight.edition.distance
    forbid(context, character, f"{rule} {written(most)}, not {written(wanted)}.")


def dice(rolled: DamageRoll, about: tuple[Name, ...] = ()) -> list[Reason]:
    title, why = f"{rolled.formula}{' killing' if rolled.multiplier else ''}", []
    if lost := len(rolled.lost_faces):
        text = f"{title} loses its highest dice away from the centre, {lost} in all"
        title, why = "The dice left", [Reason((text,), rolled.lost_faces, about)]
    if rolled.multiplier is None:
        return [*why, Reason((f"{title}: {rolled.damage}",), rolled.faces, about)]
    times = f"STUN is BODY × {rolled.multiplier} = {rolled.damage.stun}"
    return [
        *why,
        Reason((f"{title}: {rolled.damage.body} BODY",), rolled.faces, about),
        Reason((times,), rolled.multiplier_faces, about),
    ]


def skill(character: Character, title: str, check: RollResult) -> Reason:
    text = f"{title}: needs {check.target_number}, rolls {check.total}"
    return private_reason(character, text, check.faces)


def stunned(context: HeroContext, character: Character, taken: Damage) -> None:
    why = private_reason(character, f"{taken.stun} STUN is more than CON {character.stats.con}")
    context.log(character.named, " is Stunned.", tone="condition", why=[why])


def new_conditions(context: HeroContext, before: Character, after: Character) -> None:
    now = after.now
    left = f"{now.stun} STUN" if after.sheet.takes_stun else f"{now.body} BODY"
    changes = (
        (after.knocked_out and not before.knocked_out, " is knocked out.", left),
        (after.conscious and not before.conscious, " comes round.", f"{left}, {now.end} END"),
        (after.has("dying") and not before.has("dying"), " is dying.", f"{now.body} BODY"),
        (after.dead and not before.dead, " is dead.", f"{now.body} BODY"),
    )
    for happened, text, values in changes:
        if happened:
            context.log(
                after.named, text, tone="condition", why=[private_reason(after, f"At {values}")]
            )


def recovered(context: HeroContext, before: Character, after: Character, action: str) -> None:
    name, stun, end = before.named, after.now.stun - before.now.stun, after.now.end - before.now.end
    gains = [f"{stun:+} STUN"] if stun else []
    if after.conscious and not before.conscious:  # waking sets END, which may lower it
        gains.append(f"and wakes with {after.now.end} END")
    elif end:
        gains.append(f"{end:+} END")
    context.log(name, action, Secret((name,), f" {', '.join(gains)}." if gains else ""))


def differences(before: Character, after: Character) -> list[Reason]:
    """Returns the changes in STUN, BODY and END, if any."""
    changes = {key: after.vital(key) - before.vital(key) for key in VITALS}
    text = ", ".join(f"{change:+} {key.upper()}" for key, change in changes.items() if change)
    return [Reason((after.named, f": {text}"), about=(after.named,))] if text else []


def damage_caption(who: Name, taken: Damage, otherwise: str) -> Secret:
    """Returns the damage number that floats over a token."""
    losses = [f"−{n} {stat}" for n, stat in zip(taken, ("STUN", "BODY"), strict=True) if n]
    return Secret((who,), " ".join(losses) or "No damage", otherwise)
