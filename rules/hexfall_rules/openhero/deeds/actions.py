"""The small deeds: turning, standing, powers, searching, and rousing the fallen."""

from hexfall_rules.board.cover import figure_of, look
from hexfall_rules.openhero import awareness, health, ticks
from hexfall_rules.openhero import commands as do
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.openhero.state import Character
from hexfall_rules.play.events import Refusal, Secret
from hexfall_rules.play.reading import word

_HABITS = {"ask": "will be asked whether to", "always": "will always", "never": "will never"}


def face(scene: OpenScene, command: do.Face) -> None:
    character = scene.tokens[command.by]
    ticks.require_conscious(scene, character)
    if character.has("pinned"):
        scene.forbid(character.named, " is PINNED, and cannot turn.")
    if command.facing == character.facing:
        return
    if not scene.fight.clock or scene.fight.is_acting(character.id):
        scene.put(character, facing=command.facing)
        scene.may_take_back = True
        return
    if not character.alert:
        scene.forbid(character.named, " is aware of no threat, so cannot turn outside a TICK.")
    turn_at_a_cost(scene, character, command.facing)


def turn_at_a_cost(scene: OpenScene, character: Character, facing: int) -> None:
    cost, sums = health.cost(scene.fight, character, scene.fight.options.turning_pr)
    scene.put(character, facing=facing)
    scene.tell(character.named, " turns to face the threat.", why=[character.private(sums)])
    health.pay(scene, character.id, cost)


def pass_tick(scene: OpenScene, command: do.Pass) -> None:
    character = scene.tokens[command.by]
    if not scene.fight.clock:
        raise Refusal("Outside combat there is no TICK to pass.")
    if not scene.fight.is_acting(character.id):
        raise Refusal("It is not ", character.named, "'s TICK.")
    scene.tell(character.named, " ends the TICK." if character.now.busy else " passes.")
    ticks.end_with_action(scene, character.id)


def stand(scene: OpenScene, command: do.Stand) -> None:
    character = scene.tokens[command.by]
    ticks.require_limbs(scene, character)
    if not character.prone:
        raise Refusal(character.named, " is not prone.")
    scene.put(ticks.made_busy(scene, character.without("prone")))
    scene.tell(character.named, " gets up.")


def lie_down(scene: OpenScene, command: do.LieDown) -> None:
    character = scene.tokens[command.by]
    ticks.require_limbs(scene, character)
    if character.prone or character.altitude:
        raise Refusal(character.named, " is not standing on the ground.")
    scene.put(ticks.made_busy(scene, character.given("prone")))
    scene.tell(character.named, " drops prone.")


def pick_up(scene: OpenScene, command: do.PickUp) -> None:
    character = scene.tokens[command.by]
    ticks.require_limbs(scene, character)
    if not character.has("disarmed"):
        raise Refusal(character.named, " has dropped nothing.")
    scene.put(ticks.made_busy(scene, character.without("disarmed")))
    scene.tell(character.named, " picks up what they dropped.")


def use_power(scene: OpenScene, command: do.UsePower) -> None:
    character = scene.tokens[command.by]
    powers = {word(power.id): power for power in character.sheet.powers}
    if not (power := powers.get(word(command.power))):
        raise Refusal(character.named, f' has no power "{command.power}".')
    if power.mental:
        ticks.require_tick(scene, character)
    else:
        ticks.require_limbs(scene, character)
    name, hides = character.named, power.kind == "invisibility"
    if not command.on:
        if not (hides and character.has("invisible")):
            raise Refusal(f"{power.title} is not on.")
        scene.put(character.without("invisible", "located"))
        scene.tell(name, " reappears.", tone="condition")
        return
    if hides and character.has("invisible") and not character.has("located"):
        raise Refusal(name, " is already invisible.")
    cost, sums = health.cost(scene.fight, character, power.pr, is_attack_or_power=True)
    if hides:
        character = character.given("invisible").without("located")
    scene.put(ticks.made_busy(scene, character.with_now(melee=None)))
    deed = " vanishes." if hides else Secret((name,), f" uses {power.title}.", " uses a power.")
    why = [character.private(text) for text in (power.text, sums) if text]
    scene.tell(name, deed, tone="condition", why=why)
    health.pay(scene, character.id, cost)


def detect(scene: OpenScene, command: do.Detect) -> None:
    """One roll locates every invisible foe who is not wholly behind cover."""
    seeker, board = scene.tokens[command.by], scene.board
    ticks.require_tick(scene, seeker)
    sheet = seeker.sheet
    skill = 0 if sheet.detect is None else sheet.detect - sheet.intelligence
    succeeds, roll = health.save(scene, seeker, "int", skill)
    cost, sums = health.cost(scene.fight, seeker, 0)
    scene.result["succeeds"] = succeeds
    outcome = f" tries Detect Hidden, and {'succeeds' if succeeds else 'fails'}."
    scene.tell(seeker.named, outcome, why=[roll, seeker.private(sums)])
    for other in scene.tokens.values() if succeeds else ():
        is_sought = other.has("invisible") and other.side != seeker.side
        if is_sought and look(board, seeker.figure, figure_of(board, other.figure)).cover < 100:
            awareness.locate(scene, other.id, "by Detect Hidden")
    health.pay(scene, seeker.id, cost)
    ticks.end_with_action(scene, seeker.id)


def rouse(scene: OpenScene, command: do.Rouse) -> None:
    helper, fallen = scene.tokens[command.by], scene.token(command.target)
    ticks.require_limbs(scene, helper)
    if not (fallen.has("unconscious") or fallen.verdict == "incapacitated"):
        raise Refusal("Only the UNCONSCIOUS and the INCAPACITATED can be roused.")
    if not awareness.within_reach(scene, helper, fallen):
        scene.forbid(helper.named, " must be next to ", fallen.named, " to rouse them.")
    wakes, roll = health.save(scene, fallen, "end")
    cost, sums = health.cost(scene.fight, helper, 0)
    scene.result["succeeds"] = wakes
    deed = " rouses " if wakes else " fails to rouse "
    scene.tell(helper.named, deed, fallen.named, ".", why=[roll, helper.private(sums)])
    if wakes and fallen.now.hp:
        health.change(scene, fallen.without("unconscious"))
    elif wakes:
        health.change(scene, fallen.given("poisoned").with_now(hp=1))
        scene.tell(fallen.named, " is left at 1 HP, and POISONED.", tone="condition")
    health.pay(scene, helper.id, cost)
    ticks.end_with_action(scene, helper.id)


def give_orders(scene: OpenScene, command: do.Orders) -> None:
    """Standing answers to the two prompts, so that a crowd of foes does not hold up the table."""
    character = scene.tokens[command.by]
    turns = command.turns or character.now.turns
    rolls_with = command.rolls_with or character.now.rolls_with
    scene.put(character.with_now(turns=turns, rolls_with=rolls_with))
    orders = f" {_HABITS[turns]} turn, and {_HABITS[rolls_with]} roll with it."
    scene.tell(character.named, Secret((character.named,), orders, " has new orders."))
