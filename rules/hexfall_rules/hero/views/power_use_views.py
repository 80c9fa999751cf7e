"""Shows what limits a power's use: on its button, on the aim card, and in buttons of its own."""

from collections.abc import Iterator

from hexfall_rules.engine.view_helpers import command_to_json
from hexfall_rules.engine.views import ActionOption, Choice, EffectView, Field, Term
from hexfall_rules.hero.actions import power_conditions, powers, supplies
from hexfall_rules.hero.attacks import fewer_dice
from hexfall_rules.hero.commands import AttackFields, Reload, Restore, SetOffTrigger, UsePower
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import parse
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.other import ManualPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.self_power import SelfPower
from hexfall_rules.hero.powers.wording import condition_text, modifiers_text
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import charges, end_reserves
from hexfall_rules.hero.usage.endurance import power_cost
from hexfall_rules.hero.views.buttons import button

MENU = "Powers"


def cost_text(
    context: HeroContext, character: Character, power: Power, uses: int = 1, str_end: int = 0
) -> str:
    """Returns what one use of a power costs, and what is left to pay it with."""
    end = uses * power_cost(character.sheet, power, context.fight.options)
    parts = []
    if (left := charges.charges_left(character, power)) is not None:
        parts.append(f"{left} left")
    if power.reserve:
        held = end_reserves.end_left(character).get(power.reserve, 0)
        parts.append(f"{end} END of {held}")
        end = 0
    own = end + str_end if character.sheet.nature == "character" else 0  # a vehicle does not tire
    if own or not parts:
        parts.append(f"{own} END")
    return " · ".join(parts)


def switch_text(context: HeroContext, character: Character, power: Power) -> str:
    """Returns the detail of the button of a power that is not aimed."""
    modifiers, cost = power.modifiers, cost_text(context, character, power)
    is_kept_up = not power.is_instant or power.id in character.now.on
    if cost == "0 END":
        cost = "no END"
    elif is_kept_up and not modifiers.end_to_activate and modifiers.charges is None:
        cost += " a Phase"
    if segments := character.now.charge_time.get(power.id):
        cost += f" · on for {segments} more Segments"
    words = (_what_it_does(power), cost, modifiers_text(power, context.fight.edition))
    return " · ".join(filter(None, words))


def _what_it_does(power: Power) -> str:
    """Returns a few words for a power whose name, which its player chose, may not say."""
    if isinstance(power, SelfPower):
        return f"{power.label}: {power.character}" if power.character else power.label
    if isinstance(power, ManualPower):
        return "no target"
    return ""


def supply_buttons(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    by, now, sheet = character.id, character.now, character.sheet
    if now.delayed and (key := now.delayed.command.power):
        yield button(context, "Stop preparing", powers.use_power, UsePower(by, key, on=False))
    for stock in charges.stocks(sheet) if now.charges_used else ():
        if stock.id in now.charges_used and (spare := charges.spare_clips(character, stock)):
            yield button(
                context,
                f"Reload {stock.title}",
                supplies.reload,
                Reload(by, stock.id),
                f"{spare} spare · whole Phase",
                menu=MENU if charges.loaded(character, stock) else "",
            )
    if not context.knowledge.is_gm:
        return
    for power in filter(None, map(sheet.power, now.triggers)):
        command = command_to_json(SetOffTrigger(by, power.id))
        yield ActionOption(f"Set off {power.title}", command, "its Trigger", menu=MENU)
    for key in dict.fromkeys(
        (*now.broken, *now.ablated, *now.charges_used, *now.clips_used, *now.reserve_end_used)
    ):
        if owner := sheet.power(key) or sheet.framework(key):
            detail = "make it work again" if key in (*now.broken, *now.ablated) else "refill it"
            command = command_to_json(Restore(by, key))
            yield ActionOption(f"Restore {owner.title}", command, detail, menu=MENU)


def supply_views(character: Character) -> Iterator[EffectView]:
    """Yields what a token shows of reserves, continuing charges, loans and broken powers."""
    now, sheet = character.now, character.sheet
    used = (
        (each for each in charges.stocks(sheet) if each.id in now.charges_used)
        if now.charges_used
        else ()
    )
    details = (
        *((key, f"{end} END") for key, end in end_reserves.end_left(character).items()),
        *((key, f"{left} Segments left") for key, left in now.charge_time.items()),
        *((each.id, f"{charges.loaded(character, each)} charges left") for each in used),
        *((key, "lent") for key in now.lent),
        *((key, "out of order") for key in now.broken),
    )
    for key, detail in details:
        if owner := sheet.power(key) or sheet.framework(key):
            yield EffectView(owner.title, detail)
    for loan in now.borrowed:
        yield EffectView(loan.power.label, "borrowed")

    yield from condition_views(character)


def condition_views(character: Character) -> Iterator[EffectView]:
    """Yields each condition in words, with the GM's switch for it."""
    for text, alike in power_conditions.by_condition(character).items():
        is_met = not character.has_unmet(alike[0])
        command = {"do": "condition", "with": alike[0].id, "met": not is_met}
        yield EffectView(
            ", ".join(each.title for each in alike),
            f"{text}. {'It works now' if is_met else 'Not met, so it does not work'}.",
            (ActionOption("Not met" if is_met else "Met again", command),),
            is_usual=is_met,
        )


def _conditional_defenses(context: HeroContext, attack: AttackFields) -> list[Power]:
    """Returns the target's powers that are on and have a condition, if the seat may know them."""
    target = context.tokens.get(attack.target) if isinstance(attack.target, str) else None
    if not (target and context.knowledge.knows_sheet(target.id)):
        return []
    shields = (each for each in target.switched_on if each.modifiers.damage_shield)
    deflections = (each for each in target.sheet.powers if each.deflects)
    return [each for each in (*target.powers_on, *shields, *deflections) if each.modifiers.only]


def aim_terms(context: HeroContext, attack: AttackFields, power: Power) -> Iterator[Term]:
    if text := modifiers_text(power, context.fight.edition):
        yield Term(text, "")
    attacker = context.tokens[attack.by]
    if (left := charges.charges_left(attacker, power)) is not None:
        yield Term("Charges left", str(left))
    if attacker.loan_of(power.id):
        yield Term("Borrowed", "its owner pays")
    if reserve := attacker.sheet.power(power.reserve):
        held = end_reserves.end_left(attacker).get(reserve.id, 0)
        yield Term(f"Paid from {reserve.title}", f"{held} END left")
    for defense in _conditional_defenses(context, attack):
        state = "not met" if defense.id in attack.unmet else "met"
        yield Term(f"Their {defense.title}: {defense.modifiers.only}", state)


def aim_fields(context: HeroContext, attack: AttackFields) -> Iterator[Field]:
    power = context.tokens[attack.by].power(attack.power or "")
    if isinstance(power, AttackPower) and (fewer := fewer_dice.choices(power)):
        whole = Choice(None, str(parse(power.dice)))
        yield Field(
            "use", "Dice used", attack.use, (whole, *(Choice(each, each) for each in fewer))
        )
    yield from condition_field(context, attack)


def condition_field(context: HeroContext, attack: AttackFields) -> Iterator[Field]:
    """Yields the GM's choice of which conditions in words are not met."""
    if not context.knowledge.is_gm:
        return
    power = context.tokens[attack.by].sheet.power(attack.power or "")
    defenses = _conditional_defenses(context, attack)
    judged = [power, *defenses] if power and condition_text(power) else defenses
    choices = [Choice((each.id,), f"Not {each.title}'s") for each in judged]
    if len(defenses) > 1:
        choices.append(Choice(tuple(each.id for each in defenses), "None of the defenses'"))
    if choices:
        yield Field("unmet", "Conditions met", attack.unmet, (Choice((), "All"), *choices))
