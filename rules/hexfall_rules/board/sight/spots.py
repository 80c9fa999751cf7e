"""Many places on a map, held as arrays so that all can be tested for sight at once."""

from dataclasses import dataclass

import numpy as np

from hexfall_rules.board.sight.cell_mask import Numbers


@dataclass(frozen=True, eq=False)
class Spots:
    """Each spot is upright between two heights. Caches use the object's identity as a key."""

    xs: Numbers
    ys: Numbers
    lows: Numbers
    highs: Numbers

    def __len__(self) -> int:
        return len(self.xs)

    @classmethod
    def joined(cls, *parts: "Spots") -> "Spots":
        columns = zip(*((each.xs, each.ys, each.lows, each.highs) for each in parts), strict=True)
        return cls(*map(np.concatenate, columns))
