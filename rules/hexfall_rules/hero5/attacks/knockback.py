"""How far a blow knocks its target back."""

from typing import NamedTuple

from hexfall_rules.hero5.attacks import told
from hexfall_rules.hero5.attacks.aim import Shot
from hexfall_rules.hero5.fight import HeroScene, Hurl
from hexfall_rules.hero5.options import Options
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.fight import Toward

USUAL_DICE = 2


class Knock(NamedTuple):
    shot: Shot
    target: Character
    """As they were before the blow."""
    body: int
    toward: Toward | None
    rolled_with: bool = False

    @property
    def dice(self) -> int:
        target = self.target
        more = (self.shot.power.kind == "killing") + self.shot.maneuver.martial
        more += target.has("underwater") or target.has("clinging")
        return max(0, USUAL_DICE + more - (target.altitude > 0) - self.rolled_with)

    @property
    def resistance(self) -> int:
        braced = self.target.sheet.strength // 5 if self.target.has("bracing") else 0
        return self.target.sheet.kb_resistance + braced


def inches(body: int, doubled: bool, less: int, options: Options) -> int | None:
    """`K`, or None if nothing happens."""
    total = body * (1 + doubled) - less
    if total < 0 or options.knockback == "off":
        return None
    return 0 if options.knockback == "knockdown" else total


def roll_for_all(scene: HeroScene, knocks: dict[str, Knock]) -> bool:
    """Puts each flight on the agenda, and says whether anybody is knocked back."""
    options, hurls = scene.fight.options, []
    for key in scene.tokens if knocks and options.knockback != "off" else ():
        if not (knock := knocks.get(key)) or not knock.toward:
            continue
        faces, doubled = scene.dice.roll("knockback", knock.dice), knock.shot.power.double_knockback
        hexes = inches(knock.body, doubled, sum(faces) + knock.resistance, options)
        sums = f"{knock.body} BODY{' × 2' * doubled} − {sum(faces)} on {len(faces)}d6"
        told.knockback(
            scene,
            knock.target,
            sums + f" − {knock.resistance} resistance" * bool(knock.resistance),
            faces,
            hexes,
        )
        if hexes is not None:
            hurls.append(Hurl(key, hexes, knock.toward, was_out=knock.target.knocked_out))
            if scene.knowledge.sees(key):
                scene.result["knockback"] = {"hexes": hexes}
    scene.do_next(*hurls)
    return any(hurl.hexes for hurl in hurls)
