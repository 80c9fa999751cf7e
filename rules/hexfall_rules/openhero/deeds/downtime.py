"""Rest, and the hours that the DYING have left."""

from hexfall_rules.openhero import clock, health, ticks
from hexfall_rules.openhero.commands import PassTime, Rest
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.openhero.state import Character
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Refusal, Secret

HOUR, DAY = 60, 24 * 60
SPANS = {1: "1 minute", 10: "10 minutes", HOUR: "1 hour", 8 * HOUR: "8 hours", DAY: "1 day"}


def rest(scene: OpenScene, command: Rest) -> None:
    """A minute, outside combat. In it, a whole Turn, which is a quarter of one."""
    character = scene.tokens[command.by]
    ticks.require_tick(scene, character)
    if not scene.fight.clock:
        after = health.rested(character, 1, scene.fight.options.rest_pr)
        gain = Secret((character.named,), f": {after.now.pr - character.now.pr:+} PR")
        scene.tell(character.named, " rests for a minute", gain, ".")
        health.change(scene, after)
        return
    if character.now.ticks_had or character.now.busy:
        scene.forbid("Resting takes a whole Turn, and ", character.named, " has used some of it.")
    scene.tell(character.named, " rests for the Turn.")
    scene.put(clock.after_a_turns_rest(scene, character).with_now(ticks=(), melee=None))


def pass_time(scene: OpenScene, command: PassTime) -> None:
    require_nothing_waiting(scene)
    if scene.fight.clock:
        raise Refusal("End combat before letting time pass.")
    minutes = command.minutes
    scene.tell(f"Time passes: {SPANS.get(minutes, f'{minutes} minutes')}.", tone="clock")
    for before in scene.tokens.values():
        if before.verdict == "dying":
            health.change(scene, _lingering(scene, before, command))
            continue
        after = health.rested(before, minutes, scene.fight.options.rest_pr)
        if gained := after.now.pr - before.now.pr:
            name = before.named
            scene.tell(Secret((name,), f"{before.name} rests: {gained:+} PR."))
        if after != before or after.has("unconscious"):
            health.change(scene, after.without("unconscious"))


def _lingering(scene: OpenScene, character: Character, command: PassTime) -> Character:
    now = character.now
    if command.care:
        if now.minutes_of_care + command.minutes >= DAY:
            return character.with_now(pr=scene.fight.options.care_pr)
        return character.with_now(minutes_of_care=now.minutes_of_care + command.minutes)
    left, why = now.minutes_to_live, []
    if left is None:
        faces = scene.dice.roll("dying", 4, 4)
        left = HOUR * sum(faces)
        why.append(character.private(f"4d4: {sum(faces)} hours to live", faces))
    left = max(0, left - command.minutes)
    why.append(character.private(f"{left // HOUR} h {left % HOUR} min left"))
    scene.tell(character.named, " lies DYING, without care.", why=why)
    return character.with_now(minutes_to_live=left) if left else character.given("dead")
