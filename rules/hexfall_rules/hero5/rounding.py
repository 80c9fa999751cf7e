"""To nearest, with an exact half in the character's favour. Python's `round` does neither."""

from fractions import Fraction


def in_favour(amount: int, per: int) -> int:
    """For a CV, a defense or a move.

    >>> in_favour(5, 2), in_favour(23, 3), in_favour(22, 3)
    (3, 8, 7)
    """
    return (2 * amount + per) // (2 * per)


def as_cost(amount: int, per: int) -> int:
    """For a cost, or damage taken.

    >>> as_cost(25, 10), as_cost(26, 10)
    (2, 3)
    """
    return -in_favour(-amount, per)


def scaled_damage(amount: int, times: Fraction | int) -> int:
    """
    >>> scaled_damage(21, Fraction(1, 2)), scaled_damage(7, Fraction(3, 4))
    (10, 5)
    """
    return as_cost(amount * times.numerator, times.denominator)
