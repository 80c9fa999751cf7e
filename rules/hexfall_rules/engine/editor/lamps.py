"""Places and alters lamps."""

from msgspec import UNSET
from msgspec.structs import asdict, replace

from hexfall_rules.board.lights import Light
from hexfall_rules.engine.editor.commands import Alter, LightPlan
from hexfall_rules.engine.editor.edit_session import EditSession


def place_lamp(session: EditSession, plan: LightPlan) -> Light:
    lamp = Light(session.new_id("light"), **asdict(plan))
    session.put_light(lamp)
    return lamp


def altered_lamp(lamp: Light, command: Alter) -> Light:
    """Returns a lamp with the command's `light` as its radius, and its base and colour."""
    given = {"radius": command.light, "base": command.base, "colour": command.colour}
    return replace(lamp, **{name: value for name, value in given.items() if value is not UNSET})
