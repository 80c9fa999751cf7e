"""How fast a character is, and when they may leave a melee."""

import math
from fractions import Fraction

from hexfall_rules.engine.events import Refusal
from hexfall_rules.openhero import awareness
from hexfall_rules.openhero.commands import AllowEscape, Mode
from hexfall_rules.openhero.conditions import Condition
from hexfall_rules.openhero.fight import OpenContext, OpenFight
from hexfall_rules.openhero.options import Options
from hexfall_rules.openhero.state import Character

MOVE_LIMITS: dict[Condition, Fraction] = {
    "pinned": Fraction(0),
    "grappled": Fraction(1, 2),
    "poisoned": Fraction(1, 2),
    "fatigued": Fraction(1, 10),
}


def speed(character: Character, mode: Mode, options: Options) -> int:
    """Returns a character's speed in hexes per Turn."""
    full = character.sheet.flight if mode == "flight" else character.sheet.move
    limits = [MOVE_LIMITS[each] for each in character.conditions if each in MOVE_LIMITS]
    share = min(limits, default=1) if options.move_limits == "harshest" else math.prod(limits)
    return int(full * share)


def opponents(context: OpenContext, character: Character) -> list[Character]:
    """Returns the characters who are in melee with this one."""
    return [
        other
        for other in context.tokens.values()
        if (other.now.melee == character.id or character.now.melee == other.id)
        and awareness.within_reach(context, character, other)
    ]


def left_behind(context: OpenContext, before: Character, after: Character) -> list[Character]:
    """Returns the opponents that a move leaves behind.

    A held character comes along, so is not one.
    """
    return [
        other
        for other in opponents(context, before)
        if other.now.held_by != before.id and not awareness.within_reach(context, after, other)
    ]


def require_escape(context: OpenContext, before: Character, after: Character, mode: Mode) -> None:
    for other in left_behind(context, before, after):
        if not _gets_away(context.fight, before, other, mode):
            rule = ", and can leave only if faster, flying from a walker, unseen, or let go."
            context.forbid(before.named, " is in melee with ", other.named, rule)


def _gets_away(fight: OpenFight, character: Character, other: Character, mode: Mode) -> bool:
    options = fight.options
    if character.id in other.now.allows_escape_of or not other.conscious or other.has("grappled"):
        return True
    if other.has("blind") or awareness.invisible_to(fight, character, other):
        return True
    chase = speed(other, "flight", options)
    if mode != "flight":
        chase = max(chase, speed(other, "running", options))
    return speed(character, mode, options) > chase


def allow_escape(context: OpenContext, command: AllowEscape) -> None:
    """Lets an opponent leave the melee.

    It takes no TICK, and lasts until this character attacks.
    """
    character = context.tokens[command.by]
    others = [
        each
        for each in opponents(context, character)
        if each.id not in character.now.allows_escape_of
    ]
    if not others:
        raise Refusal(character.named, " is keeping nobody in melee.")
    context.put(
        character.with_now(
            allows_escape_of=(*character.now.allows_escape_of, *(each.id for each in others))
        )
    )
    for other in others:
        context.log(character.named, " agrees to let ", other.named, " go.")
