"""END: what things cost, running short, and pushing."""

from hexfall_rules.hero5 import health, telling
from hexfall_rules.hero5.damage import Damage
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.options import Options
from hexfall_rules.hero5.rolls import Needs
from hexfall_rules.hero5.rounding import as_cost
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import Secret

MOST_PUSH = 10
FLAT_PUSH_END = 10


def end_cost(active_points: int, options: Options, per: int = 10) -> int:
    """
    >>> [end_cost(points, Options()) for points in (0, 2, 15, 25, 26, 60)]
    [0, 1, 1, 2, 3, 6]
    """
    if options.end_rounding == "up":
        return -(-active_points // per)
    return max(1, as_cost(active_points, per)) if active_points else 0


def str_cost(character: Character, options: Options) -> int:
    """STR is paid for once a Phase."""
    if character.now.spent.str_paid:
        return 0
    return end_cost(character.sheet.strength, options, 5 if options.str_end == "per_5" else 10)


def pay_for_str(scene: HeroScene, character_id: str) -> None:
    character = scene.tokens[character_id]
    scene.put(character.with_spent(str_paid=True))
    spend(scene, character_id, str_cost(character, scene.fight.options))


def spend(scene: HeroScene, character_id: str, cost: int) -> None:
    """Short of END the action still happens, and costs STUN."""
    character = scene.tokens[character_id]
    if not cost or character.sheet.nature != "character":  # a vehicle does not tire
        return
    missing = cost - character.now.end
    scene.put(character.with_now(end=max(0, -missing)))
    if missing > 0:
        faces = scene.dice.roll("exhaustion", -(-missing // 2))
        sums = f"{missing} END short: 1d6 STUN for each 2, {sum(faces)} in all"
        why = [telling.private(character, sums, faces)]
        told = Secret((character.named,), f"{character.name} strains past exhaustion.")
        scene.tell(told, tone="condition", why=why)
        health.injure(scene, character_id, Damage(sum(faces), 0))


def push_cost(points: int, options: Options) -> int:
    return FLAT_PUSH_END if points and options.push_cost == "flat" else points


def require_push(scene: HeroScene, character: Character, points: int) -> None:
    if points > MOST_PUSH:
        scene.forbid(character.named, f" can push by at most {MOST_PUSH} Active Points.")
    if points and character.now.spent.push_failed:
        scene.forbid(character.named, " has already failed to push in this Phase.")


def try_push(scene: HeroScene, character_id: str, points: int) -> int:
    """The points that a push adds: none, if the table wants an EGO roll and it fails."""
    if not (points and scene.fight.options.push_roll):
        return points
    character = scene.tokens[character_id]
    check = Needs(character.sheet.rolls["ego"]).roll(scene.dice, "push")
    outcome = " pushes." if check.succeeds else " tries to push, and cannot."
    scene.tell(character.named, outcome, why=[telling.skill(character, "EGO roll", check)])
    if check.succeeds:
        return points
    if scene.fight.clock:
        scene.put(character.with_spent(push_failed=True))
    return 0
