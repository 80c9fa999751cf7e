"""The log's account of an attack, and the arithmetic behind each line."""

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero5.attacks.aim import Shot, end_for
from hexfall_rules.hero5.attacks.obstacles import Worn
from hexfall_rules.hero5.damage import Damage, Rolled
from hexfall_rules.hero5.defense import Defense
from hexfall_rules.hero5.endurance import push_cost
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.options import Options
from hexfall_rules.hero5.rolls import Check
from hexfall_rules.hero5.state import Character
from hexfall_rules.hero5.telling import dice, lost, private
from hexfall_rules.play import guesses
from hexfall_rules.play.events import GM_ONLY, Part, Reason, Secret, Struck
from hexfall_rules.play.targets import named


def price(shot: Shot, attacker: Character, options: Options) -> str:
    """The attacker is as they are in the Phase that pays."""
    each, pushed = end_for(shot, attacker, options), push_cost(shot.attack.push, options)
    if shot.maneuver.effect == "series":
        return f"{each} END each" + (f", and {pushed} for the push" if pushed else "")
    return f"{each + pushed} END" + (" in all" if shot.maneuver.effect == "blaze" else "")


def unopposed(scene: HeroScene, shot: Shot) -> None:
    attacker = shot.attacker.named
    title = Secret((attacker,), shot.title, "an attack")
    scene.tell(attacker, " uses ", title, " on ", shot.line.named, ".")


def to_hit(scene: HeroScene, shot: Shot, check: Check) -> None:
    attacker = shot.attacker.named
    target = (shot.sole_victim.named,) if shot.sole_victim else ()
    own, theirs = ("ECV", "ECV") if shot.power.kind == "ego" else ("OCV", "DCV")
    scene.result.update(needs=Secret((attacker, *target), check.needs.number), roll=check.total)
    # Blazing Away is not rolled against the DCV, so there this sum would give the DCV away.
    reached, is_against_dcv = shot.dcv.value + check.margin, shot.maneuver.effect != "blaze"
    if is_against_dcv:
        scene.result["hits_dcv"] = Secret((attacker,), reached)
    cost = price(shot, scene.tokens[shot.attacker.id], scene.fight.options)
    always = f": always a {'hit' if check.succeeds else 'miss'}" if check.total in (3, 18) else ""
    why = [
        private(shot.attacker, f"{own} {shot.ocv.value}: {shot.ocv}"),
        Reason((f"{theirs} {shot.dcv.value}: {shot.dcv}",), about=target),
        Reason((f"Needs {check.needs}",), about=(attacker, *target)),
        Reason((f"Rolls {check.total}{always}",), check.faces),
        private(shot.attacker, f"Costs {cost}"),
    ]
    is_told = is_against_dcv and reached >= 0
    enough = "enough for" if check.succeeds else "good only against"
    scene.tell(
        attacker,
        " hits " if check.succeeds else " misses ",
        "the hex" if shot.power.area else shot.line.named,
        Secret((attacker,), f" with {shot.title}"),
        f" at {shot.attack.modifier:+}" if shot.attack.modifier else "",
        f": rolls {check.total}",
        Secret((attacker,), f", {enough} {theirs} {reached}" if is_told else ""),
        ".",
        tone="hit" if check.succeeds else "miss",
        why=why,
    )


def guess_missed(scene: HeroScene, shot: Shot, check: Check, found: Shot | None) -> None:
    """Only the GM is told whether anybody was in the hex."""
    attacker, dcv = shot.attacker.named, (found or shot).dcv.value
    scene.result.update(roll=check.total, hits_dcv=Secret((attacker,), dcv + check.margin))
    if found:
        scene.result["needs"] = Secret(GM_ONLY, check.needs.number)
    cost = price(shot, scene.tokens[shot.attacker.id], scene.fight.options)
    why = [
        private(shot.attacker, f"OCV {shot.ocv.value}: {shot.ocv}"),
        guesses.truth(found.victim if found else None, f"{check.needs} against DCV {dcv}"),
        Reason((f"Rolls {check.total}",), check.faces),
        private(shot.attacker, f"Costs {cost}"),
    ]
    scene.tell(
        attacker,
        " attacks a hex",
        Secret((attacker,), f" with {shot.title}"),
        f" at {shot.attack.modifier:+}" if shot.attack.modifier else "",
        f", and hits nobody: rolls {check.total}.",
        tone="miss",
        why=why,
    )


def struck(
    scene: HeroScene,
    shot: Shot,
    caption: tuple[Part, ...],
    hit: bool = True,
    victim: Character | None = None,
) -> None:
    victim = victim or shot.victim
    start = None if shot.power.area else shot.attacker.at.centre
    end = victim.at.centre if victim else shot.line.point
    scene.events.append(
        Struck(shot.attacker.named, start, victim.named if victim else None, end, hit, caption)
    )


def burst(scene: HeroScene, shot: Shot, centre: Hex, hexes: tuple[Hex, ...]) -> None:
    by = shot.attacker
    scene.events.append(Struck(by.named, by.at.centre, None, centre.centre, True, (), hexes))


def evaded(scene: HeroScene, shot: Shot, caption: str) -> None:
    struck(scene, shot, (caption,), hit=False)
    scene.tell(shot.attacker.named, "'s attack comes to nothing.", tone="miss")


def _dice(shot: Shot, rolled: Rolled) -> list[Reason]:
    added = [private(shot.attacker, shot.blow.sums)] if shot.blow.sums else []
    return [*added, *dice(rolled)]


def wounded(
    scene: HeroScene,
    shot: Shot,
    target: Character,
    rolled: Rolled,
    passing: Damage,
    penetration: int,
    defense: Defense,
) -> None:
    name, taken = target.named, defense.against(passing, penetration)
    why = _dice(shot, rolled)
    if passing != rolled.damage:
        why.append(Reason((f"What arrives: {passing}",)))
    why += (private(target, line) for line in defense.explained(passing, penetration))
    struck(scene, shot, (lost(name, taken, f"{passing.stun} STUN rolled"),), victim=target)
    outcome = Secret((name,), f" takes {taken}.", f" is hit for {passing}, before defenses.")
    scene.tell(name, outcome, tone="hit", why=why)


def affected(
    scene: HeroScene, shot: Shot, target: Character, rolled: Rolled, outcome: Part, sums: str = ""
) -> None:
    struck(scene, shot, (shot.power.kind.capitalize(),), victim=target)
    why = _dice(shot, rolled)
    if sums:
        why.append(private(target, sums))
    scene.tell(target.named, outcome, tone="condition", why=why)


def barrier_broken(scene: HeroScene, barrier: Crossing) -> None:
    scene.tell(
        named(scene.board, barrier.wall),
        f" shatters, taking {barrier.toughness} off the attack.",
        tone="impact",
    )


def barrier_held(scene: HeroScene, shot: Shot, rolled: Rolled, barrier: Crossing) -> None:
    struck(scene, shot, ("Stopped",), hit=False)
    why = [*_dice(shot, rolled), Reason((f"It takes more than {barrier.toughness} BODY to pass",))]
    scene.tell(named(scene.board, barrier.wall), " stops the attack.", why=why)


def battered(scene: HeroScene, shot: Shot, rolled: Rolled, worn: Worn) -> None:
    struck(scene, shot, (f"−{worn.lost} BODY" if worn.lost else "No damage",))
    fate = "is unharmed"
    if worn.lost:
        fate = "breaks" if worn.broke else "cracks"
    scene.tell(shot.line.named, f" {fate}.", tone="impact", why=[*_dice(shot, rolled), worn.reason])


def knockback(
    scene: HeroScene, target: Character, sums: str, faces: tuple[int, ...], hexes: int | None
) -> None:
    # With the dice in view, the inches would give the resistance away.
    why = [private(target, sums, faces)]
    if hexes is None:
        scene.tell(target.named, " is not knocked back.", why=why)
    else:
        outcome = f' is knocked back {hexes}".' if hexes else " is knocked down."
        scene.tell(target.named, outcome, tone="impact", why=why)
