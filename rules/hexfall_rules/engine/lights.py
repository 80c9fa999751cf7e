"""Sets a map's light, and switches the light that a token carries."""

from collections.abc import Iterator

from hexfall_rules.board.lights import Daylight
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import SetLight, SwitchLight
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.views import ActionOption, Term

MESSAGES: dict[Daylight, str] = {
    "day": "It is daylight.",
    "dim": "The light is dim.",
    "dark": "It is dark. Normal sight needs a light.",
}
UNLIT = "unlit in the dark"


def set_light(context: AnyContext, command: SetLight) -> None:
    if command.light != context.board.light:
        context.update(board=context.board.with_decor(light=command.light))
        context.log(MESSAGES[command.light], tone="gm")


def switch_light(context: AnyContext, command: SwitchLight) -> None:
    """Switches a carried light, which takes no time."""
    token = context.tokens[command.by]
    if not token.light:
        raise Refusal(token.named, " carries no light.")
    if token.light_on == command.on:
        raise Refusal(token.named, f"'s light is already {'on' if command.on else 'off'}.")
    if not context.knowledge.is_gm:
        if token.helpless:
            raise Refusal(token.named, " is in no state to do that.")
        if not context.fight.has_the_turn(token):
            raise Refusal(token.named, " can switch a light only in their own turn.")
    context.put(token, light_on=command.on)
    context.log(token.named, f" switches a light {'on' if command.on else 'off'}.")


def switch_button(context: AnyContext, token: Token) -> Iterator[ActionOption]:
    if token.light:
        command = SwitchLight(token.id, not token.light_on)
        yield ActionOption(
            "Light off" if token.light_on else "Light on",
            {"do": "switch_light", "by": token.id, "on": command.on},
            "no time",
            why_not=context.refusal_reason(switch_light, command),
            key="carried light",
        )


def unseen_terms(context: AnyContext, viewer: Token, target: object) -> Iterator[Term]:
    """Yields the aim card's row that says why an attacker does not perceive their target."""
    if isinstance(target, Token) and (cause := context.fight.why_unseen(viewer, target)):
        yield Term("Unseen", cause)
