"""The number of solutions, roughly, where it is too large to count."""

import math
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import SupportsFloat, SupportsIndex

from ._arguments import Piece, duration, optional, thread_limit
from ._boards import problem_of
from ._progress import Progress, reporter


@dataclass(frozen=True)
class Estimate:
    """An estimate, and an interval that holds the true number 95 times in 100.

    They are logarithms to base 10, since the number passes the range of a float near N = 200.
    """

    log10: float
    """The estimate. Where there is no solution, it and both ends are minus infinity."""
    log10_low: float
    """The interval's lower end."""
    log10_high: float
    """The interval's upper end."""
    samples: int
    """The samples drawn. Where none were needed, the result is exact."""

    def __str__(self) -> str:
        value, low, high = map(_power_of_ten, (self.log10, self.log10_low, self.log10_high))
        return f"{value} (95%: {low} to {high})"


def _power_of_ten(log10: float) -> str:
    return "0" if log10 == -math.inf else f"{Context(prec=4).power(10, Decimal(log10)):g}"


def estimate(
    n: SupportsIndex,
    *,
    piece: Piece = "queen",
    seconds: SupportsFloat | None = None,
    samples: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """Estimate the number of solutions of an empty plane board, by sampling.

    Give ``seconds`` or ``samples``, or neither for a brief estimate. Four times the work halves
    the interval. Different seeds give independent estimates, and the default is 0. The other
    keywords are those of `count`.

    Raises:
        ValueError: The size or a keyword cannot work.
        TimeoutError: Too few samples fit in ``seconds``.

    Examples:
        >>> round(estimate(16, samples=4000).log10)
        7
    """
    if seconds is not None and samples is not None:
        raise ValueError("seconds and samples both limit the work; give one of them")
    found = problem_of(n, piece, False, (), ()).estimate(
        duration("seconds", seconds),
        optional("samples", samples),
        optional("seed", seed) or 0,
        thread_limit(threads),
        reporter(progress),
    )
    return Estimate(*found)
