"""The editor's catalogue of materials and ready-made objects."""

from typing import Any, Literal

from hexfall_rules.board.features import MATERIALS, MapObject
from hexfall_rules.board.hexes import DIRECTIONS, ORIGIN, Hex
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.values import Value

StampCategory = Literal["Street", "Outdoors", "Indoors", "Industry"]

DEFAULT_MATERIAL = {"wall": "brick", "door": "inside_door", "window": "glass"}
LAMP_POST_RADIUS = 3


class Stamp(Value, frozen=True):
    shelf: StampCategory
    model: MapObject
    """The object, placed at the origin and facing east."""


def material_fields(material: str) -> dict[str, Any]:
    """
    >>> material_fields("Metal Door")
    {'material': 'metal_door', 'defense': 5, 'body': 5}
    """
    if (known := normalise_keyword(material)) not in MATERIALS:
        raise Refusal(f'There is no material "{material}". These are: {", ".join(MATERIALS)}.')
    defense, body = MATERIALS[known]
    return {"material": known, "defense": defense, "body": body}


def _stamp(
    shelf: StampCategory,
    look: str,
    stuff: str | tuple[int, int],
    width: float,
    height: float,
    also: tuple[Hex, ...] = (),
    name: str = "",
) -> tuple[str, Stamp]:
    material, (defense, body) = (stuff, MATERIALS[stuff]) if isinstance(stuff, str) else ("", stuff)
    model = MapObject(
        look,
        ORIGIN,
        defense,
        body,
        width,
        height,
        sharp=look == "spikes",
        ladder=look == "ladder",
        light=LAMP_POST_RADIUS if look == "lamp_post" else 0,
        also=also,
        name=name or look.replace("_", " "),
        material=material,
        look=look,
    )
    return look, Stamp(shelf, model)


_TWO = (DIRECTIONS[0],)
_THREE = (DIRECTIONS[0], DIRECTIONS[3])
_CLUMP = DIRECTIONS[:2]

STAMPS = dict(
    [
        _stamp("Street", "lamp_post", "lamp_post", 0.1, 3),
        _stamp("Street", "car", (3, 12), 1, 0.7, _TWO),
        _stamp("Street", "taxi", (3, 12), 1, 0.7, _TWO),
        _stamp("Street", "van", (4, 14), 1, 1.1, _TWO),
        _stamp("Street", "dumpster", (5, 6), 0.9, 0.7),
        _stamp("Street", "bench", "furniture", 0.9, 0.4),
        _stamp("Street", "hydrant", (6, 4), 0.2, 0.4),
        _stamp("Street", "bollard", (8, 5), 0.3, 0.4),
        _stamp("Outdoors", "tree", "tree", 0.4, 3),
        _stamp("Outdoors", "bush", (1, 3), 0.8, 0.5),
        _stamp("Outdoors", "boulder", "boulder", 0.9, 0.8),
        _stamp("Outdoors", "boat", (4, 10), 1, 0.9, _THREE),
        _stamp("Outdoors", "chimney", "brick", 0.7, 1),
        _stamp("Outdoors", "antenna", (3, 2), 0.1, 3),
        _stamp("Outdoors", "dish", (3, 2), 0.7, 0.8, name="satellite dish"),
        _stamp("Outdoors", "water_tank", (4, 9), 1, 2.5, _CLUMP),
        _stamp("Indoors", "table", "furniture", 0.7, 0.4),
        _stamp("Indoors", "desk", "furniture", 0.9, 0.4),
        _stamp("Indoors", "sofa", "furniture", 0.9, 0.4),
        _stamp("Indoors", "counter", "furniture", 1, 0.5, _TWO),
        _stamp("Indoors", "shelving", (3, 4), 1, 1, _TWO),
        _stamp("Indoors", "pillar", "concrete", 0.6, 3),
        _stamp("Indoors", "stove", (4, 4), 0.9, 0.5),
        _stamp("Indoors", "washer", (4, 4), 0.8, 0.5, name="washing machine"),
        _stamp("Indoors", "safe", (8, 8), 0.7, 0.6),
        _stamp("Indoors", "ladder", "wood", 0.3, 2),
        _stamp("Industry", "crate", "wood", 0.8, 0.7),
        _stamp("Industry", "barrel", (4, 4), 0.6, 0.5),
        _stamp("Industry", "pallet", (2, 3), 0.9, 0.5),
        _stamp("Industry", "container", (7, 10), 1, 1.3, _THREE),
        _stamp("Industry", "forklift", (6, 10), 0.9, 1.1, _TWO),
        _stamp("Industry", "air_conditioner", (4, 4), 0.9, 0.6),
        _stamp("Industry", "vent", (3, 2), 0.5, 0.5),
        _stamp("Industry", "spikes", (5, 4), 0.8, 0.6, name="bundle of rebar"),
    ]
)
