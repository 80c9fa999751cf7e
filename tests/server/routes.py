"""Every way into the server, as the server itself lists them, and who may use each.

A command, event or route that is missing from these lists fails access/test_route_authorisation.py.
"""

import json
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from hexfall.store.database import FILE_NAME
from hexfall.store.store import Store
from hexfall.web import app
from tests.importers.hdc_files import document
from tests.importers.map_files import quarters, saved, uvtt
from tests.server.client import YARD

_FIST = {"id": "blast", "dice": "1d4", "base": 10, "type": "physical", "pr": 0, "ranged": True}
_STURDY = {"str": 15, "end": 12, "agl": 14, "int": 10, "hp": 900, "pr": 900, "block": 4, "move": 20}
YARDS = {
    "hero5": YARD,
    "hero6": YARD | {"ruleset": "hero6"},
    "openhero": YARD
    | {
        "ruleset": "openhero",
        "tokens": [token | {"sheet": _STURDY | {"attacks": [_FIST]}} for token in YARD["tokens"]],
    },
}

GM, OWNER, SEATED = {"gm"}, {"gm", "ann"}, {"gm", "ann", "ben"}
"""Whatever a test names is Ann's, so Ben stands for every other player."""

COMMANDS = (
    (
        GM,
        """add_scene set_scene award_experience experience file_character take_back_award
        run_autopilot
        add add_map alter apply build change_map demolish deploy discard_map end_combat fog
        forget_save_point ground hand_over knockback light mark move_end reshape_floor
        add_storey erase_floor ladder lay_floor stairs
        options pass_time pause pave
        place redo remove rename_map repair resize restore condition restore_map reveal rewind rule
        save_point set settings slide start_combat suggest trace trigger undo weakness""",
    ),
    (
        OWNER,
        """abort aim allocate answers attack brace character check defend detect
        discard_character door
        erase escape face fire follow_up go_on hold improvise interrupt levels lie_down march
        move move_held odds offers orders part pass perceive pick_up power presence ready
        dismiss recover release reload revert stabilise talent
        roll_with rouse route save_character shift snipe stalk stand switch_light turn
        arrange_dock autopilot delete_chat undo_edit""",
    ),
    ({"ann"}, "take_back"),
    (SEATED, "appraise chat draw measure roll roster sheet"),
    (SEATED | {"spectator"}, "ruler turn_order"),
)
WHO_MAY_SEND = {do: who for who, names in COMMANDS for do in names.split()}

WATCHERS = SEATED | {"spectator", "gm as ann"}
WHO_MAY_EMIT = {"resync": WATCHERS, "earlier": WATCHERS, "signal": SEATED}
"""The socket's other events."""


class Route(NamedTuple):
    who: set[str]
    query: dict[str, str] = {}
    body: Any = None
    """JSON, or a file's bytes."""


HOST, AT_THE_TABLE = {"host"}, SEATED | {"spectator"}
KEYED = AT_THE_TABLE | {"host", "invitation"}
ANYBODY = KEYED | {"nobody", "a guess"}
SCENARIO = json.dumps(YARD).encode()
SHORT_FIGHT = {"map": {"radius": 5}, "tokens": [{"id": "thug", "at": [2, 0], "sheet": {}}]}
# As bytes, so that no spoiled field starts a process. web/test_rehearsal.py tries those.
REHEARSAL = b'{"map": "MAP", "counts": {"bolt": 0}, "fights": 1}'
REHEARSED_FIGHT = b'{"map": "MAP", "counts": {"bolt": 0}, "run": 0}'
"""MAP stands for the id of the short fight's map."""
PICTURE = saved(quarters((80, 60)))
EXPORTED = b"stands for the table's own export"
PAGE = {"id": "a" * 32}
"""Ann's page, which all may edit."""
LIBRARY_CHARACTER, LIBRARY_MAP = {"id": "c" * 32}, {"id": "d" * 32}
"""They stand for items in the library."""
PAGE_PICTURE = {"id": "stands for the picture on that page"}

# In an order in which each can succeed. Those that stop links come last.
ROUTES = {
    "GET /": Route(ANYBODY),
    "GET /join": Route(ANYBODY),
    "GET /healthz": Route(ANYBODY),
    "GET /assets/<path:filename>": Route(ANYBODY),
    "GET /pictures/<picture_id>": Route(ANYBODY),  # its id is the secret
    "GET /api/key": Route(KEYED),
    "POST /api/join": Route({"invitation"}, body={"name": "Cy", "seat": None}),
    "POST /api/host-key": Route(HOST),
    "GET /api/tables": Route(HOST),
    "POST /api/tables": Route(HOST, body={"encounter": "street", "title": "", "preset": None}),
    "POST /api/tables/from-file": Route(HOST, body=SCENARIO),
    "POST /api/tables/import": Route(HOST, body=EXPORTED),
    "GET /api/tables/<table_id>/export": Route(HOST),
    "POST /api/tables/<table_id>/gm-link": Route(HOST),
    "GET /api/tables/<table_id>/posting": Route(HOST),
    "POST /api/tables/<table_id>/posting": Route(HOST, body={"wait_seconds": 60, "mentions": []}),
    "POST /api/tables/<table_id>/test-post": Route(HOST),
    "POST /api/tables/<table_id>/stop-posting": Route(HOST),
    "GET /api/tiles/<picture_id>/<int:level>/<int:column>/<int:row>": Route(AT_THE_TABLE),
    "POST /api/tiles/<picture_id>/squares": Route(
        AT_THE_TABLE, body={"level": 0, "tiles": [{"column": 0, "row": 0, "runs": "AAE="}]}
    ),
    "GET /api/replay": Route(AT_THE_TABLE, {"since": "0", "until": "2"}),
    "GET /api/log": Route(AT_THE_TABLE, {"since": "0", "format": "bbcode", "picture": "a.png"}),
    "GET /api/character": Route(OWNER, {"id": "ace"}),
    "POST /api/characters": Route(OWNER, {"over": "ace"}, document().encode("utf-16")),
    "POST /api/portraits": Route(SEATED, body=PICTURE),
    "GET /api/notebook/pages": Route(AT_THE_TABLE, {"search": "plan"}),
    "GET /api/notebook/overview": Route(AT_THE_TABLE, {"map": "map-1"}),
    "GET /api/notebook/page": Route(AT_THE_TABLE, PAGE),
    "GET /api/notebook/picture": Route(AT_THE_TABLE, PAGE_PICTURE),
    "POST /api/notebook/pictures": Route(SEATED, body=PICTURE),
    "POST /api/notebook/save": Route(
        SEATED, body=PAGE | {"title": "Plan", "text": "Run.", "folder": "", "revision": 0}
    ),
    "POST /api/notebook/share": Route(
        GM, body=PAGE | {"sharing": "shared", "readers": [], "show": True}
    ),
    "POST /api/notebook/pin": Route(GM, body=PAGE | {"pin": {"map": "map-1", "at": [0, 0]}}),
    "POST /api/notebook/rename-folder": Route(GM, body={"folder": "Old", "to": "New"}),
    "POST /api/notebook/delete": Route(OWNER, body=PAGE | {"is_deleted": True}),
    "POST /api/notebook/erase": Route(GM, body=PAGE),
    "GET /api/library": Route(GM | HOST),
    "GET /api/library/character": Route(GM | HOST, LIBRARY_CHARACTER),
    "POST /api/library/take-map": Route(GM, body=LIBRARY_MAP),
    "POST /api/library/characters": Route(HOST, body=document().encode("utf-16")),
    "POST /api/tables/<table_id>/to-library": Route(HOST, body={"character": "bolt", "map": None}),
    "POST /api/library/remove": Route(HOST, body=LIBRARY_CHARACTER),
    "GET /api/encounters": Route(GM),
    "GET /api/scenario": Route(GM, {"map": "map-1"}),
    "POST /api/rehearse": Route(GM, body=REHEARSAL),
    "POST /api/rehearsed-fight": Route(GM, body=REHEARSED_FIGHT),
    "GET /api/export": Route(GM),
    "POST /api/erase-map": Route(GM, body={"target": "map-1"}),
    "POST /api/copy": Route(GM, body={"ruleset": "hero6"}),
    "POST /api/tables/for-character": Route(GM | HOST, body=document().encode("utf-16")),
    "POST /api/map-preview": Route(GM | HOST, {"name": "a.dd2vtt"}, uvtt(picture=PICTURE)),
    "POST /api/maps": Route(GM | HOST, {"choices": "{}"}, uvtt(picture=PICTURE)),
    "POST /api/map": Route(GM, body=SCENARIO),
    "GET /api/reach": Route(GM),
    "GET /api/sharing": Route(HOST),
    "POST /api/sharing/network": Route(HOST, body={"address": None}),
    "POST /api/sharing/tunnel": Route(HOST, body={"open": False}),
    "POST /api/sharing/lasting-address": Route(HOST, body={"address": None}),
    "POST /api/seat-requests": Route({"invitation"}, body={"seat": "ben"}),
    "GET /api/seat-requests": Route(GM),
    "POST /api/seat-requests/answer": Route(GM, body={"id": "gone", "let_in": False}),
    "POST /api/invitation": Route(GM),
    "POST /api/seat-link": Route(GM, body={"seat": "ann", "renew": False}),
    "POST /api/spectator-link": Route(GM, body={"renew": False}),
    "POST /api/stop-spectators": Route(GM),
    "POST /api/close-invitation": Route(GM),
    "POST /api/remove-player": Route(GM, body={"seat": "ann"}),
    "POST /api/renew-gm-link": Route(GM),
    "POST /api/tables/<table_id>/delete": Route(HOST),
    "POST /api/tables/<table_id>/undelete": Route(HOST),
    "POST /api/tables/<table_id>/erase": Route(HOST),
}


class Served(NamedTuple):
    routes: set[str]
    events: set[str]


@cache
def served():
    with TemporaryDirectory() as folder:
        site = app.create(store := Store(Path(folder)))
        store.close()
    routes = {
        f"{method} {rule}"
        for rule in site.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    events = site.extensions["socketio"].server.handlers["/"].keys() - {"connect", "disconnect"}
    return Served(routes, events)


def stored(server, table_id=None):
    """Every row that the database has, or that it has of one table."""
    with closing(sqlite3.connect(server.data / FILE_NAME)) as connection:
        return [
            set(connection.execute(f"SELECT {what} WHERE ?1 IS NULL OR {column} = ?1", [table_id]))
            for what, column in (
                ("id, title, deleted FROM tables", "id"),
                ("table_id, seq FROM journal", "table_id"),
                ("table_id, id FROM pictures", "table_id"),
                ("table_id, version FROM notebook_pages", "table_id"),
                ("table_id, id FROM notebook_pictures", "table_id"),
                ("id FROM library_items", "id"),
                ("* FROM keys", "table_id"),
                ("table_id, settings FROM posting", "table_id"),
            )
        ]
