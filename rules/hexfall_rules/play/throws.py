"""Knockback as every game has it: the launch, the GM's ruling, the preview and the fan."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from hexfall_rules.board.board import Body
from hexfall_rules.board.flight import Collision, Flight, Launch
from hexfall_rules.board.hexes import DIRECTIONS, ORIGIN, Hex, Point
from hexfall_rules.board.things import MapObject, called
from hexfall_rules.play.commands import Rule, given
from hexfall_rules.play.events import Part, Refusal
from hexfall_rules.play.fight import Throw, Token, Toward
from hexfall_rules.play.scene import AnyScene
from hexfall_rules.play.targets import named
from hexfall_rules.play.views import Fan, Hazard, Landing, Traced, TracedCollision


def line_of_blow(scene: AnyScene, attacker: Token, target: Token, aim: Toward | None) -> Toward:
    """Where a blow sends its target: straight on, or as aimed within 90° of that."""
    line = target.at.minus(attacker.at)
    if isinstance(aim, str):
        return aim
    if aim:
        if aim == target.at:
            raise Refusal("Aim the knockback at a hex other than the target's own.")
        if aim.minus(target.at).dot(line) < 0:
            scene.forbid("Knockback can be aimed at most 90° from the line of the blow.")
        return aim
    if line != ORIGIN:
        return target.at.plus(line)
    above = attacker.figure.feet(scene.board) - target.figure.feet(scene.board)
    if above:
        return "down" if above > 0 else "up"
    return target.at.plus(DIRECTIONS[attacker.facing])


def thrown(scene: AnyScene, target: str) -> Token | MapObject:
    """The token or object that the seat named."""
    thing = scene.board.objects.get(target)
    if thing and thing.broken:
        raise Refusal(f"The {called(thing)} is only rubble.")
    token: Token | MapObject = thing or scene.token(target)
    return token


def launch(scene: AnyScene, throw: Throw, extra: int = 0) -> Launch:
    board, tokens = scene.board, scene.tokens
    footprint: tuple[Hex, ...] = ()
    if thing := board.objects.get(throw.target):
        body, flying = Body(thing.id, thing.at), False
        footprint = tuple(cell.minus(thing.at) for cell in thing.also)
        board = board.with_object(thing.worn_to(0))  # so that it does not hit itself
    else:
        body, flying = tokens[throw.target].figure, tokens[throw.target].flying
        footprint = tuple(cell.minus(body.at) for cell in body.hexes if cell != body.at)
    if throw.toward == body.at:
        raise Refusal("A knockback needs a direction: choose a hex other than the target's own.")
    return Launch(
        board,
        scene.fight.crowd(),
        body,
        direction=throw.toward if isinstance(throw.toward, str) else throw.toward.minus(body.at),
        flying=flying,
        sturdiness=lambda token_id: tokens[token_id].sturdiness,
        extra=extra,
        footprint=footprint,
        skip=throw.skip,
        toughness=throw.toughness,
    )


def needs_ruling(scene: AnyScene, flight: Flight) -> bool:
    if not scene.prompts or scene.rulings == "never":
        return False
    return scene.rulings == "always" or bool(flight.collisions or flight.fall)


def ruled(scene: AnyScene, command: Rule) -> Throw | None:
    """Takes the waiting knockback off the agenda, as the GM changed it; None if cancelled."""
    if not scene.knowledge.is_gm:
        raise Refusal("Only the GM rules on knockback.")
    agenda = scene.fight.agenda
    if not agenda or not isinstance(agenda[0], Throw):
        raise Refusal("No knockback is waiting for a ruling.")
    scene.update(agenda=agenda[1:])
    if command.all:
        scene.rulings = "never"
    throw = replace(agenda[0], **given(command, "cancel", "all"))
    name = scene.tokens[throw.target].named
    if command.cancel:
        scene.tell("The GM cancels ", name, "'s knockback.", tone="gm")
        return None
    words = {
        "hexes": "distance",
        "toward": "direction",
        "skip": "obstacles",
        "toughness": "obstacles",
    }
    changed = [
        word for key, word in words.items() if getattr(throw, key) != getattr(agenda[0], key)
    ]
    if changed:
        what = " and ".join(dict.fromkeys(changed))
        scene.tell(f"The GM changes the {what} of ", name, "'s knockback.", tone="gm")
    return throw


def obstacle_name(scene: AnyScene, collision: Collision) -> Part:
    if collision.kind == "character":
        token: Token = scene.tokens[collision.id]
        return token.named
    thing = scene.thing(collision.id) if collision.kind in ("wall", "object") else None
    return named(scene.board, thing) if thing else f"the {collision.id}"


def traced(
    scene: AnyScene, flight: Flight, damage: Callable[[Collision], str], ending: str
) -> Traced:
    collisions = tuple(
        TracedCollision(
            hit.id,
            scene.knowledge.text([obstacle_name(scene, hit)]),
            hit.point,
            hit.toughness,
            hit.through,
            damage(hit),
        )
        for hit in flight.collisions
    )
    return Traced(flight.path, collisions, ending)


def fan(scene: AnyScene, start: Launch, distances: Mapping[int, float]) -> Fan:
    """Flies every possible distance. Chance that `distances` leaves out stays where it is."""
    landings: dict[Hex, float] = defaultdict(float)
    chances: dict[str, float] = defaultdict(float)
    places: dict[str, tuple[str, Point]] = {}
    landings[start.body.at] = max(0, 1 - sum(distances.values()))
    for hexes, chance in sorted(distances.items()):
        flight = start.fly(hexes)
        landings[flight.landing] += chance
        for hit in {hit.id: hit for hit in flight.collisions}.values():
            chances[hit.id] += chance
            if hit.id not in places:
                name = scene.knowledge.text([obstacle_name(scene, hit)])
                places[hit.id] = (f"into {name}", hit.point)
        if flight.fall:
            chances["fall"] += chance
            places.setdefault("fall", ("into a fall", flight.landing.centre))
    return Fan(
        tuple(Landing(at, chance) for at, chance in landings.items() if chance > 1e-12),
        tuple(Hazard(key, text, point, chances[key]) for key, (text, point) in places.items()),
    )
