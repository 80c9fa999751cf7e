"""The odds of one attack, in the terms that every game shares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping


class Estimate(ABC):
    """An attack's odds. Each is worked out when it is first read, so the unread cost nothing."""

    @property
    @abstractmethod
    def hit(self) -> float:
        """The chance of at least one hit."""

    @property
    @abstractmethod
    def distances(self) -> Mapping[int, float]:
        """The chance of each knockback distance, given a hit."""

    @property
    def caught(self) -> Mapping[str, float]:
        """The share of an area's dice that reaches each character in it."""
        return {}

    @property
    def knocks_back(self) -> float:
        return sum(chance for hexes, chance in self.distances.items() if hexes)

    @property
    def mean_knockback(self) -> float:
        return sum(hexes * chance for hexes, chance in self.distances.items())
