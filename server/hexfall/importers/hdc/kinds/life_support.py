"""Imports Life Support, and finds the same hazards in the words of an NND."""

import re

from hexfall.importers.hdc.draft import SheetDraft, slug
from hexfall.importers.hdc.items import Item
from hexfall.importers.hdc.powers import add_power
from hexfall_rules.hero.powers.effects.life_support import LifeSupport

# Each hazard's adder, and the words with which an NND names it.
_HAZARDS = {
    "breathing": ("SELFCONTAINEDBREATHING", r"self.?contained"),
    "heat": ("INTENSEHEAT", r"\bheat\b"),
    "cold": ("INTENSECOLD", r"\bcold\b"),
    "radiation": ("HIGHRADIATION", r"radiation"),
    "pressure": ("HIGHPRESSURE", r"high pressure"),
    "vacuum": ("LOWPRESSUREVACUUM", r"vacuum|low pressure"),
    "poison": ("", r"poison|toxin|venom"),
    "disease": ("", r"disease"),
}
_IMMUNITIES = {"ALLPOISON": "poison", "ALLDISEASE": "disease"}
_NAMES_LIFE_SUPPORT = re.compile(r"life support|\bLS\b|immun|self.?contained", re.IGNORECASE)


def hazard_named(text: str) -> str | None:
    """Returns the one hazard that an NND's defense names as Life Support, if there is one."""
    named = [key for key, (_, words) in _HAZARDS.items() if re.search(words, text, re.IGNORECASE)]
    return named[0] if len(named) == 1 and _NAMES_LIFE_SUPPORT.search(text) else None


def life_support(item: Item, draft: SheetDraft) -> None:
    by_adder = {xmlid: key for key, (xmlid, _) in _HAZARDS.items()}
    against = []
    for adder in item.adders:
        immunity = next((v for k, v in _IMMUNITIES.items() if adder.option.startswith(k)), None)
        against.append(by_adder.get(adder.xmlid) or immunity or slug(adder.phrase)[:30])
    item.used.update(item.adders)
    power = add_power(LifeSupport, item, draft, {}, against=", ".join(dict.fromkeys(against)))
    draft.list_as_equipment(item)
    draft.report_automated(item, f"stops an NND of {power.against or 'nothing'}".replace("_", " "))
