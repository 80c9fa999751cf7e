"""Awards experience to characters, and takes an award back.

The points are kept on each sheet, so they go with it into an export or the library.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfall.table.characters import roster, roster_edits
from hexfall.table.commands import AwardExperience
from hexfall.table.state import AnyTable, Award
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import Name, Refusal
from hexfall_rules.engine.experience import Experience
from hexfall_rules.values import Value

AWARDS_LISTED = 20


class PartyMember(Value, frozen=True):
    id: str
    name: str
    experience: Experience
    is_in_party: bool
    """Whether an award that names nobody goes to it."""


class PartyExperience(Value, frozen=True):
    characters: tuple[PartyMember, ...]
    """Every character that has a player."""
    awards: tuple[Award, ...]
    """The latest that have not been taken back, newest first."""


def _players_characters(table: AnyTable) -> dict[str, roster.RosterListing]:
    listings = roster.listings_in_view(table, None)
    return {key: each for key, each in listings.items() if each.owner in table.seats}


def party_of(table: AnyTable) -> list[str]:
    """Returns each player's characters on the map, or all of theirs if they have none there.

    What a power has summoned is a copy, and does not count.
    """
    theirs = _players_characters(table)
    present = {each.owner for key, each in theirs.items() if key in each.tokens}
    return [key for key, each in theirs.items() if key in each.tokens or each.owner not in present]


def summary(table: AnyTable) -> PartyExperience:
    party, characters = party_of(table), []
    for key, listing in _players_characters(table).items():
        token = roster.as_token(table, roster.editable_entry(table, None, key))
        experience = table.game.experience_of(table.fight, token)
        characters.append(PartyMember(key, listing.name, experience, key in party))
    return PartyExperience(
        tuple(characters), tuple(reversed(table.awards.values()))[:AWARDS_LISTED]
    )


def award(table: AnyTable, context: AnyContext, command: AwardExperience) -> AnyTable:
    characters = party_of(table) if command.targets is None else command.targets
    if not characters:
        raise Refusal("There is nobody to award it to: no player has a character.")
    names = {key: roster.editable_entry(table, None, key).token["name"] for key in characters}
    given = Award(table.seq + 1, command.points, command.reason.strip(), names)
    table = _with_points(table, context, names, given.points)
    ending = f": {given.reason}" if given.reason else "."
    context.log(f"The GM awards {_points(given)} to ", *_named(table, names), ending, tone="gm")
    context.result["seq"] = given.seq
    return replace(table, awards=table.awards | {str(given.seq): given})


def take_back(table: AnyTable, context: AnyContext, seq: int) -> AnyTable:
    if not (given := table.awards.get(str(seq))):
        raise Refusal("There is no such award. It may have been taken back already.")
    remaining = [key for key in given.characters if roster.roster_entry_of(table, key)]
    table = _with_points(table, context, remaining, -given.points)
    whom = (" from ", *_named(table, remaining)) if remaining else ()
    context.log(f"The GM takes back {_points(given)}", *whom, ".", tone="gm")
    return replace(table, awards={key: each for key, each in table.awards.items() if each != given})


def _points(given: Award) -> str:
    return f"{given.points} experience point{'' if given.points == 1 else 's'}"


def _with_points(
    table: AnyTable, context: AnyContext, characters: Iterable[str], points: int
) -> AnyTable:
    for key in characters:
        before = roster.editable_entry(table, None, key)
        fields = table.game.with_experience(table.fight, roster.as_token(table, before), points)
        sheet = before.token.get("sheet", {}) | fields
        after = roster_edits.with_fields(table, before, {"sheet": sheet})
        table = roster_edits.put(table, context, key, before, after)
    return table


def _named(table: AnyTable, characters: Iterable[str]) -> list[str | Name]:
    """Lists names for the log. One who is not on the map is named only to its player."""
    parts: list[str | Name] = []
    for key in characters:
        entry, token = roster.editable_entry(table, None, key), table.fight.tokens.get(key)
        name = token.named if token else Name(key, entry.token["name"], entry.owner or "")
        parts += (", ", name)
    if len(parts) > 2:
        parts[-2] = " and "
    return parts[1:]
