"""Turns a journal entry's JSON into the bytes that the database keeps, and back."""

import zlib

# SQLite gives a row of more than about 1,000 bytes a whole page more, so long entries are deflated.
# A plain move is shorter, and is spared the time.
MAX_PLAIN_BYTES = 1000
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


def to_stored(json: bytes) -> bytes:
    if len(json) <= MAX_PLAIN_BYTES:
        return json
    # Setting up zlib's usual tables would take longer than deflating most entries.
    deflater = zlib.compressobj(wbits=13, memLevel=5, zdict=_COMMON)
    return deflater.compress(json) + deflater.flush()


def from_stored(stored: bytes) -> bytes:
    """Returns an entry's JSON. Deflated data never starts with a brace."""
    if stored.startswith(b"{"):
        return stored
    try:
        return zlib.decompressobj(zdict=_COMMON).decompress(stored)
    except zlib.error as error:
        raise ValueError(f"an entry cannot be read: {error}") from None
