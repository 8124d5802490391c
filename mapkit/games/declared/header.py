"""Keep a level's header in step with its grid: the rules `bad-header` and `header-mismatch`.

A tile that only the header places is put into the grid when the level is read, and taken out again
when it is written. So play, the checks and the editor treat it like any other.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.rule import Fault, Fix, Rule
from mapkit.core.text import Text
from mapkit.core.words import listed, visible
from mapkit.formats.header import ABSENT, Header, Number, fields_of, read_header
from mapkit.formats.level_io import retyped
from mapkit.formats.row_finder import RowSource
from mapkit.formats.storage import first_lines
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.tiles import DeclaredTiles, tiles_of


def header_of(text: Text, declaration: Declaration) -> Header:
    patterns = declaration.storage.header
    return read_header(text, first_lines(text, len(patterns), declaration.comment), patterns)


def _placed_names(tiles: DeclaredTiles) -> list[str]:
    fields = (field for line in tiles.declaration.storage.header for field in fields_of(line))
    return [field.removesuffix(".row") for field in dict.fromkeys(fields) if field.endswith(".row")]


def _cell_of(name: str, tiles: DeclaredTiles, grid: Grid) -> int | None:
    cells = (grid.cells.find(tile.code) for tile in tiles.called(name))
    return min((cell for cell in cells if cell >= 0), default=None)


def true_values(level: Level) -> dict[str, int]:
    """What each field of the header should say about the level."""
    tiles, grid, source = tiles_of(level), level.grid, level.source
    values = {"width": grid.width, "height": grid.height}
    if isinstance(source, RowSource) and source.grid.width == grid.width:
        values["width"] = source.common_length  # one row that is too long is a fault of its own
    for name in _placed_names(tiles):
        cell = _cell_of(name, tiles, grid)
        place = (ABSENT, ABSENT) if cell is None else divmod(cell, grid.width)
        values[f"{name}.row"], values[f"{name}.column"] = place
    return values


def place_tiles(source: Source, tiles: DeclaredTiles) -> None:
    """Put the tiles that the header places, and the rows lack, into the source's grid."""
    header, grid = header_of(source.text, tiles.declaration), source.grid
    values = {number.field: number.value for number in header.numbers}
    placed: dict[int, int] = {}
    for name in _placed_names(tiles) if values else ():
        tile, row, column = tiles.called(name)[0], values[f"{name}.row"], values[f"{name}.column"]
        if _cell_of(name, tiles, grid) is not None or not grid.bounds.holds(row, column):
            continue
        cell = row * grid.width + column
        beneath = tiles.by_code.get(grid.cells[cell])
        if beneath and not ("solid" in beneath.roles and "player" in tile.roles):
            placed.setdefault(cell, tile.code)
    if placed:
        source.beneath = {cell: grid.cells[cell] for cell in placed}
        source.grid = grid.edited(placed)


def as_typed(level: Level) -> Level:
    """The level and its source without the tiles that stand only in the header."""
    tiles, source, grid = tiles_of(level), level.source, level.grid
    if not (names := _placed_names(tiles)):
        return level
    typed = source and replace(source, grid=source.grid.edited(source.beneath), beneath={})
    beneath: dict[int, int] = {}
    for name in names:
        is_in_rows = typed and _cell_of(name, tiles, typed.grid) is not None
        if not is_in_rows and (cell := _cell_of(name, tiles, grid)) is not None:
            beneath[cell] = _ground_at(level, name, cell)
    return replace(level, grid=grid.edited(beneath), source=typed)


def _ground_at(level: Level, name: str, cell: int) -> int:
    """What to type under a placed tile: the old code if it has stayed, and otherwise floor."""
    tiles, source = tiles_of(level), level.source
    if source is None:
        return tiles.floor.code
    if source.grid.bounds != level.grid.bounds:  # the tile may have stayed, but its cell has not
        old = _cell_of(name, tiles, source.grid)
        code = tiles.floor.code if old is None else source.beneath[old]
        return code if code in tiles.with_role("floor") else tiles.floor.code
    code = source.beneath.get(cell, source.grid.cells[cell])
    has_stayed = source.grid.cells[cell] == level.grid.cells[cell]
    return code if has_stayed or code in tiles.with_role("floor") else tiles.floor.code


def _bad_header(level: Level) -> Iterator[Fault]:
    if not ((source := level.typed) and source.text.string.strip()):
        return
    if misfit := header_of(source.text, tiles_of(level).declaration).misfit:
        line, pattern = misfit
        yield Fault(
            f"the header needs a line like '{visible(pattern)}' here",
            "correct the line, or the game's `header` in mapkit.toml",
            positions=[(line, 1)],
        )


def _header_mismatch(level: Level) -> Iterator[Fault]:
    if (source := level.typed) is None:
        return
    header, values = header_of(source.text, tiles_of(level).declaration), true_values(level)
    if not (wrong := [number for number in header.numbers if number.value != values[number.field]]):
        return

    def correct(level: Level) -> Iterator[Fix]:
        changes = listed([f"{number.field} to {values[number.field]}" for number in wrong])
        yield Fix(retyped(level, header.edits(source.text, values)), f"set the header's {changes}")

    is_known = all(values[number.field] != ABSENT for number in wrong)
    first = wrong[0]
    yield Fault(
        _difference(first, values),
        f"write {values[first.field]}" if is_known else "give the row and column of a free cell",
        positions=[(number.line, number.start + 1) for number in wrong],
        extent="number",
        repair=correct if is_known else None,
    )


def _difference(number: Number, values: Mapping[str, int]) -> str:
    name, _, axis = number.field.rpartition(".")
    if not name:
        return f"the header gives the {axis} as {number.value}, but it is {values[axis]}"
    if values[number.field] == ABSENT:
        return f"the header puts the {name} off the map, or on a cell that cannot hold it"
    return (
        f"the header puts the {name} in {axis} {number.value}, but it is in {values[number.field]}"
    )


BAD_HEADER = Rule(
    "bad-header",
    "A line above the map is missing, or does not fit its pattern in the game's `header`.",
    _bad_header,
    halts=True,
    title="Header not understood",
)
HEADER_MISMATCH = Rule(
    "header-mismatch",
    "A size or a position in the header differs from the map. The game trusts the header.",
    _header_mismatch,
    title="Header differs from the map",
)
