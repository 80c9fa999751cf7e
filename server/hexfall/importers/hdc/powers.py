"""Puts a power on the sheet, priced as the file has it."""

from fractions import Fraction
from typing import Any, TypeVar

import msgspec

from hexfall.importers.hdc.draft import MAX_LABEL_LENGTH, SheetDraft, checked, truncate
from hexfall.importers.hdc.items import Item, Node
from hexfall.importers.hdc.modifiers.use_modifiers import MAX_END_MULTIPLE, UseModifiers
from hexfall.importers.hdc.prices.modifier_values import is_discount
from hexfall.importers.hdc.prices.pricing import own_modifiers
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.cost import ZERO, Price, round_cost
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.modifiers import MAX_CONDITION_LENGTH

P = TypeVar("P", bound=Power)

# The modifiers in a file that each of a power's own can stand for.
_XMLIDS = {
    "armor_piercing": ("ARMORPIERCING",),
    "penetrating": ("PENETRATING",),
    "double_knockback": ("DOUBLEKB",),
    "more_knockback": ("DOUBLEKB",),
    "normal_range": ("NORMALRANGE",),
    "autofire": ("AUTOFIRE",),
    "area": ("AOE", "EXPLOSION"),
    "no_range_modifier": ("NORANGEMODIFIER",),
    "cumulative": ("CUMULATIVE",),
    "beam": ("BEAM",),
    "charges": ("CHARGES",),
    "activation": ("ACTIVATIONROLL", "REQUIRESASKILLROLL"),
    "str_minimum": ("STRMINIMUM",),
    "costs_end": ("COSTSEND",),
    "defense": ("NND", "AVLD", "AVAD"),
    "ranged": ("RANGED", "NORANGE"),
    "stun_multiplier": ("INCREASEDSTUNMULTIPLIER", "DECREASEDSTUNMULTIPLIER"),
    "standard_effect": (),
    "reduced_penetration": ("REDUCEDPENETRATION",),
    "stun_only": ("STUNONLY",),
    "no_knockback": ("NOKB",),
    "does_body": ("DOESBODY",),
    "does_knockback": ("DOESKB",),
    "personal_immunity": ("PERSONALIMMUNITY",),
    "selective": (),  # these two are priced with their area
    "nonselective": (),
    "affects_desolid": ("AFFECTSDESOLID",),
    "based_on_ecv": ("BOECV",),
    "half_range_modifier": ("HALFRANGEMODIFIER",),
    "line_of_sight": ("LOS",),
    "range": ("LIMITEDRANGE",),
    "increased_range": ("INCREASEDMAXRANGE",),
    "indirect": ("INDIRECT",),
    "linked": ("LINKED",),
    "no_fringe": (),  # it is an adder
    "also": ("VARIABLEEFFECT", "EXPANDEDEFFECT"),
    "protects": ("RANGED",),
    "per": ("DELAYEDRETURNRATE", "DECREASEDREUSE", "REGENEXTRATIME"),
    "regenerates": (),  # the file has these as modifiers of their own
    "no_figured": ("NOFIGURED",),
    "only_to_starting": ("ONLYTOSTARTING", "ONLYRESTORES"),
    "no_str_increase": ("NOSTRINCREASE",),
    "no_defense_increase": ("NODEFINCREASE",),
    "continuous": ("CONTINUOUS",),
    "trigger": ("TRIGGER",),
    "damage_over_time": ("DAMAGEOVERTIME",),
    "attack_cv": ("ACV",),
    "target_cv": ("ACV",),
    "turn_mode": ("TURNMODE",),
    "hardened": ("HARDENED",),
    "impenetrable": ("IMPENETRABLE",),
    "ablative": ("ABLATIVE",),
    "ablative_to_body": ("ABLATIVE",),
    "no_aimed_shots": ("CANNOTUSETARGETING",),
    "thrown": ("RANGED",),
    "range_by_str": ("RANGEBASEDONSTR",),
    "only_to_create_light": ("ONLYTOCREATELIGHT",),
    "hand_attack": ("HANDTOHANDATTACK",),
}
_ADD_DAMAGE = (
    "BOECV", "CONTINUOUS", "CUMULATIVE", "DAMAGEOVERTIME", "DOESBODY", "DOESKB", "DOUBLEKB",
    "EXPLOSION", "INCREASEDSTUNMULTIPLIER", "STICKY", "UNCONTROLLED",
)  # fmt: skip


def end_of(item: Item, draft: SheetDraft) -> int:
    """Returns the END of one use, and marks the modifiers that set it as handled."""
    for xmlid in ("REDUCEDEND", "INCREASEDEND", "COSTSEND"):
        item.use(xmlid)
    return draft.pricer.price(item).end()


def add_power(
    effect: type[P], item: Item, draft: SheetDraft, modifiers: dict[str, Any], /, **fields: Any
) -> P:
    """Adds a power with these fields, and with these of its modifiers that have a rule."""
    price, end = draft.pricer.price(item), end_of(item, draft)
    item.used.update(filter(is_discount, item.adders))
    is_kept_on = effect.duration != "instant" or any(
        map(modifiers.get, ("continuous", "damage_shield"))
    )
    general = UseModifiers(item, draft, is_kept_on, effect.is_lendable).read()
    only = "; ".join(filter(None, (each.get("only") for each in (modifiers, general.amounts))))
    modifiers = general.amounts | modifiers | _end_modifiers(item, price)
    modifiers["only"] = truncate(only, MAX_CONDITION_LENGTH)
    fields = _use_fields(effect, item, draft) | fields
    fields |= {"text": draft.text(item), **draft.named(item)}
    power = checked(effect, **fields, modifiers=modifiers)

    usual = power.modifier_values(draft.edition)
    sources = {key: general.sources.get(key) or _sources(item, key) for key in usual}
    bought = {
        key: sum((draft.pricer.value(each, item) for each in nodes), ZERO)
        for key, nodes in sources.items()
    }
    if "attack_cv" in bought and "target_cv" in bought:  # the file has one modifier for both
        bought["target_cv"] = ZERO
    modifiers["other"] = [
        _other(each, draft.pricer.value(each, item))
        for each in own_modifiers(item)
        if not any(each in nodes for nodes in sources.values())
    ]
    power = checked(
        effect,
        **fields,
        modifiers=modifiers,
        adders=round_cost(price.base - power.base_points(draft.edition)),
        discount=round_cost(price.discount),
        values={key: float(value) for key, value in bought.items() if value != usual[key]},
    )
    if power.price(draft.edition).end() != end:
        power = checked(effect, **msgspec.to_builtins(power), end=end)
    draft.rows["powers"].append(power)
    if isinstance(power, AttackPower) and power.can_lead:
        draft.leaders.setdefault(item.text("ID"), power.id)
    return power


def _use_fields(effect: type[Power], item: Item, draft: SheetDraft) -> dict[str, Any]:
    """Returns where a power's END comes from, and whether a persistent one starts off."""
    fields: dict[str, Any] = {}
    if item.says("USE_END_RESERVE", "yes") and end_of(item, draft):
        fields["reserve"] = draft.end_reserve
        if not draft.end_reserve:
            draft.notes.append(f"{item.name} names no END Reserve that exists, so its owner pays.")
    must_wait = (item.reserve or item.modifier("CHARGES")) and not item.modifier("ALWAYSON")
    if must_wait and (effect.duration == "persistent" or item.modifier("PERSISTENT")):
        fields["on"] = not effect.is_switchable
    return fields


def _end_modifiers(item: Item, price: Price) -> dict[str, Any]:
    modifiers: dict[str, Any] = {"costs_end": _first(item, "COSTSEND") is not None}
    if _first(item, "REDUCEDEND"):
        modifiers["end"] = "half" if price.costs_end else "zero"
    elif 1 < price.end_multiple <= MAX_END_MULTIPLE:
        modifiers["end"] = price.end_multiple
    return modifiers


def _sources(item: Item, key: str) -> list[Node]:
    return [source] if (source := _source(item, key)) else []


def _source(item: Item, key: str) -> Node | None:
    if key == "end":
        return _first(item, "REDUCEDEND") or _first(item, "INCREASEDEND")
    if key == "damage_shield":
        return _first(item, "DAMAGESHIELD") or _first(item, "AOE")
    return _first(item, *_XMLIDS.get(key, ()))


def _first(item: Item, *xmlids: str) -> Node | None:
    return next((each for each in own_modifiers(item) if each.xmlid in xmlids), None)


def _other(modifier: Node, value: Fraction) -> dict[str, Any]:
    return {
        "name": truncate(modifier.in_brief, MAX_LABEL_LENGTH),
        "value": float(value),
        "adds_damage": modifier.xmlid in _ADD_DAMAGE,
    }
