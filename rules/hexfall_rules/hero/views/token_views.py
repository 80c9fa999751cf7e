"""HERO's views of a token and of the clock."""

from msgspec import UNSET, UnsetType, field

from hexfall_rules.engine.view_helpers import public_fields
from hexfall_rules.engine.views import ClockView, TokenView
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.hero import combat_values
from hexfall_rules.hero.attacks.ongoing.suppression import suppression_zone
from hexfall_rules.hero.attacks.ongoing.trigger_hexes import trigger_hexes
from hexfall_rules.hero.clock.phase import halves_left
from hexfall_rules.hero.clock.speed import segments_of
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.fight import EndPhase, HeroFight
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage.charges import loaded, stocks
from hexfall_rules.hero.usage.end_reserves import end_left
from hexfall_rules.hero.views.effect_views import effects_of
from hexfall_rules.hero.views.power_use_views import supply_views

GM_MARKS: tuple[Condition, ...] = ("minion",)


class HeroToken(TokenView, frozen=True, kw_only=True):
    """A token's view. Its HERO fields are left out while the sheet is secret."""

    stun: int | UnsetType = UNSET
    body: int | UnsetType = UNSET
    end: int | UnsetType = UNSET
    strength: int | UnsetType = field(default=UNSET, name="str")
    ocv: int | UnsetType = UNSET
    dcv: int | UnsetType = UNSET
    phases: tuple[int, ...] | UnsetType = UNSET
    sheet: Sheet | UnsetType = UNSET
    on: tuple[str, ...] | UnsetType = UNSET
    charges: dict[str, int] | UnsetType = UNSET
    reserves: dict[str, int] | UnsetType = UNSET


class HeroClock(ClockView, frozen=True, kw_only=True):
    segment: int


def health_left(character: Character) -> float:
    sheet, now = character.stats, character.now
    return min(now.stun / max(sheet.stun, 1) if sheet.takes_stun else 1, now.body / sheet.body)


def show_token(fight: HeroFight, character: Character, with_sheet: bool) -> HeroToken:
    sheet, now, conditions = character.stats, character.now, character.conditions
    fields = public_fields(character, health_left(character))
    if with_sheet:
        fields |= {"stun": now.stun, "body": now.body, "end": now.end, "sheet": sheet}
        fields |= {
            "ocv": sheet.combat_value("ocv")[1] + character.change("ocv"),
            "dcv": combat_values.dcv(character, fight.options).value,
        }
        fields["on"] = tuple(power.id for power in character.switched_on)
        fields["charges"] = {each.id: loaded(character, each) for each in stocks(character.sheet)}
        fields["reserves"] = end_left(character)
        fields["strength"] = sheet.strength
        fields["phases"] = segments_of(character)
    else:
        conditions = tuple(each for each in conditions if each not in GM_MARKS)
    supplies = supply_views(character) if with_sheet else ()
    fields["effects"] = (*effects_of(character, fight.edition, with_sheet), *supplies)
    zone = suppression_zone(character)
    if with_sheet:
        zone = (*zone, *trigger_hexes(character).values())
    pending = _pending(fight, character, with_sheet)
    return HeroToken(**fields, conditions=conditions, pending=pending, zone=zone)


def _pending(fight: HeroFight, character: Character, with_sheet: bool) -> tuple[str, ...]:
    now, notes = character.now, []
    # A held Phase that is being used ends once its action has been ruled on.
    if character.has("holding") and EndPhase(character.id) not in fight.agenda:
        notes.append(
            "holds a Phase" if halves_left(character, fight.options) == 2 else "holds half"
        )
    if character.has("aborted"):
        notes.append("has aborted")
    if now.haymaker:
        notes.append(f"Haymaker in {(now.haymaker.lands_at - 1) % 12 + 1}")
    if now.delayed:
        notes.append(f"a power in {(now.delayed.due_at - 1) % 12 + 1}")
    if now.haste:
        notes.append("in a hurry")
    visible = [each for each in character.switched_on if with_sheet or not each.modifiers.invisible]
    if any(each.modifiers.damage_shield for each in visible):
        notes.append("Damage Shield")
    if any(each.id in now.continuing for each in visible):
        notes.append("Continuous attack")
    in_progress = {"Set": now.set_on, "Covering": now.covering, "Suppression Fire": now.suppressing}
    return (*notes, *(name for name, on in in_progress.items() if on))


def show_clock(fight: HeroFight, knowledge: Knowledge) -> HeroClock | None:
    if not (clock := fight.clock):
        return None
    acting = clock.acting if clock.acting and knowledge.sees(clock.acting) else None
    return HeroClock(turn=clock.turn, segment=clock.segment, acting=acting)
