"""Measures the preview of each kind of power that is aimed."""

from collections.abc import Iterator

from benchmarks import maps
from benchmarks.clients import keys_to, relayed, seated, side_by_side, table_of
from benchmarks.maps import Written
from benchmarks.measures import round_trip
from benchmarks.result_rows import Row, medians
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.powers.registry import ATTACK_KINDS, EFFECTS

ROUNDS = 4
PLACED_KINDS = [kind for kind, effect in EFFECTS.items() if issubclass(effect, PlacedPower)]
KINDS = (*ATTACK_KINDS, *PLACED_KINDS)
_FIELD = {"id": "field", "kind": "force_field", "rpd": 10, "on": True}  # for Dispel to work on
_OWN_FIELDS: dict[str, Written] = {"killing": {"dice": "4d6"}, "telekinesis": {"str": 60}}


def _power(kind: str) -> Written:
    if kind in PLACED_KINDS:
        return {"id": kind, "kind": kind, "radius": 6}
    return {"id": kind, "kind": kind, "ranged": True, **_OWN_FIELDS.get(kind, {"dice": "12d6"})}


def previews() -> Iterator[Row]:
    """Yields the row of the slowest kind."""
    duel = maps.duel(crowded=True, walled=True)
    attacker, target, *others = duel["tokens"]
    armed = attacker | {"sheet": maps.SHEET | {"powers": list(map(_power, KINDS))}}
    shielded = target | {"sheet": maps.SHEET | {"powers": [_FIELD]}}
    table = table_of(duel | {"tokens": [armed, shielded, *others]})
    with side_by_side() as (server, store, relay):
        player, _ = seated([server], keys_to(store, table))
        bare = relayed(relay, 1)[0]

        def row(kind: str) -> Row:
            aim = {"do": "aim", **maps.ATTACK, "with": kind}
            return medians(
                f"The slowest preview of {len(KINDS)} kinds of power: `{kind}`",
                round_trip(player, aim, must_have="terms"),
                "The relay's round trip",
                round_trip(bare, aim),
                10,
                ROUNDS,
            )

        yield max(map(row, KINDS), key=lambda each: each.ratio)
