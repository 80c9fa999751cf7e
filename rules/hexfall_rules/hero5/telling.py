"""The log's sentences, and the arithmetic behind each, with every secret marked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexfall_rules.board.things import called
from hexfall_rules.hero5.damage import Damage, Defense, Rolled, stun_multiplier
from hexfall_rules.hero5.state import DODGE_BONUS, HALF_DCV, Character, HeroScene
from hexfall_rules.play.events import Name, Part, Reason, Secret, Struck

if TYPE_CHECKING:
    from hexfall_rules.board.board import Crossing
    from hexfall_rules.board.flight import Collision
    from hexfall_rules.hero5.aim import Shot
    from hexfall_rules.hero5.obstacles import Worn
    from hexfall_rules.hero5.rolls import Check


def moved(
    scene: HeroScene, character: Character, mode: str, inches: int, end: int, blocked: bool
) -> None:
    name = character.named
    verb = "flies" if mode == "flight" else "moves"
    ending = ", until something unseen is in the way." if blocked else "."
    scene.tell(
        name, f' {verb} {inches}"', Secret((name,), f" for {end} END" if end else ""), ending
    )


def dcv_terms(target: Character) -> str:
    if not target.conscious:
        return "out cold"
    terms = [f"DEX {target.sheet.dex}"]
    terms += [f"+{DODGE_BONUS} Dodge"] * target.has("dodging")
    if halving := [state for state in HALF_DCV if target.has(state)]:
        terms.append(f"halved: {', '.join(halving)}")
    return ", ".join(terms)


def to_hit(scene: HeroScene, shot: Shot, check: Check) -> None:
    attacker, victim = shot.attacker.named, shot.victim
    target = (victim.named,) if victim else ()
    terms = "".join(f", {value:+} {label}" for label, value in shot.modifiers)
    reached = 11 + shot.ocv - check.total
    always = {3: ": a 3 always hits", 18: ": an 18 always misses"}.get(check.total, "")
    why = [
        Reason((f"OCV {shot.ocv}: {shot.attacker.sheet.cv} from DEX{terms}",), about=(attacker,)),
        Reason((f"DCV {shot.dcv}: {dcv_terms(victim) if victim else 'as a hex'}",), about=target),
        Reason(
            (f"Needs 11 + {shot.ocv} − {shot.dcv} = {check.needs} or less",),
            about=(attacker, *target),
        ),
        Reason((f"Rolls {check.total}{always}",), check.faces),
        Reason((f"Costs {shot.blow.end} END",), about=(attacker,)),
    ]
    scene.tell(
        attacker,
        " hits " if check.succeeds else " misses ",
        shot.line.named,
        Secret((attacker,), f" with {shot.blow.title}"),
        f": rolls {check.total}",
        Secret((attacker,), f", enough for DCV {reached}" if reached >= 0 else ""),
        ".",
        tone="hit" if check.succeeds else "miss",
        why=why,
    )


def struck(scene: HeroScene, shot: Shot, caption: tuple[Part, ...], hit: bool = True) -> None:
    by, target = shot.attacker, shot.victim.named if shot.victim else None
    scene.events.append(Struck(by.named, by.at.centre, target, shot.line.point, hit, caption))


def dice(rolled: Rolled, about: tuple[Name, ...] = ()) -> list[Reason]:
    if rolled.multiplier_face is None:
        return [Reason((f"{rolled.formula}: {rolled.damage}",), rolled.faces, about)]
    times = f"STUN is BODY × {stun_multiplier(rolled.multiplier_face)} = {rolled.damage.stun}"
    return [
        Reason((f"{rolled.formula} killing: {rolled.damage.body} BODY",), rolled.faces, about),
        Reason((times,), (rolled.multiplier_face,), about),
    ]


def _defended(target: Character, damage: Damage, defense: Defense) -> list[Reason]:
    taken = defense.against(damage)
    sums = (
        f"{defense.name}: {damage.stun}{' × 2' * defense.doubles_stun} − {defense.stun} STUN, "
        f"{damage.body} − {defense.body} BODY"
    )
    notes = ["Already knocked out: double STUN"] * defense.doubles_stun + [sums]
    if taken.stun > max(0, damage.stun * (1 + defense.doubles_stun) - defense.stun):
        notes.append("STUN taken is never less than BODY taken")
    return [Reason((note,), about=(target.named,)) for note in notes]


def lost(who: Name, taken: Damage, otherwise: str) -> Secret:
    """The number that floats over a token."""
    losses = [f"−{n} {stat}" for n, stat in zip(taken, ("STUN", "BODY"), strict=True) if n]
    return Secret((who,), " ".join(losses) or "No damage", otherwise)


def wounded(
    scene: HeroScene,
    shot: Shot,
    target: Character,
    rolled: Rolled,
    passing: Damage,
    defense: Defense,
) -> None:
    name, taken = target.named, defense.against(passing)
    why = dice(rolled)
    if passing != rolled.damage:
        why.append(Reason((f"Past the barrier: {passing}",)))
    struck(scene, shot, (lost(name, taken, f"{passing.stun} STUN rolled"),))
    outcome = Secret((name,), f" takes {taken}.", f" is hit for {passing}, before defenses.")
    scene.tell(name, outcome, tone="hit", why=[*why, *_defended(target, passing, defense)])


def barrier_broken(scene: HeroScene, barrier: Crossing) -> None:
    name = called(barrier.wall)
    scene.tell(f"The {name} shatters, taking {barrier.toughness} off the attack.", tone="impact")


def barrier_held(scene: HeroScene, shot: Shot, rolled: Rolled, barrier: Crossing) -> None:
    struck(scene, shot, ("Stopped",), hit=False)
    why = [*dice(rolled), Reason((f"It takes more than {barrier.toughness} BODY to pass",))]
    scene.tell(f"The {called(barrier.wall)} stops the attack.", why=why)


def wear(worn: Worn) -> Reason:
    fate = "breaks" if worn.broke else f"has {worn.left} left"
    return Reason((f"The {worn.name} (DEF {worn.defense}) loses {worn.lost} BODY, and {fate}",))


def battered(scene: HeroScene, shot: Shot, rolled: Rolled, worn: Worn) -> None:
    struck(scene, shot, (f"−{worn.lost} BODY" if worn.lost else "No damage",))
    fate = "breaks" if worn.broke else "cracks" if worn.lost else "is unharmed"
    scene.tell(f"The {worn.name} {fate}.", tone="impact", why=[*dice(rolled), wear(worn)])


def knockback_rolled(
    scene: HeroScene,
    shot: Shot,
    target: Character,
    body: int,
    faces: tuple[int, ...],
    resistance: int,
    hexes: int | None,
) -> None:
    name = target.named
    doubled = " × 2" * shot.blow.double_knockback
    resisted = f" − {resistance} resistance" if resistance else ""
    # With the dice in view, the inches would give the resistance away.
    why = [
        Reason(
            (f"{body} BODY{doubled} − {sum(faces)} on {len(faces)}d6{resisted}",), faces, (name,)
        ),
    ]
    if hexes is None:
        scene.tell(name, " is not knocked back.", why=why)
    else:
        outcome = f' is knocked back {hexes}".' if hexes else " is knocked down."
        scene.tell(name, outcome, tone="impact", why=why)


def strength(hit: Collision, about: tuple[Name, ...]) -> Reason:
    if hit.toughness is None:
        return Reason((f"It cannot give way: the whole impact of {hit.strength}",))
    made_of = "PD + BODY" if hit.kind == "character" else "DEF + BODY"
    limit = (
        f"its {made_of}"
        if hit.strength == hit.toughness
        else f"the impact, against {made_of} {hit.toughness}"
    )
    return Reason((f"Strength {hit.strength}: {limit}",), about=about)


def impact(
    scene: HeroScene,
    character: Character,
    deed: tuple[Part, ...],
    rolled: Rolled,
    defense: Defense,
    why: tuple[Reason, ...],
    given_away: tuple[Name, ...],
) -> None:
    name = character.named
    scene.tell(
        name,
        *deed,
        Secret(given_away, f" for {rolled.formula}{' killing' * (rolled.kind == 'killing')}"),
        Secret((name,), f", and takes {defense.against(rolled.damage)}"),
        ".",
        tone="impact",
        why=[*why, *dice(rolled, given_away), *_defended(character, rolled.damage, defense)],
    )


def skill(character: Character, title: str, check: Check) -> Reason:
    text = f"{title}: needs {check.needs} or less, rolls {check.total}"
    return Reason((text,), check.faces, (character.named,))


def stunned(scene: HeroScene, character: Character, taken: Damage) -> None:
    if not character.conscious:
        return
    name = character.named
    why = Reason((f"{taken.stun} STUN is more than CON {character.sheet.con}",), about=(name,))
    scene.tell(name, " is Stunned.", tone="condition", why=[why])


def new_conditions(scene: HeroScene, before: Character, after: Character) -> None:
    name, now = after.named, after.now
    news = (
        (after.knocked_out > before.knocked_out, " is knocked out.", f"{now.stun} STUN"),
        (after.conscious > before.conscious, " comes round.", f"{now.stun} STUN, {now.end} END"),
        (after.dying > before.dying, " is dying.", f"{now.body} BODY"),
        (after.dead > before.dead, " is dead.", f"{now.body} BODY"),
    )
    for happened, text, values in news:
        if happened:
            scene.tell(name, text, tone="condition", why=[Reason((f"At {values}",), about=(name,))])


def recovered(scene: HeroScene, character: Character, deed: str, gained: tuple[int, int]) -> None:
    name = character.named
    scene.tell(name, deed, Secret((name,), f" {gained[0]:+} STUN, {gained[1]:+} END."))


def contest(scene: HeroScene, segment: int, rolls: list[tuple[Character, tuple[int, ...]]]) -> None:
    """Who ties with whom gives DEX away, so it is told only to a seat that knows them all."""
    if rolls:
        about = tuple(character.named for character, _ in rolls)
        why = [Reason((c.named, f", DEX {c.sheet.dex}: {sum(faces)}"), faces) for c, faces in rolls]
        scene.tell(
            Secret(about, f"Segment {segment}: equal DEX, so the lower roll goes first."), why=why
        )


def free_roll(scene: HeroScene, rolled: Rolled, as_damage: bool) -> None:
    kind = " killing" if rolled.kind == "killing" else ""
    total = rolled.damage if as_damage else rolled.damage.stun
    why = dice(rolled) if as_damage else [Reason((str(rolled.formula),), rolled.faces)]
    scene.tell(f"rolls {rolled.formula}{kind}: {total}", tone="chat", why=why)
