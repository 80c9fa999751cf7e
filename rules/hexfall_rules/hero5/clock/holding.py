"""Going out of order: holding a Phase, interrupting with it, and hurrying."""

from typing import TypeVar

from msgspec.structs import replace

from hexfall_rules.hero5 import telling
from hexfall_rules.hero5.clock.phase import (
    halves_left,
    holds_time,
    require_awake,
    require_time,
    yield_turn,
)
from hexfall_rules.hero5.clock.speed import order_dex
from hexfall_rules.hero5.commands import GoOn, Hold, Interrupt
from hexfall_rules.hero5.fight import Clock, Floor, HeroScene, OfferAbort, OfferInterrupt, Prompt
from hexfall_rules.hero5.formula import parse
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.rolls import Needs
from hexfall_rules.hero5.state import Character, Haste
from hexfall_rules.play.events import Refusal, Secret
from hexfall_rules.play.knowledge import Knowledge

P = TypeVar("P", bound=Prompt)


def take_prompt(scene: HeroScene, kind: type[P], character_id: str) -> P | None:
    """Takes the waiting prompt off the agenda, if it is of this kind and for this character."""
    agenda = scene.fight.agenda
    if agenda and isinstance(prompt := agenda[0], kind) and prompt.by == character_id:
        scene.update(agenda=agenda[1:])
        return prompt
    return None


def go_on(scene: HeroScene, command: GoOn) -> None:
    character = scene.tokens[command.by]
    match take_prompt(scene, Prompt, command.by):
        case None:
            raise Refusal(character.named, " is not being asked anything.")
        case Floor(before="lapse"):
            _lapse(scene, character)
        case OfferAbort(attacker=attacker) if scene.tokens[attacker].has("minion"):
            scene.put(character.with_now(unasked_at=scene.fight.moment))
        case OfferInterrupt(attacker=attacker) if scene.tokens[attacker].has("minion"):
            scene.put(character.with_now(kept_holding_at=scene.fight.moment))


def hold(scene: HeroScene, command: Hold) -> None:
    character = scene.tokens[command.by]
    if not scene.fight.clock:
        raise Refusal("There is no Phase to hold outside combat.")
    if character.has("holding"):
        raise Refusal(character.named, " is already holding.")
    require_time(scene, character, 1, "Holding")
    scene.put(character.given("holding"))
    yield_turn(scene, character.id)
    is_whole = halves_left(character, scene.fight.options) == 2
    scene.tell(character.named, " holds a Phase." if is_whole else " holds a half Phase.")


def floor(scene: HeroScene, task: Floor) -> bool:
    character = scene.tokens[task.by]
    if task.before == "improvised":
        return scene.prompts
    if task.before == "haymaker":
        is_swinging = bool(character.now.haymaker)
        return scene.prompts and is_swinging and _has_known_holder(scene, character)
    if not character.has("holding"):
        return False
    if task.before == "lapse" and not (scene.prompts and character.standing_order != "never"):
        _lapse(scene, character)
        return False
    return True


def _has_known_holder(scene: HeroScene, swinger: Character) -> bool:
    """Whether a Haymaker should wait for somebody's held Phase.

    It does not wait for a holder whom the players watching it cannot see, since the wait would
    give that holder away.
    """
    fight = scene.fight
    holders = [
        each
        for each in fight.tokens.values()
        if holds_time(each, fight.options) and each.standing_order != "never" and not each.hidden
    ]
    seats = {each.owner for each in fight.tokens.values() if each.owner}
    players = (Knowledge.of(seat, fight) for seat in seats)
    watching = [player for player in players if player.sees(swinger.id)]
    return any(each.owner or all(player.sees(each.id) for player in watching) for each in holders)


def _lapse(scene: HeroScene, character: Character) -> None:
    scene.put(character.without("holding"))
    scene.tell(character.named, "'s held Phase lapses.")


def interrupters(scene: HeroScene, attacker: Character) -> list[OfferInterrupt]:
    """The holders on other sides. An unseen one is not asked, for the wait would give it away."""
    return [
        OfferInterrupt(other.id, attacker.id)
        for other in scene.tokens.values()
        if other.has("holding")
        and other.side != attacker.side
        and not other.hidden
        and scene.knowledge.sees(other.id)
    ]


def offer_interrupt(scene: HeroScene, task: OfferInterrupt) -> bool:
    holder = scene.tokens[task.by]
    has_time = holds_time(holder, scene.fight.options)
    is_minion = scene.tokens[task.attacker].has("minion")
    has_declined = is_minion and scene.fight.is_now(holder.now.kept_holding_at)
    return scene.prompts and has_time and holder.standing_order == "ask" and not has_declined


def interrupt(scene: HeroScene, command: Interrupt) -> None:
    holder = scene.tokens[command.by]
    if not (prompt := take_prompt(scene, OfferInterrupt, command.by)):
        raise Refusal("There is no attack for ", holder.named, " to interrupt.")
    pair = [each for each in scene.tokens.values() if each.id in (holder.id, prompt.attacker)]
    checks = {c.id: Needs(c.sheet.rolls["dex"]).roll(scene.dice, "order") for c in pair}
    why = [telling.skill(each, "DEX roll", checks[each.id]) for each in pair]
    wins = checks[holder.id].beats(checks[prompt.attacker])
    scene.result["first"] = wins
    outcome = " interrupts, and goes first." if wins else " is too slow to interrupt."
    scene.tell(holder.named, outcome, why=why)
    if wins:
        scene.do_next(Floor(holder.id, "attack"))


def hurry(scene: HeroScene, character: Character, maneuver: Maneuver) -> None:
    """Hurry or Hipshot, declared ahead of the Phase that it is for."""
    clock = scene.fight.clock
    require_awake(scene, character)
    if not clock or clock.acting == character.id:
        raise Refusal(f"{maneuver.title} is declared in combat, before one's Phase comes.")
    if character.now.haste:
        raise Refusal(character.named, " is already in a hurry.")
    faces = scene.dice.roll("order", parse(maneuver.dice).dice) if maneuver.dice else ()
    character = scene.put(character.with_now(haste=Haste(maneuver, sum(faces) or 1)))
    why = telling.private(character, f"DEX {order_dex(character)}, for the order only", faces)
    declares = Secret((character.named,), f" declares a {maneuver.title}.", " hurries.")
    scene.tell(character.named, declares, why=[why])
    if character.id in clock.queue:
        scene.update(clock=_moved_up(scene, clock, character))


def _moved_up(scene: HeroScene, clock: Clock, hurrier: Character) -> Clock:
    """Ahead of everybody slower, even whoever is acting if they have done nothing yet."""

    def is_slower(key: str) -> bool:
        return key in scene.tokens and order_dex(scene.tokens[key]) < order_dex(hurrier)

    others, acting = [key for key in clock.queue if key != hurrier.id], clock.acting
    if acting and is_slower(acting) and not scene.fight.is_now(scene.tokens[acting].now.acted_at):
        return replace(clock, acting=None, queue=(hurrier.id, acting, *others))
    place = next(n for n, key in enumerate(clock.queue) if key == hurrier.id or is_slower(key))
    return replace(clock, queue=(*others[:place], hurrier.id, *others[place:]))
