"""The GM brings on the night, and a player finds a foe with a carried light."""

from playwright.sync_api import expect

from tests.browser.fights import ALLEY

# Whether the night's canvas is lighter than its shade at a point of the page.
IS_LIT = """([x, y, expected]) => {
    const canvas = document.querySelector("canvas.night");
    const box = canvas?.getBoundingClientRect();
    const pixel = canvas?.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data;
    return pixel?.[3] > 0 && pixel[0] > 100 === expected;
}"""


def looks_lit(seat, place, expected=True):
    seat.page.wait_for_function(IS_LIT, arg=[*seat.pixel(place), expected])


def test_night_falls_and_a_player_switches_a_light(sit):
    lamp = {"id": "lamp", "at": [1, 3], "radius": 3}
    hero, villain, thug = ALLEY["tokens"]
    tokens = [hero, villain | {"at": [-1, -1]}, thug]
    gm, ana = sit(ALLEY | {"map": ALLEY["map"] | {"lights": [lamp]}, "tokens": tokens}, "ana")

    gm.page.get_by_role("combobox", name="Light").select_option("Dark")
    expect(ana.token("villain")).to_have_count(0)
    expect(ana.token("thug")).to_be_visible()
    looks_lit(ana, [0, 3])
    looks_lit(ana, [3, 3], False)  # behind the wall
    looks_lit(ana, [-1, -1], False)

    gm.click("hero")
    gm.choose("Blast")
    gm.point_at("villain")
    expect(gm.card("Aim")).to_contain_text("unlit in the dark")
    gm.fill("Carried light", 2)
    expect(ana.token("villain")).to_be_visible()
    looks_lit(ana, [-1, -1])

    ana.button("Light off").click()
    expect(ana.token("villain")).to_have_count(0)
    looks_lit(ana, [-1, -1], False)
    expect(ana.button("Light on")).to_be_visible()
    gm.check_access()
