"""Reads a Side Effect, whose effect a file gives only in words."""

import re
from typing import Any, NamedTuple, get_args

from hexfall.importers.hdc.draft import truncate
from hexfall.importers.hdc.items import Node
from hexfall_rules.hero.active_effects import Adjustable
from hexfall_rules.hero.formula import parse
from hexfall_rules.hero.powers.modifiers import MAX_CONDITION_LENGTH

_STOCK_WORDS = re.compile(r"(?:(?:minor|major|extreme) )?side effects?:?", re.IGNORECASE)
_PENALTY = re.compile(r"[-−\u2013] ?(\d\d?) ?(?:to )?([od]cv(?: ?(?:/|&|and) ?[od]cv)?)\b")
_DICE = r"(?P<dice>\d{1,2}(?:½|\.5)?d6(?:\+1d3|[-+]\d)?)"
_VALUE = rf"(?P<value>{'|'.join(get_args(Adjustable))})"
_ROLLS = (
    re.compile(rf"(?:takes? )?{_DICE}(?: normal)?(?: damage)?"),
    re.compile(rf"{_DICE} drain {_VALUE}"),
    re.compile(rf"{_DICE} {_VALUE} drain"),
    re.compile(rf"drains? {_VALUE},? {_DICE}"),
    re.compile(rf"drains? {_DICE} {_VALUE}"),
)
_GAME_TERMS = re.compile(
    rf"\d|\b(?:{_VALUE}|half|damage|drain|stunned|blind|flash|prone|knock\w*|unconscious|entangle"
    r"|transform|unluck|suppress|dispel|blast|attack)(?:s|ed)?\b",
    re.IGNORECASE,
)
_ALWAYS = "ALWAYSOCCURS"


class SideEffect(NamedTuple):
    amounts: dict[str, Any]
    """The modifiers that stand for it."""
    is_applied: bool
    """Whether those leave out nothing that would change a number."""


def words_of(effect: Node) -> str:
    texts = (effect.text(key) for key in ("ALIAS", "OPTION_ALIAS", "INPUT", "COMMENTS"))
    said = (_STOCK_WORDS.sub("", text).strip(" ,;()") for text in texts)
    return ", ".join(filter(None, said))


def is_only_description(effect: Node) -> bool:
    """Whether a Side Effect says what it is, and that is nothing which a fight measures."""
    words = words_of(effect)
    return effect.xmlid == "SIDEEFFECTS" and bool(words) and not _GAME_TERMS.search(words)


def read_side_effect(effect: Node, can_fail: bool) -> SideEffect:
    details = (*effect.adders, *effect.modifiers)
    always = any(each.xmlid == _ALWAYS for each in details)
    others = [each.phrase for each in details if each.xmlid != _ALWAYS]
    words = words_of(effect)
    amounts: dict[str, Any] = {}
    if not others:  # those put it on somebody else, or change when it comes
        if always:
            words, amounts = _without_penalties(words)
        if (always or can_fail) and (roll := _roll(words)):
            words, amounts = "", amounts | roll
    if words or not amounts:
        text = "; ".join((words or effect.text("OPTION_ALIAS") or "not described", *others))
        amounts["side_effect_text"] = truncate(text, MAX_CONDITION_LENGTH)
    if always and amounts.keys() & {"side_effect", "side_effect_text"}:
        amounts["side_effect_always"] = True
    is_harmless = bool(words) and not _GAME_TERMS.search(words)
    return SideEffect(amounts, "side_effect_text" not in amounts or is_harmless)


def _without_penalties(words: str) -> tuple[str, dict[str, Any]]:
    """Returns the CV penalties that some words give, if they say nothing else."""
    text = words.lower()
    if re.sub(r"\band\b|\W", "", _PENALTY.sub("", text)):
        return words, {}
    found = _PENALTY.findall(text)
    return "", {f"{cv}_penalty": int(n) for n, cvs in found for cv in ("ocv", "dcv") if cv in cvs}


def _roll(words: str) -> dict[str, Any]:
    if not (found := next(filter(None, (each.fullmatch(words.lower()) for each in _ROLLS)), None)):
        return {}
    try:
        dice = {"side_effect": str(parse(found["dice"]))}
    except ValueError:
        return {}
    drained = found.groupdict().get("value")
    return dice | {"side_effect_drains": drained} if drained else dice
