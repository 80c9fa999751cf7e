"""Lets the rules call characters from the roster."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from hexfall.table.characters import roster
from hexfall.table.state import AnyTable
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Token


def find(table: AnyTable, name: str, owner: str | None) -> Token | None:
    """Returns a new token for a character, by id or name. Another owner's is never found."""
    own = {key: each for key, each in roster.listings(table, owner).items() if each.owner == owner}
    wanted = name.strip().casefold()
    named = [key for key, each in own.items() if each.name.casefold() == wanted]
    found = [name] if name in own else named
    if len(found) > 1:
        raise Refusal(f'{len(found)} characters are called "{name}". Rename all but one.')
    if not found or not (entry := roster.roster_entry_of(table, found[0])):
        return None
    return replace(roster.as_token(table, entry), copy_of=found[0], size=entry.size)


@dataclass
class FixedRoster:
    """`find` for a table that does not change. It reads each character once, and it pickles."""

    table: AnyTable
    _found: dict[tuple[str, str | None], Token | None] = field(default_factory=dict)

    def __call__(self, name: str, owner: str | None) -> Token | None:
        if (name, owner) not in self._found:
            self._found[name, owner] = find(self.table, name, owner)
        return self._found[name, owner]


def with_entries(table: AnyTable, context: AnyContext) -> AnyTable:
    """Records the owner of each character that the rules have just copied onto the map."""
    before = table.fight.tokens
    if len(context.tokens) <= len(before):
        return table
    for character in {t.copy_of for key, t in context.tokens.items() if key not in before}:
        if character and roster.roster_entry_of(table, character):
            table = roster.with_roster_entry(table, character)
            copied = replace(table.roster[character], has_copies=True)
            table = replace(table, roster=table.roster | {character: copied})
    return table
