"""HERO's part of what a browser is told."""

import msgspec
from msgspec import UNSET, UnsetType

from hexfall_rules.hero5.commands import Abort, StandFast
from hexfall_rules.hero5.sheet import Sheet
from hexfall_rules.hero5.speed import SEGMENTS, phases_ahead
from hexfall_rules.hero5.state import DODGE_BONUS, Character, HeroFight, Hurl, OfferAbort
from hexfall_rules.play.fight import Piece, Throw
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.views import ClockView, Offer, TokenView, Waiting


class HeroToken(TokenView, frozen=True, kw_only=True):
    """The fields of its own are left out while the sheet is secret."""

    stun: int | UnsetType = UNSET
    body: int | UnsetType = UNSET
    end: int | UnsetType = UNSET
    ocv: int | UnsetType = UNSET
    dcv: int | UnsetType = UNSET
    phases: tuple[int, ...] | UnsetType = UNSET
    sheet: Sheet | UnsetType = UNSET


class HeroClock(ClockView, frozen=True, kw_only=True):
    segment: int


def show_token(character: Character, with_sheet: bool) -> HeroToken:
    sheet, now = character.sheet, character.now
    left = min(now.stun / max(sheet.stun, 1), now.body / sheet.body)
    fields = {name: getattr(character, name) for name in Piece.__struct_fields__}
    if with_sheet:
        fields |= {"stun": now.stun, "body": now.body, "end": now.end, "sheet": sheet}
        fields |= {"ocv": sheet.cv, "dcv": character.dcv, "phases": SEGMENTS[sheet.spd]}
    if not character.conscious:
        return HeroToken(**fields, conditions=character.conditions, health="down")
    return HeroToken(
        **fields,
        conditions=character.conditions,
        health="unhurt" if left >= 1 else "hurt" if left > 0.4 else "badly hurt",
    )


def show_clock(fight: HeroFight, knowledge: Knowledge) -> HeroClock | None:
    if not (clock := fight.clock):
        return None
    return HeroClock(
        turn=clock.turn,
        segment=clock.segment,
        acting=clock.acting if clock.acting and knowledge.sees(clock.acting) else None,
    )


def show_waiting(fight: HeroFight, knowledge: Knowledge) -> Waiting | None:
    task = fight.agenda[0] if fight.agenda else None
    if not isinstance(task, OfferAbort | Hurl):
        return None
    if not knowledge.sees(task.target):
        return Waiting("Waiting for the GM.")
    target = fight.tokens[task.target]
    if isinstance(task, Hurl):
        throw = Throw(task.target, task.hexes, task.toward) if knowledge.is_gm else None
        return Waiting(f"The GM is ruling on {target.name}'s knockback.", target.id, throw=throw)
    text = knowledge.text([fight.tokens[task.attacker].named, " attacks ", target.named, "."])
    if not knowledge.controls(target):
        return Waiting(f"{text} Will they abort?", target.id)
    segment = next((at for at, who in phases_ahead(fight) if who.id == target.id), None)
    cost = f"+{DODGE_BONUS} DCV · costs 1 END and the Phase in Segment {segment}"
    choices = (
        Offer("Take it", msgspec.to_builtins(StandFast(target.id)), f"DCV {target.dcv}"),
        Offer("Abort to Dodge", msgspec.to_builtins(Abort(target.id, "dodge")), cost),
    )
    return Waiting(text, target.id, choices)
