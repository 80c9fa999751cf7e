"""The step from version 0.2.0's tables: database formats 1 and 2, and exported format 1."""

import re
from functools import partial
from itertools import count
from typing import Any
from zlib import crc32

from hexfall.table import names
from hexfall.upgrades.format_3_sheets import HERO, upgrade_sheet
from hexfall.upgrades.format_3_tokens import upgrade_task, upgrade_token
from hexfall.upgrades.rebuild import Json, Reuser, Step, differences, renamed, undone

_FIGHT_NAMES = {"desk_dice": "manual_dice"}
_ENTRY_NAMES = {"veils": "hidden_events", "desk_dice": "manual_dice"}
_HIDDEN_EVENTS_NAMES = {"dark": "unseen_hexes", "missed": "missed_all"}
_REWIND = ["The GM rewinds to a save point."]
_MIN_WORD = 3
_PLAIN_WORDS = "wall door window curtain object"


class ToFormat3(Step):
    def __init__(self) -> None:
        self._reuser = Reuser()
        self._stand_ins: dict[str, Json] = {}
        """By map: the owner of each hero that it was added with."""
        self._discarded: dict[str, Json] = {}
        self._renamed_at: dict[str, int] = {}
        """The first renaming of each character, wall or object whose id spells its old name."""

    def survey(self, entry: Json) -> None:
        changes_map = any(change["path"] == ["map_id"] for change in entry["changes"])
        for change in entry["changes"]:
            match change["path"]:
                case ["maps", key] if "new" in change:
                    tokens = change["new"]["fight"]["tokens"].items()
                    heroes = {each: token["owner"] for each, token in tokens if token["owner"]}
                    self._stand_ins.setdefault(key, heroes)
                case ["maps", key] if not changes_map:
                    self._discarded[key] = {"title": change["old"]["title"], "seq": entry["seq"]}
                case [*_, "fight", "tokens", key, "name"] | ["roster", key, "token", "name"]:
                    if _spells_a_dropped_word(key, change.get("old", ""), change.get("new", "")):
                        self._renamed_at.setdefault(key, entry["seq"])
                case [*_, "fight", "board", "walls" | "objects", key, "name"]:
                    old, new = change.get("old") or key, change.get("new") or key
                    if _spells_a_dropped_word(key, old, f"{new} {_PLAIN_WORDS}"):
                        self._renamed_at.setdefault(key, entry["seq"])

    def state(self, old: Json) -> Json:
        ruleset, reuser = old["ruleset"], self._reuser
        reuser.next_state()
        maps = reuser.each(
            old.get("maps", {}), lambda each: each | {"fight": self._fight(ruleset, each["fight"])}
        )
        return old | {
            "fight": self._fight(ruleset, old["fight"]),
            "maps": {
                key: each | {"stand_ins": self._stand_ins.get(key, {})}
                for key, each in maps.items()
            },
            "roster": reuser.each(old.get("roster", {}), partial(_roster_entry, ruleset)),
        }

    def _fight(self, ruleset: str, old: Json) -> Json:
        return renamed(old, _FIGHT_NAMES) | {
            "tokens": self._reuser.each(old["tokens"], partial(upgrade_token, ruleset)),
            "agenda": [upgrade_task(ruleset, task) for task in old["agenda"]],
        }

    def entry(self, old: Json, before: Json, after: Json) -> Json:
        entry = renamed(old, _ENTRY_NAMES)
        entry["events"] = _events(old["events"])
        entry["hidden_events"] = {
            seat: renamed(each, _HIDDEN_EVENTS_NAMES) for seat, each in old.get("veils", {}).items()
        }
        if saved := old.get("saved"):
            entry["saved"] = saved | {"fight": self._fight(after["ruleset"], saved["fight"])}
        if edit := old.get("edit"):
            entry["edit"] = _roster_edit(edit, after)
        if any(each.get("parts") == _REWIND and each["tone"] == "clock" for each in old["events"]):
            # Which save point it went to was not recorded.
            points = list(before["save_points"])
            entry["rewinds_to"] = int(points[0]) if len(points) == 1 else old["seq"]
        return entry

    def latest(self, new: Json) -> Json:
        return new | {
            "seats": _with_distinct_names(new["seats"]),
            "aliases": self._aliases(new),
            "discarded_maps": self._discarded,
        }

    def _aliases(self, state: Json) -> Json:
        tokens, aliases = state["fight"]["tokens"], {}
        taken = set(tokens)
        for key, seq in self._renamed_at.items():
            if not (tokens.get(key) or state["roster"].get(key, {})).get("owner"):
                ids = (f"token-{number % 10**6:06}" for number in count(crc32(b"%d" % seq)))
                taken.add(alias := next(each for each in ids if each not in taken))
                aliases[key] = {"id": alias, "seq": seq}
        return aliases


def _events(old: Any) -> Any:
    """Upgrades the mentions of tokens, wherever they are inside events."""
    if isinstance(old, list):
        return [_events(each) for each in old]
    if not isinstance(old, dict):
        return old
    parts = renamed(old, {"hidden_from_all_but": "visible_only_to"})
    return {key: _events(each) for key, each in parts.items()}


def _spells_a_dropped_word(token_id: str, old_name: str, new_name: str) -> bool:
    old, new = old_name.casefold(), new_name.casefold()
    words = [word for word in re.findall(r"[^\W_]+", old) if len(word) >= _MIN_WORD]
    return any(word in token_id.casefold() and word not in new for word in words or [old])


def _with_distinct_names(seats: Json) -> Json:
    players = {key: seat["name"] for key, seat in seats.items() if not seat.get("watches")}
    return seats | {
        key: seats[key] | {"name": name} for key, name in names.distinct(players).items()
    }


def _roster_entry(ruleset: str, old: Json) -> Json:
    token = old["token"]
    if ruleset == HERO and "sheet" in token:
        token = token | {"sheet": upgrade_sheet(token["sheet"])}
    return old | {"token": token, "original": None}


def _roster_edit(old: Json, state_after: Json) -> Json:
    """An edit records changes to one roster entry, which the state before it may not have held."""

    def upgraded(document: Json) -> Json:
        entry = document["dossier"]
        return {"entry": entry and _roster_entry(state_after["ruleset"], {"size": 1} | entry)}

    stored = state_after["roster"].get(old["character"])
    after = {"dossier": stored and stored | {"revision": 0}}
    return old | {"changes": differences(upgraded(undone(after, old["changes"])), upgraded(after))}
