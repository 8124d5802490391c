"""A seeded random source that gives the same numbers on every machine and Python."""

import os
from collections.abc import MutableSequence, Sequence
from typing import TypeVar

T = TypeVar("T")
_SPAN = 1 << 64
_MASK = _SPAN - 1


class Chance:
    """A SplitMix64 generator. `Chance(chance.state)` continues the same sequence.

    Saved games are replayed from their seed, so these sequences must never change.
    """

    def __init__(self, state: int) -> None:
        self.state = state & _MASK

    def _next(self) -> int:
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return bits ^ (bits >> 31)

    def below(self, bound: int) -> int:
        return (self._next() * bound) >> 64

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def happens(self, odds: float) -> bool:
        return self._next() < odds * _SPAN

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def take(self, items: MutableSequence[T]) -> T:
        """Remove and return one item, in constant time; the others change order."""
        index = self.below(len(items))
        items[index], items[-1] = items[-1], items[index]
        return items.pop()


def fresh_seed() -> int:
    """A seed short enough to type again."""
    return int.from_bytes(os.urandom(4), "big") % 1_000_000
