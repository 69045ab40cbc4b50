"""The ``progress`` keyword: a function, or a bar like tqdm's."""

import reprlib
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, cast


class Bar(Protocol):
    """What is used of a tqdm bar."""

    n: Any
    total: Any

    def update(self, n: Any, /) -> object: ...


Progress: TypeAlias = Callable[[float], object] | Bar


def reporter(progress: Progress | None) -> Callable[[float], object] | None:
    """Return a function that takes the fraction done."""
    if isinstance(progress, type):
        raise TypeError(f"progress must be a bar, not its class; pass {progress.__name__}()")
    if hasattr(progress, "update") and hasattr(progress, "total"):
        return _mover(cast(Bar, progress))
    if progress is None or callable(progress):
        return progress
    raise TypeError(f"progress must be a function or a tqdm bar, not {reprlib.repr(progress)}")


def _mover(bar: Bar) -> Callable[[float], object]:
    if not bar.total:
        bar.total = 100

    def move(fraction: float) -> None:
        # Whole steps keep the bar's text short, where there are enough of them.
        done = fraction * bar.total
        bar.update((int(done) if bar.total >= 100 else done) - bar.n)

    return move
