"""Making a character from a file, and the GM's changes to one."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from hexfall_rules.openhero import health
from hexfall_rules.openhero.commands import Weakness
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.openhero.labels import LABELS
from hexfall_rules.openhero.options import Options, label_of, spoken
from hexfall_rules.openhero.sheet import OpenSheet
from hexfall_rules.openhero.state import SWITCHABLE, VERDICTS, Character, Now
from hexfall_rules.play.commands import SetOptions
from hexfall_rules.play.events import Refusal, Secret
from hexfall_rules.play.fight import Piece
from hexfall_rules.play.reading import keywords, read, word
from hexfall_rules.values import Count, Label, Value

VITALS = ("hp", "pr", "ar")


class WrittenNow(Value, frozen=True):
    hp: Count | None = None
    pr: Count | None = None
    ar: Count | None = None
    conditions: Annotated[tuple[Label, ...], Meta(max_length=40)] | None = None


class WrittenCharacter(Piece, frozen=True, kw_only=True):
    sheet: OpenSheet = OpenSheet()
    now: WrittenNow = WrittenNow()


def read_character(written: Mapping[str, Any]) -> Character:
    what = f'The token "{str(written.get("id", ""))[:100]}"'
    token = read(written, WrittenCharacter, what, LABELS, str(written.get("name") or "")[:100])
    fields, sheet = asdict(token), token.sheet
    fields.update(name=token.name or token.id, side=token.side or token.id)
    fields.update(now=Now(sheet.hp, sheet.pr, sheet.ar))
    return health.judged(_changed(Character(**fields), token.now))


def redress(scene: OpenScene, before: Character, like: Character) -> None:
    """Gives a character an edited sheet, keeping what they have lost of HP, PR and AR."""
    now, left = before.now, {}
    for key in VITALS:
        gained = getattr(like.sheet, key) - getattr(before.sheet, key)
        left[key] = getattr(now, key) - now.shortfall.get(key, 0) + gained
    unconscious = before.has("unconscious") or now.was_unconscious
    dressed = replace(before, sheet=like.sheet).with_now(
        **{key: max(0, value) for key, value in left.items()},
        shortfall={key: -value for key, value in left.items() if value < 0},
        was_unconscious=unconscious,
    )
    health.change(scene, dressed.given("unconscious") if unconscious else dressed)


def _changed(character: Character, written: WrittenNow) -> Character:
    if written.conditions is not None:
        character = _with_conditions(character, set(map(word, written.conditions)))
    values = {key: getattr(written, key) for key in VITALS}
    return character.with_now(**{key: value for key, value in values.items() if value is not None})


def _with_conditions(character: Character, wanted: set[str]) -> Character:
    """A condition that follows from a value brings that value with it."""
    known = (*SWITCHABLE, *VERDICTS)
    if unknown := wanted.difference(known):
        raise Refusal(f'"{min(unknown)}" is not a condition. These are: {", ".join(known)}.')
    now, added = character.now, wanted.difference(character.conditions)
    if "pinned" in added:
        wanted.add("grappled")
    if "grappled" not in wanted:
        wanted.discard("pinned")
    if "invisible" not in wanted:
        wanted.discard("located")
    return character.with_now(
        states=tuple(sorted(wanted.difference(VERDICTS))),
        hp=0 if added & {"incapacitated", "dying"} else now.hp,
        pr=0 if added & {"fatigued", "dying"} else now.pr,
        held_by=now.held_by if "grappled" in wanted else None,
        sniping=None if "located" in added else now.sniping,
    )


def set_now(scene: OpenScene, before: Character, written: Mapping[str, Any]) -> None:
    values = read(written, WrittenNow, "That value", LABELS, before.name)
    after, name = _changed(before, values), before.named
    for key in VITALS:
        old, new = getattr(before.now, key), getattr(after.now, key)
        if old != new:
            change = Secret((name,), f"'s {key.upper()} from {old} to {new}.", ".")
            scene.tell("The GM changes ", name, change, tone="gm")
    for state in SWITCHABLE:
        if before.has(state) != after.has(state):
            words = f" is {'now' if after.has(state) else 'no longer'} {state}."
            scene.tell("The GM rules that ", name, words, tone="gm")
    health.change(scene, after)


def set_weakness(scene: OpenScene, command: Weakness) -> None:
    character, target = scene.token(command.by), scene.token(command.target)
    known = character.now.weaknesses | {target.id: command.bonus}
    scene.put(character.with_now(weaknesses={key: bonus for key, bonus in known.items() if bonus}))
    bonus = Secret((character.named,), f"{command.bonus:+}", "a modifier")
    parts = (character.named, " ", bonus, " to hit ", target.named)
    scene.tell("The GM gives ", *parts, ", for a weakness.", tone="gm")


def set_options(scene: OpenScene, command: SetOptions) -> None:
    before = asdict(scene.fight.options)
    written, labels = before | keywords(command.options), {key: label_of(key) for key in before}
    options = read(written, Options, "A house rule", labels, "House rules")
    scene.update(options=options)
    for key, value in asdict(options).items():
        if value != before[key]:
            scene.tell(f"House rule. {label_of(key)}: {spoken(key, value)}.", tone="gm")
