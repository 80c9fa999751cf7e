"""Powers with a small rule of their own or none, frameworks, and disadvantages."""

import re
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction

from hexfall.importers.hdc import costs
from hexfall.importers.hdc.attacks import affects_sight, effect_word
from hexfall.importers.hdc.characteristics import require_always_on
from hexfall.importers.hdc.draft import Draft, checked
from hexfall.importers.hdc.items import GROUPS, RESERVES, Item, Odd
from hexfall.importers.hdc.writeup import dice_of, has_dice
from hexfall_rules.hero5.powers import Framework, OtherPower
from hexfall_rules.hero5.sheet import Vulnerability
from hexfall_rules.values import LARGEST

TARGETING_SENSES = ("ACTIVESONAR", "RADAR", "SPATIALAWARENESS")
MOST_SLOTS = 200
_FRAMEWORKS = {
    "MULTIPOWER": "multipower",
    "VPP": "pool",
    "ELEMENTAL_CONTROL": "elemental_control",
    "COMPOUNDPOWER": "compound",
    "LIST": "list",
}
_DEFENSE_OF = {"physical": "pd", "energy": "ed"}
POINTS_A_DIE_OF_UNLUCK = 5


def keep_as_text(item: Item, draft: Draft, why: str) -> None:
    """What has dice or costs END can still be used in a fight, with the GM to say what it does."""
    if item.xmlid in costs.PRICES and item.is_carried and not item.is_overloaded:
        with suppress(Odd):
            end = costs.end_cost(item, draft.edition)
            dice = str(dice_of(item)) if has_dice(item, draft.edition) else ""
            if end or dice or item.reserve:
                _add_power(item, draft, end=end, dice=dice)
                does = " and ".join([f"rolls {dice}"] * bool(dice) + [f"costs {end} END"])
                draft.left(item, f"{why}. Using it {does}, and shows the GM its text")
                return
    draft.enter(item)
    draft.left(item, why)


def _add_power(item: Item, draft: Draft, **fields: object) -> None:
    power = checked(OtherPower, **fields, text=draft.text(item), **draft.named(item))
    draft.rows["powers"].append(power)
    if item.section == "EQUIPMENT" and not item.compound:
        draft.enter(item)


def switch(item: Item, draft: Draft) -> None:
    """Invisibility or Desolidification."""
    if item.xmlid == "INVISIBILITY" and not affects_sight(item):
        raise Odd("only Invisibility to sight is automated")
    end = costs.end_cost(item, draft.edition)
    _add_power(item, draft, kind=item.xmlid.lower(), end=end)
    draft.ready(item, f"{item.xmlid.capitalize()}, for {end} END once it is switched on")


def targeting_sense(item: Item, draft: Draft) -> None:
    require_always_on(item)
    draft.fields["sees_invisible"] = True
    draft.enter(item)
    draft.ready(item, "perceives those who are Invisible to sight")


def lightning_reflexes(item: Item, draft: Draft) -> None:
    if item.option not in ("", "ALL"):
        raise Odd("only Lightning Reflexes with all actions are automated")
    require_always_on(item)
    draft.sums["lightning_reflexes"] += item.levels
    draft.enter(item)
    draft.ready(item, f"{item.levels:+} DEX to act first")


def disadvantage(item: Item, draft: Draft) -> None:
    points = item.cost + sum(costs.worth(each, draft.edition) for each in item.adders)
    points += POINTS_A_DIE_OF_UNLUCK * item.levels * (item.xmlid == "UNLUCK")
    points *= 1 + sum((each.cost for each in item.modifiers), Fraction(0))
    draft.enter(item, max(-LARGEST, min(costs.nearest(points), LARGEST)))
    if item.xmlid == "VULNERABILITY":
        _vulnerability(item, draft)
    else:
        draft.left(item, "a disadvantage is for the table to play")


def _vulnerability(item: Item, draft: Draft) -> None:
    cause = item.text("INPUT") or item.label
    how = " ".join(f"{each.option} {each.phrase}" for each in item.modifiers).upper()
    times = 2 if re.search(r"TWICE|DOUBLE|(?<!/)2 ?X|X ?2", how) else 1.5
    stun, body = (name in f"{how} {cause}" for name in ("STUN", "BODY"))
    of = "both" if stun and body else "body" if body else "stun"
    plain = re.sub(r"\b(attacks?|damage|powers?|based|from|stun|body)\b", "", cause[:200].lower())
    words = (effect_word(each) for each in re.split(r"[/,&]|\band\b|\bor\b", plain))
    causes = list(dict.fromkeys(_DEFENSE_OF.get(each, each) for each in words if each))
    if not causes:
        draft.left(item, "the file does not say to what")
        return
    draft.rows["vulnerabilities"] += (
        checked(Vulnerability, to=each, times=times, of=of) for each in causes
    )
    item.used.update(item.adders, item.modifiers)
    lost = "STUN and BODY" if of == "both" else of.upper()
    draft.ready(item, f"×{times:g} {lost} from attacks marked {' or '.join(causes)}")


def frameworks(items: list[Item], draft: Draft) -> None:
    """After their parts have ids."""
    parts: defaultdict[Item, list[Item]] = defaultdict(list)
    for item in items:
        for group in item.groups if item.xmlid not in GROUPS else ():
            parts[group].append(item)
    for group in items:
        if group.xmlid not in GROUPS or (group.xmlid == "LIST" and not _is_told(group)):
            continue
        if group.section in ("POWERS", "EQUIPMENT") and group.is_carried:
            try:
                _framework(group, parts[group], draft)
            except Odd as odd:
                draft.enter(group)
                draft.left(group, str(odd))
        elif group.modifiers or group.notes or group.xmlid != "LIST" or not parts[group]:
            draft.enter(group)


def _is_told(group: Item) -> bool:
    """A blank list is only a gap on the printed sheet."""
    return bool(group.label or group.alias or group.notes)


def _framework(group: Item, parts: list[Item], draft: Draft) -> None:
    reserve = None
    if group.xmlid in RESERVES:
        reserve = group.levels if group.xmlid == "VPP" else int(group.cost)
    slots: dict[str, int] = {}
    but = []
    for part in parts[:MOST_SLOTS]:
        points = _slot_points(part, group, draft)
        if reserve is not None and points > reserve:
            but.append(f"{part.name} is {points} points, and counts as the whole reserve")
            points = reserve
        key = draft.ids.get(part) or draft.new_id(part, part.alias)
        slots[key] = max(points, slots.get(key, 0))
    kind = _FRAMEWORKS[group.xmlid]
    row = checked(Framework, kind=kind, reserve=reserve, slots=slots, **draft.named(group))
    draft.rows["frameworks"].append(row)
    if group.modifiers or group.notes or group.adders or group.section == "EQUIPMENT":
        draft.enter(group)
    if len(parts) > MOST_SLOTS:
        draft.notes.append(f"Only the first {MOST_SLOTS} parts of {group.name} count as its slots.")
    if kind == "multipower" and any(each.says("ULTRA_SLOT", "no") for each in parts):
        but.append("using a flexible slot at less than its full size")
    but += ["changing the powers in it"] * (kind == "pool")
    if kind == "compound" and sum(has_dice(each, draft.edition) for each in parts) > 1:
        but.append("using its parts at once")
    if parts:  # They have answered for these.
        group.used.update(group.handed_down)
    what = f"{len(parts)} part{'s' * (len(parts) != 1)}"
    draft.ready(group, what + f", in a reserve of {reserve} points" * (reserve is not None), *but)


def _slot_points(part: Item, group: Item, draft: Draft) -> int:
    """An advantage on the whole reserve takes no room in it."""
    if part.is_overloaded:
        return 0
    try:
        shared = set(group.handed_down) if group.xmlid in RESERVES else ()
        return min(costs.active_points(part, draft.edition, without=shared), LARGEST)
    except Odd:  # The report has it already.
        return 0
