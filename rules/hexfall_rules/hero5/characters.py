"""Making a character from a file, and the GM's changes to one."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from hexfall_rules.hero5 import health
from hexfall_rules.hero5.sheet import Sheet
from hexfall_rules.hero5.state import Character, HeroScene, Now
from hexfall_rules.play.events import Refusal, Secret
from hexfall_rules.play.fight import Piece
from hexfall_rules.play.reading import read, word
from hexfall_rules.values import Count, Label, Number, Value

STATES = (
    "prone",
    "stunned",
    "dodging",
    "recovering",
    "bracing",
    "aborted",
    "underwater",
    "clinging",
)
FOLLOWING = ("knocked_out", "dying", "dead")


class WrittenNow(Value, frozen=True):
    stun: Number | None = None
    body: Number | None = None
    end: Count | None = None
    conditions: Annotated[tuple[Label, ...], Meta(max_length=30)] | None = None


class WrittenCharacter(Piece, frozen=True, kw_only=True):
    sheet: Sheet = Sheet()
    now: WrittenNow = WrittenNow()


def _fresh(sheet: Sheet) -> Now:
    return Now(sheet.stun, sheet.body, sheet.end)


def read_character(written: Mapping[str, Any]) -> Character:
    token = read(written, WrittenCharacter, f'The token "{str(written.get("id", ""))[:100]}"')
    sheet = token.sheet.figured()
    fields = asdict(token)
    fields.update(name=token.name or token.id, side=token.side or token.id)
    fields.update(sheet=sheet, now=_fresh(sheet))
    character = Character(**fields)
    character = _changed(character, token.now)
    return character if character.conscious else character.given("prone")


def _changed(character: Character, written: WrittenNow) -> Character:
    """A condition that follows from a value brings that value with it, unless one is given."""
    now = character.now
    if written.conditions is not None:
        conditions = set(map(word, written.conditions))
        if unknown := conditions.difference(STATES, FOLLOWING):
            known = ", ".join((*STATES, *FOLLOWING))
            raise Refusal(f'"{min(unknown)}" is not a condition. These are: {known}.')
        now = replace(now, states=tuple(sorted(conditions.intersection(STATES))))
        if "knocked_out" in conditions:
            now = replace(now, stun=min(now.stun, 0))
        if "dying" in conditions:
            now = replace(now, body=min(now.body, 0))
        if "dead" in conditions:
            now = replace(now, body=min(now.body, -character.sheet.body))
    values = {key: getattr(written, key) for key in ("stun", "body", "end")}
    now = replace(now, **{key: value for key, value in values.items() if value is not None})
    return replace(character, now=now)


def set_now(scene: HeroScene, before: Character, written: Mapping[str, Any]) -> None:
    after = _changed(before, read(written, WrittenNow, "That value"))
    name = before.named
    for key in ("stun", "body", "end"):
        old, new = getattr(before.now, key), getattr(after.now, key)
        if old != new:
            change = Secret((name,), f"'s {key.upper()} from {old} to {new}.", ".")
            scene.tell("The GM changes ", name, change, tone="gm")
    for state in STATES:
        if before.has(state) != after.has(state):
            verb = "now" if after.has(state) else "no longer"
            scene.tell("The GM rules that ", name, f" is {verb} {state}.", tone="gm")
    health.change(scene, after)


_AVERAGE = {flying: Sheet(flight=int(flying)).figured() for flying in (False, True)}


def disguised(character: Character) -> Character:
    """An average person in the same place, and in the same plain sight."""
    sheet = _AVERAGE[character.flying]
    now = replace(_fresh(sheet), stun=sheet.stun * character.conscious, states=character.now.states)
    return replace(character, sheet=sheet, now=now).without("bracing")
