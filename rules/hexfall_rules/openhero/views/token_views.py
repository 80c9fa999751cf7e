"""OpenHero's views of a token and of the clock."""

from msgspec import UNSET, UnsetType

from hexfall_rules.engine.view_helpers import public_fields
from hexfall_rules.engine.views import ClockView, TokenView
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.openhero.actions.sniping import is_unseen
from hexfall_rules.openhero.fight import OpenFight
from hexfall_rules.openhero.sheet import OpenSheet
from hexfall_rules.openhero.state import Character


class OpenToken(TokenView, frozen=True, kw_only=True):
    """A token's view. Its OpenHero fields are left out while the sheet is secret."""

    hp: int | UnsetType = UNSET
    pr: int | UnsetType = UNSET
    ar: int | UnsetType = UNSET
    ticks: tuple[int, ...] | UnsetType = UNSET
    """The counts left to it this Turn."""
    sheet: OpenSheet | UnsetType = UNSET


class OpenClock(ClockView, frozen=True, kw_only=True):
    count: int


def show_token(character: Character, with_sheet: bool) -> OpenToken:
    sheet, now = character.sheet, character.now
    left = now.hp / sheet.hp
    fields = public_fields(character, left)
    if with_sheet:
        fields |= {"hp": now.hp, "pr": now.pr, "ar": now.ar, "ticks": now.ticks, "sheet": sheet}
    pending: tuple[str, ...] = ()
    if now.sniping and (with_sheet or not is_unseen(character)):
        pending = (f"sniping {now.sniping.bonus:+}",)
    return OpenToken(**fields, conditions=character.conditions, pending=pending)


def show_clock(fight: OpenFight, knowledge: Knowledge) -> OpenClock | None:
    if not (clock := fight.clock):
        return None
    if clock.acting and not knowledge.sees(clock.acting):
        # The count would reveal a hidden actor's initiative, so show the next visible actor's
        # instead.
        known = (each for each in fight.tokens.values() if knowledge.knows_sheet(each.id))
        count = max((count for each in known for count in each.now.ticks), default=0)
        return OpenClock(turn=clock.turn, count=count, acting=None)
    return OpenClock(turn=clock.turn, count=clock.count, acting=clock.acting)
