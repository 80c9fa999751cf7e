"""The slots of a Multipower or a pool share its reserve."""

from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.state import Character


def require_room(scene: HeroScene, character: Character, slot: str) -> None:
    """In use are the powers that are on, and the ways that the character has moved this Phase."""
    moved = character.now.spent.moved if scene.fight.clock else ()
    in_use = {slot, *character.now.on, *moved, *(["flight"] if character.flying else [])}
    for framework in character.sheet.frameworks:
        wanted = sum(points for key, points in framework.slots.items() if key in in_use)
        if slot in framework.slots and framework.reserve is not None and wanted > framework.reserve:
            scene.forbid(
                f"{framework.title} has a reserve of {framework.reserve} points, and with what is "
                f"in use that takes {wanted}."
            )
