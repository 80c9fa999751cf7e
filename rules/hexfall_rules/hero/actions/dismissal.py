"""The commands that end Multiform, Duplication and Summon."""

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.actions import powers, selves
from hexfall_rules.hero.clock.phase import act
from hexfall_rules.hero.commands import Dismiss, Revert
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.self_power import CallingPower


def revert(context: HeroContext, command: Revert) -> None:
    selves.leave_form(context, act(context, command.by, 1, "Changing form"), powers.turn_off)


def dismiss(context: HeroContext, command: Dismiss) -> None:
    """Sends away all who were summoned, or takes back the duplicates in the next hexes."""
    character = context.tokens[command.by]
    power = character.sheet.power(command.power)
    called = selves.called_by(context, character, command.power)
    if not isinstance(power, CallingPower) or not called:
        raise Refusal(character.named, f' has called nobody with "{command.power}".')
    if power.shares_body:
        near = (each for each in called if each.distance_to(character, context.board) <= 1)
        called = [each for each in near if not each.dead]
        if not called:
            raise Refusal("A duplicate must be alive and in the next hex to rejoin.")
    character = act(context, command.by, 1, "That")
    for each in called:
        powers.drop_everything(context, each.id)
        verb = " rejoins " if power.shares_body else " is dismissed by "
        context.log(each.named, verb, character.named, ".")
    gone = {each.id for each in called}
    context.update(tokens={key: each for key, each in context.tokens.items() if key not in gone})
    if power.shares_body:
        selves.rejoin(context, character, called)
