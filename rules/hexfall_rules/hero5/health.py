"""STUN, BODY and END: losing them, getting them back, and what that does to a character."""

from hexfall_rules.hero5 import telling
from hexfall_rules.hero5.damage import Damage
from hexfall_rules.hero5.rounding import as_cost
from hexfall_rules.hero5.state import UNTIL_NEXT_PHASE, Character, HeroScene
from hexfall_rules.play.events import Reason


def injure(scene: HeroScene, character_id: str, taken: Damage) -> None:
    """Applies one roll's damage, after defenses."""
    if not any(taken):
        return
    before = hurt = scene.tokens[character_id]
    if any(hurt.now.recovery):
        stun, end = hurt.now.recovery
        hurt = hurt.with_now(
            stun=hurt.now.stun - stun, end=max(0, hurt.now.end - end), recovery=(0, 0)
        )
        scene.tell(hurt.named, " is hurt in the same Segment, and loses the Recovery.")
    hurt = hurt.with_now(
        stun=hurt.now.stun - taken.stun, body=hurt.now.body - taken.body, hurt_at=scene.fight.moment
    )
    if taken.stun > hurt.sheet.con and before.conscious:
        hurt = hurt.given("stunned")
        telling.stunned(scene, hurt, taken)
    change(scene, hurt)


def change(scene: HeroScene, after: Character) -> None:
    """Puts in new values, with the knockout, waking or death that follows from them."""
    before = scene.tokens[after.id]
    if not after.conscious:
        after = after.given("prone").without(*UNTIL_NEXT_PHASE)
    if after.knocked_out and not before.knocked_out:
        after = after.with_now(out_at=scene.fight.moment)
    scene.put(after)
    telling.new_conditions(scene, before, after)


def take_recovery(scene: HeroScene, character_id: str) -> tuple[int, int]:
    """Gives REC in STUN and END, and says how much of each that came to."""
    character = scene.tokens[character_id]
    sheet, now = character.sheet, character.now
    stun = max(now.stun, min(sheet.stun, now.stun + sheet.rec))
    end = max(now.end, min(sheet.end, now.end + sheet.rec))
    if character.knocked_out and stun > 0:
        end = min(sheet.end, stun)
    if (stun, end) != (now.stun, now.end):
        change(scene, character.with_now(stun=stun, end=end))
    return stun - now.stun, end - now.end


def end_cost(active_points: int) -> int:
    """
    >>> [end_cost(points) for points in (0, 2, 15, 25, 26, 60)]
    [0, 1, 1, 2, 3, 6]
    """
    return max(1, as_cost(active_points, 10)) if active_points else 0


def spend_end(scene: HeroScene, character_id: str, cost: int) -> None:
    """Short of END the action still happens, and costs STUN."""
    if not cost:
        return
    character = scene.tokens[character_id]
    missing = cost - character.now.end
    scene.put(character.with_now(end=max(0, -missing)))
    if missing > 0:
        faces = scene.dice.roll("exhaustion", -(-missing // 2))
        name = character.named
        why = Reason(
            (f"{missing} END short: 1d6 STUN for each 2, {sum(faces)} in all",), faces, (name,)
        )
        scene.tell(name, " strains past exhaustion.", tone="condition", why=[why])
        injure(scene, character_id, Damage(sum(faces), 0))
