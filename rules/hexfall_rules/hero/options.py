"""House rules. Each one's first choice is the rulebook's."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import asdict

from hexfall_rules.engine.views import Choice, Field
from hexfall_rules.hero.editions import FIFTH, SIXTH, Edition
from hexfall_rules.values import Value


class Options(Value, frozen=True):
    edition: ClassVar[Edition] = FIFTH
    """The edition whose rules the table plays by."""

    moot: ClassVar[tuple[str, ...]] = ()
    """The house rules that change nothing in this edition, and so are not offered."""

    stunned_dcv: Literal["half", "zero"] = "half"
    death_at: Literal["body", "con"] = "body"
    down_at: Literal["zero", "below_zero"] = "zero"
    attack_roll: Literal["low", "high"] = "low"
    dodge_bonus: Annotated[int, Meta(ge=3, le=4)] = 3
    half_move: Literal["up", "down"] = "up"
    end_rounding: Literal["nearest", "up"] = "nearest"
    killing_stun: Literal["any_resistant", "no_body"] = "any_resistant"
    push_roll: bool = False
    push_cost: Literal["per_point", "flat"] = "per_point"
    half_die: Literal["d6", "d3"] = "d6"
    haymaker_killing: Literal["half", "full"] = "half"
    sprint_end: Literal["combat", "double"] = "combat"
    stun_includes_body: bool = True
    knockback: Literal["full", "knockdown", "off"] = "full"
    minions_stay_down: bool = True
    str_end: Literal["per_10", "per_5"] = "per_10"
    killing_steps: Literal["half_die", "minus_one"] = "half_die"
    hit_locations: Literal["aimed", "always"] = "aimed"

    @property
    def caps_added_damage(self) -> bool:
        """Whether added damage can at most double an attack."""
        return True


class SixthOptions(Options, frozen=True):
    edition = SIXTH
    moot = ("killing_stun", "haymaker_killing", "stun_includes_body")

    damage_cap: Literal["none", "double"] = "none"

    @property
    def caps_added_damage(self) -> bool:
        return self.damage_cap == "double"


# fmt: off
_LABELS: dict[str, tuple[str, dict[Any, str]]] = {
    "stunned_dcv": ("DCV while Stunned", {"half": "Half", "zero": "0"}),
    "death_at": ("Dead at", {"body": "Minus starting BODY", "con": "Minus CON"}),
    "down_at": ("Knocked out or dying", {"zero": "At 0", "below_zero": "Only below 0"}),
    "attack_roll": ("Attack rolls", {"low": "Roll low", "high": "Roll high"}),
    "dodge_bonus": ("Dodge", {3: "+3 DCV", 4: "+4 DCV"}),
    "half_move": ("A half move rounds", {"up": "Up", "down": "Down"}),
    "end_rounding": ("END cost rounds", {"nearest": "To nearest", "up": "Up"}),
    "killing_stun": ("All defense stops killing STUN",
                     {"any_resistant": "If any is resistant", "no_body": "If no BODY got in"}),
    "push_roll": ("Pushing takes", {False: "No roll", True: "An EGO roll"}),
    "push_cost": ("Pushing costs", {"per_point": "1 END a point", "flat": "10 END"}),
    "half_die": ("A half die is", {"d6": "Half a d6", "d3": "A d3"}),
    "haymaker_killing": ("A killing Haymaker adds", {"half": "2 DC", "full": "4 DC"}),
    "sprint_end": ("Noncombat moves past ×2 cost", {"combat": "The same", "double": "Double END"}),
    "stun_includes_body": ("Figured STUN", {True: "Includes BODY", False: "Leaves out BODY"}),
    "knockback": ("Knockback", {"full": "In full", "knockdown": "Knockdown only", "off": "None"}),
    "minions_stay_down": ("Knocked-out minions", {True: "Stay down", False: "Recover"}),
    "str_end": ("STR costs 1 END per", {"per_10": "10", "per_5": "5"}),
    "killing_steps": ("Killing half steps", {"half_die": "1½d6", "minus_one": "2d6-1"}),
    "hit_locations": ("Hit locations", {"aimed": "Aimed shots only", "always": "Always"}),
    "damage_cap": ("Added damage", {"none": "Has no cap", "double": "At most doubles an attack"}),
}

_PRESETS: dict[str, dict[str, Any]] = {
    "Rulebook": {},
    "Primer": {"stunned_dcv": "zero", "death_at": "con", "down_at": "below_zero"},
    "Play-by-post": {
        "attack_roll": "high", "dodge_bonus": 4, "half_move": "down", "end_rounding": "up",
        "killing_stun": "no_body", "push_roll": True, "push_cost": "flat", "half_die": "d3",
        "haymaker_killing": "full", "sprint_end": "double", "stun_includes_body": False,
    },
}
# fmt: on


def presets(kind: type[Options]) -> dict[str, dict[str, Any]]:
    """Returns whole sets of an edition's house rules, by name."""
    return {
        name: {key: value for key, value in asdict(kind(**chosen)).items() if key not in kind.moot}
        for name, chosen in _PRESETS.items()
    }


def house_rules(kind: type[Options]) -> tuple[Field, ...]:
    return tuple(
        Field(key, _LABELS[key][0], default, tuple(Choice(*c) for c in _LABELS[key][1].items()))
        for key, default in presets(kind)["Rulebook"].items()
    )
