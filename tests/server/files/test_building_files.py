"""A building's files over HTTP: in, out and in again."""

import json

from tests.importers.maps.test_storeys import png, room
from tests.server.client import api, key_from
from tests.server.files.test_map_files import bring, brought, pixels


def test_each_storeys_picture_is_served_and_survives_an_export(table, connect):
    files = [room(), room(picture=png(colour="blue"))]
    listed = json.dumps([{"name": f"inn {n}", "size": len(data)} for n, data in enumerate(files)])
    assert "The sizes" in bring(table, files[0], files=listed).json()["error"]
    table.gm.do("change_map", to=brought(table, b"".join(files), files=listed)["id"])
    exported = api(table.server, "scenario", table.keys["gm"], method="GET").content
    key = key_from(api(table.server, "tables/from-file", table.server.host_key, data=exported))

    copy = connect(table.server, key).state["map"]
    [upper] = copy["storey_pictures"]
    assert (upper["base"], copy["floors"]) == (2, table.gm.state["map"]["floors"])
    for picture, channel in ((copy["picture"], 0), (upper["picture"], 2)):
        sent = api(table.server, f"tiles/{picture['id']}/0/0/0", key, method="GET")
        assert pixels(sent)[10, 10, :3].argmax() == channel
