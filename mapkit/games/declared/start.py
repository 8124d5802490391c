"""The option `start` of a game that has no player, and the rule `bad-start`."""

import re
from collections.abc import Iterator

from mapkit.core.level import Level
from mapkit.core.options import Option
from mapkit.core.rule import Fault, Rule
from mapkit.games.roles.tiles import given_start


def _row_and_column(text: str) -> str:
    found = re.fullmatch(r"0*([1-9][0-9]{0,7}) *, *0*([1-9][0-9]{0,7})", text)
    if text and not found:
        raise ValueError("a row and a column from 1, such as 2,3")
    return ",".join(found.groups()) if found else ""


START = Option("start", "", "where play starts: ROW,COLUMN, from 1", tidy=_row_and_column)


def _bad_start(level: Level) -> Iterator[Fault]:
    if not (given := level.options.text(START.name)) or given_start(level) is not None:
        return
    grid, hint = level.grid, "set `start` to the row and column of a free cell, counted from 1"
    row, column = (int(number) - 1 for number in given.split(","))
    if grid.bounds.holds(row, column):
        cell = row * grid.width + column
        yield Fault(
            f"the start {given} is on {level.tiles.by_code[grid.cells[cell]].label}", hint, [cell]
        )
    else:
        yield Fault(f"the start {given} is off the map, which is {grid.width}x{grid.height}", hint)


BAD_START = Rule(
    "bad-start",
    "The option `start` names a cell that is off the map, or is not free.",
    _bad_start,
    title="No place to start",
)
