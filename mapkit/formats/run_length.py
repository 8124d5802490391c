"""Run-length encoding with groups, as in `3(2(#-)$)`."""

import re
from array import array
from collections.abc import Callable, Sequence
from typing import TypeVar

from mapkit.core.errors import LoadError
from mapkit.core.grid import MAX_CELLS

Items = TypeVar("Items", str, "array[int]")

SYNTAX = "0123456789()"

_TOKEN = re.compile(r"(?P<count>[0-9]*)(?P<item>\(|(?<=[0-9])[^0-9()]|[^0-9()]+)|\)|[0-9]+")
_MAX_DIGITS = 9


class MalformedError(ValueError):
    """A count repeats nothing, or a bracket has no partner."""


def expanded(typed: str) -> str:
    """The text written out. Raises MalformedError, or `too-large` before it takes the memory."""
    return _expand(typed, lambda start, stop: typed[start:stop])


def origins(typed: str) -> Sequence[int]:
    """For each character of the expanded text, its index in `typed`."""
    return _expand(typed, lambda start, stop: array("I", range(start, stop)))


def _expand(typed: str, part: Callable[[int, int], Items]) -> Items:
    items = part(0, 0)
    groups: list[tuple[int, int]] = []  # where each open group starts, and its count
    for token in _TOKEN.finditer(typed):
        if token[0] == ")" and groups:
            start, count = groups.pop()
        elif token["item"] is None:
            raise MalformedError
        else:
            start, count = len(items), _count(token["count"])
            if token["item"] == "(":
                groups.append((start, count))
                continue
            items += part(*token.span("item"))
        if count > 1:
            refuse_long_expansion(start + (len(items) - start) * count)
            items += items[start:] * (count - 1)
    if groups:
        raise MalformedError
    return items


def _count(digits: str) -> int:
    if digits.startswith("0"):
        raise MalformedError
    return int(digits[:_MAX_DIGITS] or 1)  # any number of more digits is too large as well


def refuse_long_expansion(length: int) -> None:
    if length > MAX_CELLS:
        raise LoadError("too-large", f"the run lengths expand past the limit of {MAX_CELLS:,}")


def encoded(text: str, shortest_run: int) -> str:
    """The text with a count for each run of at least that many equal characters."""
    return re.sub(rf"(.)\1{{{shortest_run - 1},}}", lambda run: f"{len(run[0])}{run[1]}", text)
