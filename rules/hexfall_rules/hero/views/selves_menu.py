"""The buttons that end Multiform, Duplication and Summon."""

from collections.abc import Iterator

from hexfall_rules.engine.views import ActionOption
from hexfall_rules.hero.actions import dismissal, selves
from hexfall_rules.hero.commands import Dismiss, Revert
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.self_power import CallingPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.views.buttons import button


def buttons(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    if character.now.form:
        yield button(context, "True form", dismissal.revert, Revert(character.id), "half Phase")
    for power in character.sheet.powers:
        if isinstance(power, CallingPower) and selves.called_by(context, character, power.id):
            label = f"{'Rejoin' if power.shares_body else 'Dismiss'}: {power.title}"
            command = Dismiss(character.id, power.id)
            yield button(context, label, dismissal.dismiss, command, "half Phase", menu="Powers")
