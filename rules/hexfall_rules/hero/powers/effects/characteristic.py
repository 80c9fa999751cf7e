"""A characteristic, a CV or a move that is bought as a power, and so can be switched."""

from hexfall_rules.hero.active_effects import MOVES, Adjustable, Changes
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.defense_power import NormalDefense
from hexfall_rules.hero.powers.model import NEVER
from hexfall_rules.hero.powers.modifiers import MODIFIERS, EndCost
from hexfall_rules.hero.powers.value_power import ValuePower

_FOR_DEFENSES = ("hardened", "impenetrable", "ablative", "ablative_to_body")


class Characteristic(ValuePower, frozen=True, kw_only=True, tag="characteristic"):
    label = "Characteristic"
    editable = ("affects", "levels")
    can_change_figured = True
    can_fly = True
    also_takes = _FOR_DEFENSES
    duration = "persistent"
    costs_end = NEVER  # STR and moves are paid for as they are used

    affects: Adjustable = "str"

    def __post_init__(self) -> None:
        super().__post_init__()
        for key in _FOR_DEFENSES:
            if getattr(self.modifiers, key) and not self.is_rolled_when_hit:
                raise ValueError(f"{MODIFIERS[key].title} cannot go on {self.affects.upper()}")

    @property
    def is_rolled_when_hit(self) -> bool:
        return self.affects in ("pd", "ed")

    @property
    def as_defense(self) -> NormalDefense | None:
        """With no modifier that a hit asks about, it is simply part of its owner's PD or ED."""
        if not self.is_rolled_when_hit:
            return None
        if not any(
            getattr(self.modifiers, k) for k in (*_FOR_DEFENSES, "activation", "skill_roll")
        ):
            return None
        return NormalDefense(
            id=self.id,
            name=self.title,
            modifiers=self.modifiers,
            values=self.values,
            vs="pd" if self.affects == "pd" else "ed",
            levels=self.levels,
        )

    @property
    def end_of_use(self) -> EndCost | None:
        """How the END of the STR or the move that it gives differs from the usual."""
        return self.modifiers.end or ("zero" if self.modifiers.charges is not None else None)

    @property
    def is_paid_as_used(self) -> bool:
        return self.affects in ("str", *MOVES) and self.end_of_use != "zero"

    @property
    def public_name(self) -> str:
        return "a power"

    @property
    def changes_figured(self) -> bool:
        return not self.modifiers.no_figured

    def effect_points(self, edition: Edition) -> int:
        return int(edition.rate_of(self.affects).of(self.levels))

    def changes(self, edition: Edition) -> Changes:
        is_distance = self.affects in MOVES
        return {self.affects: edition.to_sheet(self.levels) if is_distance else self.levels}
