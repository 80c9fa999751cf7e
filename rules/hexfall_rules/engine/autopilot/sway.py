"""Changes who a character's foes are while another has power over their mind."""

from typing import Any

from msgspec.structs import replace

from hexfall_rules.engine.autopilot.plans import Step
from hexfall_rules.engine.autopilot.tactics import AnyTactics, Sway
from hexfall_rules.engine.fight import Fight


def as_swayed(fight: Fight[Any], by: str, sway: Sway | None) -> Fight[Any]:
    """Returns the fight with the sides as a character now takes them to be.

    One who is turned joins the other's side. Otherwise that side counts as bystanders, and so does
    every other side if the character does not know who sways them.
    """
    if not sway:
        return fight
    actor, master = fight.tokens[by], fight.tokens.get(sway.by)
    if master and master.side and sway.turns:
        return replace(fight, tokens=fight.tokens | {by: replace(actor, side=master.side)})
    spared = {
        key: replace(token, side="")
        for key, token in fight.tokens.items()
        if token.side != actor.side and (not master or token.side == master.side)
    }
    return replace(fight, tokens=fight.tokens | spared)


def standing_by(tactics: AnyTactics, by: str, sway: Sway) -> Step:
    return tactics.end_turn(by)._replace(words=f"do nothing, because of the {sway.label}")
