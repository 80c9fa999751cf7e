"""The slots of a Multipower or a pool share its reserve."""

from hexfall_rules.hero5 import telling
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.state import Character


def require_room(scene: HeroScene, character: Character, slot: str) -> None:
    """In use are the powers that are on, and the ways that the character has moved this Phase."""
    in_use = {slot, *character.now.on}
    if scene.fight.clock:
        in_use.update(character.now.spent.moved)
    if character.flying:
        in_use.add("flight")
    for framework in character.sheet.frameworks:
        if slot not in framework.slots or framework.reserve is None:
            continue
        wanted = sum(points for key, points in framework.slots.items() if key in in_use)
        if wanted > framework.reserve:
            has = f"'s {framework.title} has a reserve of {framework.reserve} points"
            telling.forbid(scene, character, f"{has}, and with what is in use that takes {wanted}.")
