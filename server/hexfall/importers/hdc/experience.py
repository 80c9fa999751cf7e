"""Imports a character's experience, and the points that it had before any."""

from xml.etree.ElementTree import Element

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.values import MAX_NUMBER

_BASE_INCLUDES_DISADVANTAGES = ByEdition(fifth=False, sixth=True)


def experience_fields(root: Element, edition: Edition, disadvantages: int) -> dict[str, int]:
    """Returns the sheet's fields. With no experience the file's budget is often only a default."""
    base, most, earned = (
        _points(root, key) for key in ("BASE_POINTS", "DISAD_POINTS", "EXPERIENCE")
    )
    if not earned:
        return {}
    start = base + min(disadvantages, most)
    if edition.pick(_BASE_INCLUDES_DISADVANTAGES):
        start -= most
    return {"experience": earned, "starting_points": max(0, min(start, MAX_NUMBER))}


def _points(root: Element, key: str) -> int:
    found = root.find("BASIC_CONFIGURATION")
    text = "" if found is None else found.get(key, "").strip()
    return min(int(text), MAX_NUMBER) if text.isdecimal() and len(text) < 20 else 0
