"""A house of two storeys with a roof, stairs, a balcony, a ladder and a skylight."""

from tests.browser.fights import TOUGH

CORNERS = [[-4.25, -3], [4.25, -3], [4.25, 3], [-4.25, 3]]
INSIDE = [[q, r] for r in range(-3, 4) for q in range(-7, 8) if abs(q + r / 2) < 4.25]
STAIRS = [[-2, -3], [-1, -3]]
BALCONY = [[5, -1], [6, -1], [5, 0], [6, 0], [4, 1], [5, 1]]


def walls(base):
    sides = zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True)
    lines = [(start, end, "wall") for start, end in sides if start != CORNERS[1]]
    lines += [(CORNERS[1], [4.25, -0.5], "wall"), ([4.25, 0.5], CORNERS[2], "wall")]
    return [
        {"from": start, "to": end, "kind": kind, "material": "brick", "height": 2, "base": base}
        for start, end, kind in lines
    ]


MAP = {
    "radius": 14,
    "corners": [[-7, -5], [9, 5]],
    "walls": walls(0) + walls(2),
    "floors": [
        {"id": "upper", "name": "floor", "elevation": 2, "def": 1, "body": 1, "look": "planks",
         "room_below": "hall", "hexes": [at for at in INSIDE if at not in STAIRS]},
        {"id": "balcony", "elevation": 2, "material": "concrete", "hexes": BALCONY},
        {"id": "roof", "name": "roof", "elevation": 4, "material": "wood", "look": "shingles",
         "hexes": INSIDE},
        {"id": "skylight", "elevation": 4, "material": "glass", "hexes": [[2, 0], [2, 1], [1, 1]]},
        *({"id": f"tread{nth}", "elevation": 0.7 * nth, "material": "wood", "hexes": [at]}
          for nth, at in enumerate(STAIRS, 1)),
    ],
    "objects": [{"at": [7, 0], "material": "wood", "height": 2, "ladder": True}],
}  # fmt: skip

# Ace's punch cannot fail to knock Vex back, and nobody here can be Stunned.
HOUSE = {
    "title": "The house",
    "map": MAP,
    "tokens": [
        {"id": "hero", "name": "Ace", "at": [0, 0], "altitude": 2, "owner": "ana", "side": "heroes",
         "sheet": TOUGH | {"dex": 60, "str": 150, "running": 16}},
        {"id": "villain", "name": "Vex", "at": [1, 0], "altitude": 2, "side": "villains",
         "sheet": TOUGH | {"dex": 9}},
        {"id": "friend", "name": "Bo", "at": [-2, 1], "owner": "ben", "side": "heroes",
         "sheet": TOUGH | {"dex": 12}},
    ],
}  # fmt: skip
