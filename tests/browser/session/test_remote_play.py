"""From a fresh data folder to a remote player's attack, by clicks alone, on two evenings."""

import re

from playwright.sync_api import expect

from hexfall.web.app import PAGE

TUNNEL_LINK = re.compile(r"^https://stand-in-\w+\.trycloudflare\.com/join#.")
ENCOUNTER = "Hold-up on Meridian Street"


def copy_invitation(gm):
    expect(gm.page.get_by_label("Invitation", exact=True)).to_have_value(TUNNEL_LINK)
    expect(gm.page.get_by_role("img", name="QR code")).to_be_visible()
    gm.button("Copy").click()
    link = gm.page.evaluate("navigator.clipboard.readText()")
    gm.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    return link


def drop_file(seat, size):
    seat.page.evaluate(
        """(size) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(size)], "hero.hdc"));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        size,
    )


def has_qr_encoder(seat):
    urls = seat.page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    scripts = (PAGE / "assets" / url.rpartition("/")[2] for url in urls if url.endswith(".js"))
    return any(b"Data too long" in script.read_bytes() for script in scripts)  # one of its errors


def test_a_remote_player_attacks_and_comes_back_at_a_new_address(stand_in, own_server, visit):
    gm = visit(own_server.link)
    gm.button(ENCOUNTER).click()
    gm.button("Invite").click()
    internet = gm.page.get_by_role("group", name="On the internet")
    expect(gm.page.get_by_role("dialog")).to_contain_text("works only on this computer")
    gm.button("Open to the internet").click()
    expect(internet.get_by_label("Install command")).to_have_value(re.compile("cloudflared"))
    stand_in.install()
    first_link = copy_invitation(gm)

    ana = visit(first_link, **stand_in.browser_options())
    ana.page.get_by_label("Your name").fill("Ana")
    ana.page.get_by_role("radio", name="Kestrel").check()
    ana.button("Take a seat").click()
    expect(ana.dock).to_contain_text("Kestrel")
    ana.attack("thug_2", using="Throwing Disc")
    expect(gm.log).to_contain_text(re.compile("Kestrel (hits|misses) Thug 2"))
    gm.undo()
    expect(gm.card("Knockback")).to_have_count(0)
    assert (has_qr_encoder(gm), has_qr_encoder(ana)) == (True, False)

    # The host is told when the tunnel drops, with the dialog closed.
    stand_in.set_mood("crash")
    expect(gm.page.locator(".banners")).to_contain_text("The tunnel has stopped")
    expect(ana.page.locator(".banners")).to_contain_text("ask the GM for a new invitation")
    gm.button("Details").click()
    expect(internet.get_by_role("button", name="Try again")).to_be_visible()
    gm.check_access()
    ana.page.close()
    stand_in.set_mood("good")

    # Next week.
    own_server.kill()
    own_server.start()
    gm.page.goto(own_server.link)
    gm.page.locator(".listing").get_by_role("button", name=re.compile(f"^{ENCOUNTER}")).click()
    gm.button("Invite").click()
    expect(gm.button("Open to the internet")).to_be_visible()
    assert not stand_in.is_running()
    gm.button("Open to the internet").click()
    second_link = copy_invitation(gm)
    assert second_link.split("/")[2] != first_link.split("/")[2]

    ana = visit(second_link, **stand_in.browser_options())
    request = gm.page.get_by_role("group", name="Ana is back")
    ana.button("I am Ana").click()
    request.get_by_role("button", name="Refuse").click()
    ana.button("Back to the invitation").click()
    ana.button("I am Ana").click()
    expect(request).to_contain_text(
        ana.page.locator("p", has_text="your number").locator("strong").inner_text()
    )
    expect(ana.dock).to_have_count(0)
    request.get_by_role("button", name="Let in").click()
    expect(ana.dock).to_contain_text("Kestrel")
    expect(request).to_have_count(0)
    ana.attack("thug_3", using="Throwing Disc")
    expect(gm.log).to_contain_text(re.compile("Kestrel (hits|misses) Thug 3"))

    # A file that the tunnel would not carry is not sent. Another proxy's limit may be lower.
    drop_file(ana, 100_000_001)
    expect(ana.page.get_by_text("the tunnel carries at most 100 MB")).to_be_visible()
    gm.page.route("**/api/characters*", lambda route: route.fulfill(status=413, body="<html>"))
    drop_file(gm, 10)
    expect(gm.page.get_by_text("too large for the proxy or tunnel")).to_be_visible()
