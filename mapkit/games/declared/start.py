"""Options about where play starts: those of a table's `starts`, and `start` with its rule."""

import re
from collections.abc import Iterator

from mapkit.core.level import Level
from mapkit.core.options import Option, Options
from mapkit.core.rule import Fault, Rule
from mapkit.core.words import listed
from mapkit.games.declared.declaration import Declaration, TileEntry
from mapkit.games.roles.tiles import given_start


def start_options(declaration: Declaration) -> list[Option]:
    return [
        Option(option, False, f"the players are {listed(symbols)}, one of each; the first plays")
        for option, symbols in declaration.starts
    ]


def with_starts(declaration: Declaration, options: Options) -> Declaration:
    """The declaration with the players that the options choose."""
    chosen = [s for starts in declaration.starts if options[starts.option] for s in starts.symbols]
    if not chosen:
        return declaration
    name = next(entry.name for entry in declaration.tiles if "player" in entry.roles)

    def changed(entry: TileEntry) -> TileEntry:
        if entry.symbol in chosen:
            return entry._replace(name=f"{name} {entry.symbol}", roles=("player",), limits=(1, 1))
        return entry._replace(limits=(0, 0)) if "player" in entry.roles else entry

    return declaration._replace(tiles=tuple(map(changed, declaration.tiles)))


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
