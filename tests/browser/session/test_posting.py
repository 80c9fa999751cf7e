"""The host sets where a table posts, and the GM is told when a post fails."""

from playwright.sync_api import expect

from tests.chat_service import TOPIC, ChatService
from tests.server.client import YARD, api


def test_the_host_starts_posting_and_hears_of_a_failure(server, visit):
    keys = server.new_table(YARD)
    gm = visit(f"{server.url}/join#{keys['gm']}")
    gm.button("Sound and notifications").click()
    dialog = gm.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Only the host sets this")

    gm.page.goto(server.link)
    gm.page.wait_for_url(f"{server.url}/")
    gm.page.goto(f"{server.url}/join#{keys['gm']}")
    gm.button("Sound and notifications").click()
    with ChatService() as service:
        gm.page.get_by_label("Address to post to").fill(service.address)
        gm.button("Start posting").click()
        with gm.page.expect_response(lambda answer: "@annie" in answer.text()):
            gm.page.get_by_label("Mention for ann").fill("annie")
            gm.press("Tab")
        gm.button("Send a test").click()
        expect(dialog).to_contain_text("The test post was sent.")
        assert service.message(1).startswith("@annie This is a test.")
        assert TOPIC not in gm.page.content()
        gm.check_access()
        gm.press("Escape")

        service.status = 403
        api(server, f"tables/{keys['table']}/posting", server.host_key, {"wait_seconds": 1})
        gm.button("Start combat").click()
        banner = gm.page.get_by_text("A turn was not posted. ntfy refused the post")
        expect(banner).to_be_visible(timeout=30_000)
        banner.get_by_role("button", name="Check").click()
        dialog.get_by_role("button", name="Stop").click()
        gm.button("Stop posting").click()
        expect(banner).to_have_count(0)
