"""The GM makes a wall passable and a door see-through, and the player's page follows."""

from playwright.sync_api import expect

ROOMS = {
    "map": {
        "radius": 9,
        "corners": [[-5, -4], [6, 4]],
        "fog": "sight",
        "walls": [
            {"id": "wall", "from": [-1.5, -9], "to": [-1.5, 9], "material": "cloth"},
            {"id": "north", "from": [1.5, -9], "to": [1.5, -1], "material": "brick"},
            {"id": "door", "from": [1.5, -1], "to": [1.5, 1], "kind": "door", "material": "wood"},
            {"id": "south", "from": [1.5, 1], "to": [1.5, 9], "material": "brick"},
        ],
    },
    "tokens": [{"id": "hero", "at": [0, 0], "owner": "ana"}, {"id": "foe", "at": [4, 0]}],
}


def test_the_gm_makes_a_door_see_through_and_a_wall_passable(sit):
    gm, ana = sit(ROOMS, "ana")
    expect(ana.token("hero")).to_be_visible()
    expect(ana.token("foe")).to_have_count(0)
    gm.button("Build").click()
    gm.card("Build").get_by_role("button", name="Pick", exact=True).click()

    gm.click((1.2, 0.6))
    gm.button("See-through").click()
    expect(ana.token("foe")).to_be_visible()

    gm.click((-2.5, 2))
    gm.button("Passable").click()
    expect(gm.button("Passable")).to_have_attribute("aria-pressed", "true")
    ana.drag("hero", (-3, 0))
    gm.sees("hero", (-3, 0))
    expect(ana.token("foe")).to_have_count(0)
