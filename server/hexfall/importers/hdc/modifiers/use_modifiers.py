"""Imports the modifiers that can go on any power: charges, rolls, time, gestures and the like."""

import re
from typing import Any

from hexfall.importers.hdc.draft import SheetDraft, slug, truncate
from hexfall.importers.hdc.items import CUSTOM, Item, Node, first_number
from hexfall.importers.hdc.modifiers.side_effects import read_side_effect
from hexfall.importers.hdc.prices.pricing import own_modifiers
from hexfall_rules.hero.powers.modifiers import MAX_CONDITION_LENGTH, EndCost
from hexfall_rules.hero.sheet import ROLLED_CHARACTERISTICS
from hexfall_rules.values import MAX_NUMBER

# fmt: off
_COUNTS = {
    "ONE": 1, "TWO": 2, "THREE": 3, "FOUR": 4, "FIVE": 5, "SIX": 6, "EIGHT": 8, "TEN": 10,
    "TWELVE": 12, "SIXTEEN": 16, "THIRTYTWO": 32, "SIXTYFOUR": 64,
}
SPANS = {
    "SEGMENT": "segment", "EXTRA": "phase", "EXTRAPHASE": "phase", "TURN": "turn",
    "MINUTE": "1_minute", "1MINUTE": "1_minute", "FIVEMINUTES": "5_minutes",
    "5MINUTES": "5_minutes", "TWENTYMINUTES": "20_minutes", "20MINUTES": "20_minutes",
    "HOUR": "1_hour", "1HOUR": "1_hour", "SIXHOURS": "6_hours", "6HOURS": "6_hours",
    **{
        f"{one}{span.upper()}": span
        for span in ("day", "week", "month", "season", "year", "century")
        for one in ("", "1", "ONE")
    },
}
_FLAGS = {
    "GESTURES": "gestures", "INCANTATIONS": "incantations", "RESTRAINABLE": "restrainable",
    "PERSISTENT": "persistent", "ALWAYSON": "always_on", "LOCKOUT": "lockout",
    "SELFONLY": "self_only", "COSTSENDONLYTOACTIVATE": "end_to_activate",
}
_FOCUS = {"OAF": "accessible", "IAF": "accessible", "OIF": "inaccessible", "IIF": "inaccessible"}
# fmt: on
CONDITIONS = ("LIMITEDPOWER", "CONDITIONALPOWER", "OIHID", "ONLYAGAINSTLIMITEDTYPE")
# These limitations also say only when, or on whom, a power works.
_JUDGED = (
    "NOCONSCIOUSCONTROL", "DOESNOTWORKONSOMEDAMAGE", "LIMITEDCLASSOFMINDS", "LIMITEDTARGET",
    "EYECONTACTREQUIRED", "SKINCONTACTREQUIRED", "ONLYONAPPROPRIATETERRAIN",
)  # fmt: skip
_NOT_CONDITIONS = ("real_armor", "real_weapon", "str_min", "mass", "required_hands")
_SKILL_ROLL = re.compile(r"(BASICRSR|SKILL|CHAR|PER|KS|PS|SS)(?:1PER(5|20))?")
_SKILL_POINTS = {"NOAPPENALTY": 0, "MINUS1PER5": 5, "MINUS1PER20": 20}
# The other options only make a power less obvious, or hide it from another sense than sight.
_HIDES_ITS_USE = re.compile(r"INVISIBLE|FULL|SIGHT|^$")
_MAX_CLIP_DOUBLINGS = 12
MAX_END_MULTIPLE = 10


def count_of(modifier: Node) -> int | None:
    written = first_number(modifier.text("OPTION_ALIAS") or modifier.option)
    return _COUNTS.get(modifier.option) if written is None else written


def is_inaccessible_focus(modifier: Node) -> bool:
    return modifier.xmlid == "FOCUS" and _FOCUS.get(modifier.option) == "inaccessible"


def needs_a_switch(item: Item, draft: SheetDraft) -> bool:
    """Whether a value that is bought as a power can run out, fail, be taken, or be lent."""

    def can_stop_it(modifier: Node) -> bool:
        if modifier.xmlid == "FOCUS":
            return not is_inaccessible_focus(modifier)
        is_lent = modifier.xmlid == "UOO" and modifier.option == "UBO"
        is_roll = modifier.xmlid == "REQUIRESASKILLROLL" and modifier.option.isdigit()
        return is_lent or is_roll or modifier.xmlid in ("CHARGES", "ACTIVATIONROLL", "RESTRAINABLE")

    has_reserve = draft.end_reserve and item.says("USE_END_RESERVE", "yes")
    # A move that is a slot is simply made, and would otherwise have to be switched on first.
    conditions = (is_condition(each, item, draft) for each in item.modifiers)
    has_condition = not item.reserve and any(conditions)
    return bool(has_reserve or has_condition or any(map(can_stop_it, item.modifiers)))


def is_condition(modifier: Node, item: Item, draft: SheetDraft) -> bool:
    is_custom = modifier.xmlid in CUSTOM and not slug(modifier.alias).startswith(_NOT_CONDITIONS)
    return (
        (is_custom or modifier.xmlid in (*CONDITIONS, *_JUDGED))
        and modifier not in item.used
        and draft.pricer.value(modifier, item) <= 0
    )


def note_move_end(item: Item, draft: SheetDraft, mode: str, amount: int) -> None:
    """Records the part of a move, or of STR, that was bought with Reduced or Increased END."""
    price = draft.pricer.price(item)
    end: EndCost
    if item.use("REDUCEDEND"):
        end = "half" if price.costs_end else "zero"
    elif 1 < price.end_multiple <= MAX_END_MULTIPLE and item.use("INCREASEDEND"):
        end = price.end_multiple
    else:
        return
    length = max(0, min(amount, MAX_NUMBER))
    draft.rows["move_end"].append({"mode": mode, "inches": length, "end": end})


class UseModifiers:
    """One item's modifiers of this kind. Reading them marks those with a rule as handled."""

    def __init__(
        self, item: Item, draft: SheetDraft, is_kept_on: bool, is_lendable: bool = False
    ) -> None:
        self.item, self.draft, self.is_kept_on = item, draft, is_kept_on
        self.is_lendable = is_lendable
        self.modifiers = own_modifiers(item)
        self.amounts: dict[str, Any] = {}
        self.sources: dict[str, list[Node]] = {}
        """The file's modifiers whose value each key has."""

    def read(self) -> "UseModifiers":
        self.read_charges()
        self._flags()
        self._rolls()
        self._side_effect()
        self._time()
        self._focus()
        self._conditions()
        self._lending()
        return self

    def _modifier(self, xmlid: str) -> Node | None:
        return next((each for each in self.modifiers if each.xmlid == xmlid), None)

    def _take(self, key: str, amount: Any, *sources: Node) -> None:
        self.amounts[key], self.sources[key] = amount, list(sources)
        self.item.used.update(sources)

    def _detail(self, modifier: Node, xmlid: str) -> Node | None:
        """Returns one of a modifier's own adders or modifiers, and marks it as handled."""
        found = next((n for n in (*modifier.adders, *modifier.modifiers) if n.xmlid == xmlid), None)
        if found:
            self.item.used.add(found)
        return found

    def read_charges(self) -> "UseModifiers":
        charges = self._modifier("CHARGES")
        if not charges or (count := count_of(charges)) is None:
            return self
        self._take("charges", count, charges)
        if clips := self._detail(charges, "CLIPS"):
            self.amounts["clips"] = 1 << min(max(clips.levels, 1), _MAX_CLIP_DOUBLINGS)
        if self._detail(charges, "RECOVERABLE"):
            self.amounts["recoverable"] = True
        continuing = charges.adder("CONTINUING")
        if continuing and self.is_kept_on and continuing.option in SPANS:
            self.item.used.add(continuing)
            self.amounts["lasts"] = SPANS[continuing.option]
        return self

    def _flags(self) -> None:
        for xmlid, key in _FLAGS.items():
            needs_a_duration = key in ("persistent", "always_on")
            if (found := self._modifier(xmlid)) and (self.is_kept_on or not needs_a_duration):
                self._take(key, True, found)
                self._detail(found, "BOTHHAND")
                if not self.is_kept_on:  # a delayed use is checked again when it goes off
                    self._detail(found, "THROUGHOUT")
        unseen = self._modifier("INVISIBLE")
        if unseen and (_HIDES_ITS_USE.search(unseen.option) or _names_sight(unseen)):
            self._take("invisible", True, unseen)
            self.item.used.update(each for each in unseen.adders if not each.cost)
        upkeep = self._modifier("COSTSENDTOMAINTAIN")
        if upkeep and upkeep.option == "FULL" and self.is_kept_on and self._costs_end():
            self.item.used.add(upkeep)  # a power that is kept on pays each Phase
        if (costs := self._modifier("COSTSEND")) and costs.option == "ACTIVATE":
            self.amounts["end_to_activate"] = True

    def _costs_end(self) -> bool:
        return self.draft.pricer.price(self.item).costs_end

    def _rolls(self) -> None:
        for roll in self.modifiers:
            if roll.xmlid not in ("ACTIVATIONROLL", "REQUIRESASKILLROLL"):
                continue
            needs = re.match(r"\d\d?(?=-|$)", roll.text("OPTION_ALIAS") or roll.option)
            if needs and "activation" not in self.amounts:
                self._take("activation", int(needs[0]), roll)
                self.amounts["burnout"] = bool(self._detail(roll, "BURNOUT"))
                self.amounts["jammed"] = bool(self._detail(roll, "JAMMED"))
                self._detail(roll, "EVERYPHASE")
            elif (kind := _SKILL_ROLL.fullmatch(roll.option)) and "skill_roll" not in self.amounts:
                self._skill_roll(roll, kind[1], int(kind[2] or 10))

    def _side_effect(self) -> None:
        if not (effect := self._modifier("SIDEEFFECTS")):
            return
        can_fail = "activation" in self.amounts or "skill_roll" in self.amounts
        amounts, is_applied = read_side_effect(effect, can_fail)
        self.amounts |= amounts
        self.sources[next(iter(amounts))] = [effect]
        if is_applied:
            self.item.used.update((effect, *effect.adders, *effect.modifiers))

    def _skill_roll(self, roll: Node, kind: str, points: int) -> None:
        written = [roll.text(key) for key in ("ROLLALIAS", "COMMENTS", "OPTION_ALIAS")]
        names = (self.skill_named(text) for text in (["PER"] if kind == "PER" else written))
        skill = next(filter(None, names), None)
        if (
            not skill
            and kind == "SKILL"
            and not any(written[:2])
            and "skill roll" in written[2].lower()
        ):
            skill = self.draft.skill_names.get("powerskill")
            if skill:
                self.draft.notes.append(f"{self.item.name} names no skill, so it rolls {skill}.")
        if not skill:
            return
        self._take("skill_roll", skill, roll)
        self._detail(roll, "EVERYPHASE")
        given = [n for xmlid, n in _SKILL_POINTS.items() if self._detail(roll, xmlid)]
        self.amounts["skill_points"] = given[0] if given else points

    def skill_named(self, text: str) -> str | None:
        """Returns the sheet's name for the skill or characteristic that some free text names."""
        if " or " in text:
            return next(filter(None, map(self.skill_named, text.split(" or "))), None)
        whole = slug(text.partition(",")[0]).removesuffix("_roll")
        for key in (whole, whole.removesuffix("_skill"), slug(text.rpartition(":")[2])):
            if key in self.draft.skill_names:
                return self.draft.skill_names[key]
            if key in (*ROLLED_CHARACTERISTICS, "per", "perception"):
                return key.upper() if key in ROLLED_CHARACTERISTICS else "INT"
        words = whole.removesuffix("_skill")
        return None if words == "skill" else self.draft.skill_with(words)

    def _time(self) -> None:
        time = self._modifier("EXTRATIME")
        if time and (span := (SPANS | {"FULL": "full_phase"}).get(time.option)):
            self._take("extra_time", span, time)
            self._detail(time, "NOOTHERACTIONS")
            if self.is_kept_on:
                self._detail(time, "ACTIVATEONLY")
        if (mind := self._modifier("CONCENTRATION")) and mind.option in ("HALF", "ZERO"):
            self._take("concentration", mind.option.lower(), mind)
            if not self.is_kept_on:  # it lasts through any Extra Time
                self._detail(mind, "CONTINUOUSCONCENTRATION")

    def _focus(self) -> None:
        if not (focus := self._modifier("FOCUS")) or focus.option not in _FOCUS:
            return
        self._take("focus", _FOCUS[focus.option], focus)
        owners = [group for group in self.item.groups if focus in group.modifiers]
        if shared := (owners[-1] if owners else self.item.compound):
            self.amounts["focus_name"] = self.draft.label(shared.name)

    def _lending(self) -> None:
        lending = self._modifier("UOO")
        if lending and lending.option == "UBO" and self.is_lendable:
            self._take("usable_on_others", True, lending)

    def _conditions(self) -> None:
        conditions = [each for each in self.modifiers if is_condition(each, self.item, self.draft)]
        if conditions:
            text = "; ".join(map(_condition_text, conditions))
            self._take("only", truncate(text, MAX_CONDITION_LENGTH), *conditions)


def _names_sight(modifier: Node) -> bool:
    return "sight" in f"{modifier.text('OPTION_ALIAS')} {modifier.text('COMMENTS')}".lower()


def _condition_text(modifier: Node) -> str:
    """Returns a condition without the words that only name its price."""
    texts = (modifier.alias, modifier.text("OPTION_ALIAS"), modifier.text("COMMENTS"))
    stock = ("Limited Power", "Conditional Power", "Power loses ")
    return ", ".join(t for t in texts if t and not t.startswith(stock)) or modifier.phrase
