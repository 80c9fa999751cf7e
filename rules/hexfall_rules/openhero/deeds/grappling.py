"""Holding somebody, moving them about, and getting free."""

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.paths import Mover
from hexfall_rules.openhero import awareness, health, ticks
from hexfall_rules.openhero.commands import Escape, Release, Shift
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.openhero.state import Character
from hexfall_rules.play.events import Refusal, Walked

# For a hold that the GM has set, with nobody named as the holder.
USUAL_STR = 10


def seize(scene: OpenScene, holder: Character, victim: Character) -> None:
    pins = victim.has("grappled") and scene.fight.options.second_grapple_pins
    state = "pinned" if pins else "grappled"
    scene.put(victim.given("grappled", state).with_now(held_by=holder.id))
    scene.tell(victim.named, f" is {state.upper()} by ", holder.named, ".", tone="condition")


def _free(scene: OpenScene, character_id: str) -> None:
    freed = scene.tokens[character_id].without("grappled", "pinned").with_now(held_by=None)
    scene.put(freed)


def holder_of(character: Character) -> str | None:
    return character.now.held_by


def check_holds(scene: OpenScene) -> None:
    for held in [each for each in scene.tokens.values() if each.now.held_by]:
        holder = scene.tokens.get(held.now.held_by or "")
        if not (holder and holder.conscious and awareness.within_reach(scene, holder, held)):
            scene.tell(held.named, " is no longer held.", tone="condition")
            _free(scene, held.id)


def escape(scene: OpenScene, command: Escape) -> None:
    held = scene.tokens[command.by]
    ticks.require_tick(scene, held)
    if not held.has("grappled"):
        raise Refusal(held.named, " is not GRAPPLED.")
    holder = scene.tokens.get(held.now.held_by or "")
    totals, why, die = {}, [], scene.fight.options.escape_die
    for key, each in scene.tokens.items():
        if key in (held.id, held.now.held_by):
            [roll] = scene.dice.roll("save", 1, die)
            totals[key] = roll + each.sheet.strength
            text = f"{each.name}: {roll} + STR {each.sheet.strength} = {totals[key]}"
            why.append(each.private(text, (roll,)))
    if holder:
        grip = totals[holder.id]
    else:
        [roll] = scene.dice.roll("save", 1, die)
        grip = roll + USUAL_STR
        why.append(held.private(f"The hold: {roll} + STR {USUAL_STR} = {grip}", (roll,)))
    wins_ties = not scene.fight.options.holder_wins_ties
    escapes = totals[held.id] > grip or (wins_ties and totals[held.id] == grip)
    cost, sums = health.cost(scene.fight, held, 0)
    scene.result["escapes"] = escapes
    deed = " breaks free." if escapes else " struggles, but is held."
    scene.tell(held.named, deed, tone="condition", why=[*why, held.private(sums)])
    if escapes:
        _free(scene, held.id)
    health.pay(scene, held.id, cost)
    ticks.end_with_action(scene, held.id)


def release(scene: OpenScene, command: Release) -> None:
    """Letting go takes no TICK."""
    holder = scene.tokens[command.by]
    if not (held := scene.fight.held_by(holder.id)):
        raise Refusal(holder.named, " is holding nobody.")
    for each in held:
        scene.tell(holder.named, " lets go of ", each.named, ".")
        _free(scene, each.id)


def shift(scene: OpenScene, command: Shift) -> None:
    holder, held = scene.tokens[command.by], scene.token(command.target)
    ticks.require_limbs(scene, holder)
    if held.now.held_by != holder.id:
        raise Refusal(holder.named, " is not holding ", held.named, ".")
    to = scene.on_map(command.to)
    if to not in holder.figure.beside(held.size) or not _has_room(scene, holder, held, to):
        raise Refusal("Choose a free hex next to the grappler.")
    scene.put(ticks.made_busy(scene, holder))
    _put(scene, holder, held, to)
    scene.tell(holder.named, " hauls ", held.named, " round.")


def drag_along(scene: OpenScene, holder: Character, came_from: Hex) -> None:
    """Whoever is held ends beside the grappler, behind them if there is room."""
    for held in scene.fight.held_by(holder.id):
        if awareness.within_reach(scene, holder, held):
            continue
        behind = held.at if came_from == holder.at else came_from
        beside = sorted(holder.figure.beside(held.size), key=behind.steps_to)
        if to := next((cell for cell in beside if _has_room(scene, holder, held, cell)), None):
            _put(scene, holder, held, to)
            scene.tell(held.named, " is dragged along.")


def _has_room(scene: OpenScene, holder: Character, held: Character, cell: Hex) -> bool:
    flying_at = holder.figure.feet(scene.board) if holder.flying else None
    mover = Mover(scene.board, scene.fight.crowd(), held.figure, flying_at)
    return mover.step_cost(holder.figure.nearest_to(cell), cell) is not None and mover.can_stop_at(
        cell
    )


def _put(scene: OpenScene, holder: Character, held: Character, to: Hex) -> None:
    feet = holder.figure.feet(scene.board)
    altitude = max(0.0, feet - scene.board.elevation(to)) if holder.flying else 0.0
    scene.put(held, at=to, altitude=altitude, support="carrier")
    scene.events.append(Walked(held.named, (held.at, to)))
