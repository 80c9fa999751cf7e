"""Rounds to nearest, with halves in the character's favour, unlike Python's `round`."""

from fractions import Fraction


def round_half_up(amount: int, per: int) -> int:
    """Divides and rounds halves up, as for a CV, a defense or a move.

    >>> round_half_up(5, 2), round_half_up(23, 3), round_half_up(22, 3)
    (3, 8, 7)
    """
    return (2 * amount + per) // (2 * per)


def round_half_down(amount: int, per: int) -> int:
    """Divides and rounds halves down, as for a cost or damage taken.

    >>> round_half_down(25, 10), round_half_down(26, 10)
    (2, 3)
    """
    return -round_half_up(-amount, per)


def scaled_damage(amount: int, times: Fraction | int) -> int:
    """
    >>> scaled_damage(21, Fraction(1, 2)), scaled_damage(7, Fraction(3, 4))
    (10, 5)
    """
    return round_half_down(amount * times.numerator, times.denominator)
