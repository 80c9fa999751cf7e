"""A typed whisper reaches the player that was meant, or nobody."""

from playwright.sync_api import expect

from tests.server.client import YARD, api, key_from


def test_a_name_that_starts_another_is_never_guessed(server, visit):
    key = server.new_table(YARD)["gm"]
    invitation = key_from(api(server, "invitation", key))
    for name in ("Jo", "Jo  Beth"):
        key_from(api(server, "join", invitation, {"name": name}))
    gm = visit(f"{server.url}/join#{key}")
    gm.fill("Chat", "/w Jo Beth is the traitor")
    expect(gm.alert).to_contain_text("It could be for Jo or Jo Beth")
    for typed, heard in {
        '/w "jo" Beth is the traitor': "to Jo: Beth is the traitor",
        "/w “Jo Beth” run": "to Jo Beth: run",
        "/w JO  Bethany Knows": "to Jo: Bethany Knows",
    }.items():
        gm.fill("Chat", typed)
        expect(gm.log).to_contain_text(heard)
    expect(gm.log).not_to_contain_text("to Jo Beth: is")
