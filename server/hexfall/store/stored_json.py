"""Turns the JSON of journal entries and snapshots into the bytes that are stored, and back."""

import zlib
from collections.abc import Callable
from functools import partial

# SQLite gives a row of more than about 1,000 bytes a whole page more, and the other columns take
# about 150. So longer entries are deflated. A short move is spared the time.
MAX_PLAIN_BYTES = 850
# The text that long entries have in common. Stored entries depend on it, so it can never change.
_COMMON = (
    b'"look":"","colour":null,"facing":0,"mass":0,"base":null,"ladder":false"objects""scenery"'
    b'"floors","hexes"],"form":"tail"},"heights":["struck""flew""impacts":["now","stun"]"end"]'
    b',"def":5,"body":3,"height":2.0,"kind":"wall","state":"closed","name":"","material":"brick",'
    b'"worn":[],"secret":false,"transparent":false,"passable":false,"hardened":0,"base":null,'
    b'"ed":null},"index":1},{"path":["fight","memories","","board","walls","wall-1"],"new":{"id":'
    b'"wall-1","from":[,"to":[,"from"],"new":[,"to"],"new":["tokens"],"new":["'
    b'{"seq":1,"seat":"","author":"","changes":[{"path":["fight","tokens","","at"],"new":[],"old":['
    b']},{"path":["fight","tokens","","facing"],"new":0,"old":1},{"path":["seq"],"new":,"old":},'
    b'{"path":["history","done"],"new":},{"path":["fight_changed_at"],"new":},{"path":['
    b'"may_take_back"],"new":null,"old":"},{"path":["fight","memories","","explored"],"new":"eJ",'
    b'"old":"","form":"cells"}],"events":[{"type":"walked","who":{"type":"name","id":"","text":"",'
    b'"visible_only_to":null,"is_thing":false},"path":[[]]},{"type":"line","parts":[{"type":"name",'
    b'" moves ","."],"tone":"plain","why":[]}],"history":{"done":1,"undone":null},"hidden_events":{'
    b'"":{"unseen":[""],"unseen_hexes":[[]],"missed_all":true},"'
)


def stored_entry(json: bytes) -> bytes:
    if len(json) <= MAX_PLAIN_BYTES:
        return json
    # Setting up zlib's usual tables would take longer than deflating most entries.
    deflater = zlib.compressobj(wbits=13, memLevel=5, zdict=_COMMON)
    return deflater.compress(json) + deflater.flush()


def entry_json(stored: bytes) -> bytes:
    return _json_of(stored, zlib.decompressobj(zdict=_COMMON).decompress)


def stored_snapshot(json: bytes) -> bytes:
    """At the quickest level, deflating takes about as long as it saves in writing."""
    return zlib.compress(json, level=1)


def snapshot_json(stored: bytes) -> bytes:
    # A buffer of about the right size halves the memory that this takes.
    return _json_of(stored, partial(zlib.decompress, bufsize=8 * len(stored)))


def _json_of(stored: bytes, inflate: Callable[[bytes], bytes]) -> bytes:
    """Deflated data never starts with a brace."""
    try:
        return stored if stored.startswith(b"{") else inflate(stored)
    except zlib.error as error:
        raise ValueError(f"stored data cannot be read: {error}") from None
