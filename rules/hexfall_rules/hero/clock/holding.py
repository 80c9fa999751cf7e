"""Going out of order: holding a Phase, interrupting with it, and hurrying."""

from typing import TypeVar

from msgspec.structs import replace

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.hero import log
from hexfall_rules.hero.clock.phase import (
    halves_left,
    has_held_time,
    require_awake,
    require_time,
    yield_turn,
)
from hexfall_rules.hero.clock.speed import order_dex
from hexfall_rules.hero.combat_state import Haste
from hexfall_rules.hero.commands import DeclinePrompt, Hold, Interrupt
from hexfall_rules.hero.fight import (
    Clock,
    HeldActionWindow,
    HeroContext,
    OfferAbort,
    OfferInterrupt,
    Prompt,
    set_clock,
)
from hexfall_rules.hero.formula import parse
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character

P = TypeVar("P", bound=Prompt)


def take_prompt(context: HeroContext, kind: type[P], character_id: str) -> P | None:
    """Removes and returns the waiting prompt, if it is of this kind and for this character."""
    agenda = context.fight.agenda
    if agenda and isinstance(prompt := agenda[0], kind) and prompt.by == character_id:
        context.update(agenda=agenda[1:])
        return prompt
    return None


def decline_prompt(context: HeroContext, command: DeclinePrompt) -> None:
    character = context.tokens[command.by]
    match take_prompt(context, Prompt, command.by):
        case None:
            raise Refusal(character.named, " is not being asked anything.")
        case HeldActionWindow(before="lapse"):
            _lapse(context, character)
        case OfferAbort(attacker=attacker) if context.tokens[attacker].has("minion"):
            context.put(character.with_now(abort_declined_at=context.fight.moment))
        case OfferInterrupt(attacker=attacker) if context.tokens[attacker].has("minion"):
            context.put(character.with_now(interrupt_declined_at=context.fight.moment))


def hold(context: HeroContext, command: Hold) -> None:
    character = context.tokens[command.by]
    if not context.fight.clock:
        raise Refusal("There is no Phase to hold outside combat.")
    if character.has("holding"):
        raise Refusal(character.named, " is already holding.")
    require_time(context, character, 1, "Holding")
    context.put(character.with_condition("holding"))
    yield_turn(context, character.id)
    is_whole = halves_left(character, context.fight.options) == 2
    context.log(character.named, " holds a Phase." if is_whole else " holds a half Phase.")


def held_action_window(context: HeroContext, task: HeldActionWindow) -> bool:
    character = context.tokens[task.by]
    if task.before == "improvised":
        return context.prompts
    if task.before == "haymaker":
        is_swinging = bool(character.now.haymaker)
        return context.prompts and is_swinging and _has_known_holder(context, character)
    if not character.has("holding"):
        return False
    if task.before == "lapse" and not (context.prompts and character.standing_order != "never"):
        _lapse(context, character)
        return False
    return True


def _has_known_holder(context: HeroContext, swinger: Character) -> bool:
    """Whether a Haymaker should wait for somebody's held Phase.

    It does not wait for a holder whom the players watching it cannot see, since the wait would
    give that holder away.
    """
    fight = context.fight
    holders = [
        each
        for each in fight.tokens.values()
        if has_held_time(each, fight.options) and each.standing_order != "never" and not each.hidden
    ]
    seats = {each.owner for each in fight.tokens.values() if each.owner}
    players = (Knowledge.of(seat, fight) for seat in seats)
    watching = [player for player in players if player.sees(swinger.id)]
    return any(each.owner or all(player.sees(each.id) for player in watching) for each in holders)


def _lapse(context: HeroContext, character: Character) -> None:
    context.put(character.without_condition("holding"))
    context.log(character.named, "'s held Phase lapses.")


def interrupters(context: HeroContext, attacker: Character) -> list[OfferInterrupt]:
    """Returns prompts for foes with a held Phase.

    Unseen foes get none, as a wait would reveal them.
    """
    return [
        OfferInterrupt(other.id, attacker.id)
        for other in context.tokens.values()
        if other.has("holding")
        and other.is_foe_of(attacker)
        and not other.hidden
        and context.knowledge.sees(other.id)
    ]


def offer_interrupt(context: HeroContext, task: OfferInterrupt) -> bool:
    holder = context.tokens[task.by]
    has_time = has_held_time(holder, context.fight.options)
    is_minion = context.tokens[task.attacker].has("minion")
    has_declined = is_minion and context.fight.is_now(holder.now.interrupt_declined_at)
    return context.prompts and has_time and holder.standing_order == "ask" and not has_declined


def interrupt(context: HeroContext, command: Interrupt) -> None:
    holder = context.tokens[command.by]
    if not (prompt := take_prompt(context, OfferInterrupt, command.by)):
        raise Refusal("There is no attack for ", holder.named, " to interrupt.")
    pair = [each for each in context.tokens.values() if each.id in (holder.id, prompt.attacker)]
    checks = {c.id: TargetNumber(c.stats.rolls["dex"]).roll(context.dice, "order") for c in pair}
    why = [log.skill(each, "DEX roll", checks[each.id]) for each in pair]
    wins = checks[holder.id].beats(checks[prompt.attacker])
    context.result["first"] = wins
    outcome = " interrupts, and goes first." if wins else " is too slow to interrupt."
    context.log(holder.named, outcome, why=why)
    if wins:
        context.push_tasks(HeldActionWindow(holder.id, "attack"))


def hurry(context: HeroContext, character: Character, maneuver: Maneuver) -> None:
    """Declares Hurry or Hipshot, ahead of the Phase that it applies to."""
    clock = context.fight.clock
    require_awake(context, character)
    if not clock or clock.acting == character.id:
        raise Refusal(f"{maneuver.title} is declared in combat, before one's Phase comes.")
    if character.now.haste:
        raise Refusal(character.named, " is already in a hurry.")
    added = parse(maneuver.dice or "1 point")
    faces = context.dice.roll("order", added.dice) if added.dice else ()
    character = context.put(character.with_now(haste=Haste(maneuver, sum(faces) + added.plus)))
    why = log.private_reason(character, f"DEX {order_dex(character)}, for the order only", faces)
    declares = Secret((character.named,), f" declares a {maneuver.title}.", " hurries.")
    context.log(character.named, declares, why=[why])
    if character.id in clock.queue:
        set_clock(context, _moved_up(context, clock, character))


def _moved_up(context: HeroContext, clock: Clock, hurrier: Character) -> Clock:
    """Moves a character ahead of everybody slower, even an actor who has done nothing yet."""

    def is_slower(key: str) -> bool:
        return key in context.tokens and order_dex(context.tokens[key]) < order_dex(hurrier)

    others, acting = [key for key in clock.queue if key != hurrier.id], clock.acting
    if (
        acting
        and is_slower(acting)
        and not context.fight.is_now(context.tokens[acting].now.acted_at)
    ):
        return replace(clock, acting=None, queue=(hurrier.id, acting, *others))
    index = next(n for n, key in enumerate(clock.queue) if key == hurrier.id or is_slower(key))
    return replace(clock, queue=(*others[:index], hurrier.id, *others[index:]))
