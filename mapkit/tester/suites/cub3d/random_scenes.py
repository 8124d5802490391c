"""Random cub3D scenes of varied shapes, valid or with one fault in varied surroundings."""

from collections.abc import Callable
from functools import cache, partial

from mapkit.core.chance import Chance
from mapkit.core.parts import format_of, generator_of
from mapkit.games.cub3d import GAME, header
from mapkit.games.cub3d.tiles import FACINGS
from mapkit.tasks.generate import Recipe
from mapkit.tester.suites.cub3d.scenes import Scenes
from mapkit.tester.window_games.search import (
    VALID,
    Cell,
    Draft,
    Rows,
    Search,
    cells_of,
    index_near_ends,
    put,
    turned,
    with_blank_line,
)

_SIZES = ((4, 3), (7, 3), (5, 4), (6, 6), (9, 7), (11, 8), (13, 8), (16, 9), (19, 11))
_BAD_NUMBERS = ("256", "260", "300", "999", "1000", "2550", "-1", "-20", "", "x", "1x", "x1", "1 1")


def searches(scenes: Scenes, seed: int) -> list[Search]:
    def in_map(spoil: Callable[[Rows, Chance], Rows], chance: Chance) -> Draft:
        return Draft(spoil(_varied(seed, chance), chance), scenes.header())

    def in_header(spoil: Callable[[list[str], Chance], list[str]], chance: Chance) -> Draft:
        lines = spoil(list(scenes.elements().values()), chance)
        shuffled = [chance.take(lines) for _ in range(len(lines))]
        return Draft(_varied(seed, chance), [*shuffled, ""])

    return [
        Search(VALID, 6, partial(in_header, _with_other_colours)),
        Search("open-map", 100, partial(in_map, _opened)),
        Search("unknown-tile", 10, partial(in_map, partial(_with_one_of, "78Z#"))),
        Search("extra-piece", 10, partial(in_map, partial(_with_one_of, FACINGS))),
        Search("blank-line", 6, partial(in_map, with_blank_line)),
        Search("bad-colour", 30, partial(in_header, _with_bad_number)),
        Search("missing-element", 6, partial(in_header, _without_element)),
        Search("duplicate-element", 12, partial(in_header, _with_element_twice)),
    ]


@cache
def _generated(size: tuple[int, int], style: str, seed: int) -> Rows:
    level = Recipe(GAME, GAME.configure(), size, style).generate(seed)
    return list(format_of(GAME).rows(level, level.grid))


def _varied(seed: int, chance: Chance) -> Rows:
    """A generated map, turned, perhaps indented, with its start anywhere and facing any way."""
    style = chance.pick(generator_of(GAME).styles)
    rows = turned(_generated(chance.pick(_SIZES), style, seed), chance)
    rows = _with_start_at(rows, chance.pick(cells_of(rows, "0" + FACINGS)), chance)
    indent = " " * chance.pick((0, 0, 0, 2))
    return [indent + row for row in rows if row]


def _with_start_at(rows: Rows, cell: Cell, chance: Chance) -> Rows:
    return put(put(rows, cells_of(rows, FACINGS)[0], "0"), cell, chance.pick(FACINGS))


def _any_cell(rows: Rows, chance: Chance) -> Cell:
    row = index_near_ends(chance, 0, len(rows) - 1)
    indent = len(rows[row]) - len(rows[row].lstrip())
    return row, index_near_ends(chance, indent, len(rows[row]) - 1)


def _opened(rows: Rows, chance: Chance) -> Rows:
    return chance.pick((_pierced, _pierced, _with_pocket, _with_row_cut, _with_stray_cell))(
        rows, chance
    )


def _neighbours(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def _with_floor_or_start(rows: Rows, cell: Cell, chance: Chance) -> Rows:
    return _with_start_at(rows, cell, chance) if chance.happens(0.4) else put(rows, cell, "0")


def _pierced(rows: Rows, chance: Chance) -> Rows:
    """Open a wall that has the outside on one side only, so that only one test can tell."""
    inside, side = set(cells_of(rows, "01" + FACINGS)), chance.below(4)
    walls = [
        cell
        for cell in cells_of(rows, "1")
        if [way for way, other in enumerate(_neighbours(cell)) if other not in inside] == [side]
    ]
    if not walls:
        return rows
    return _with_floor_or_start(rows, walls[index_near_ends(chance, 0, len(walls) - 1)], chance)


def _with_pocket(rows: Rows, chance: Chance) -> Rows:
    """Put a space inside the map, with walls on three of its sides."""
    cell = chance.pick(cells_of(rows, "0" + FACINGS))
    around = _neighbours(cell)
    rows = _with_floor_or_start(rows, chance.take(around), chance)
    for wall in around:
        rows = put(rows, wall, "1")
    return put(rows, cell, " ")


def _with_row_cut(rows: Rows, chance: Chance) -> Rows:
    """Cut off the start or the end of a row, or let its floor reach beyond its neighbours."""
    row, column = _any_cell(rows, chance)
    text = rows[row]
    longer = text[:-1] + "0" * chance.between(1, 3) + "1"
    changed = chance.pick((text[:column].rstrip(), text[column:].rjust(len(text)), longer))
    return [*rows[:row], changed, *rows[row + 1 :]]


def _with_stray_cell(rows: Rows, chance: Chance) -> Rows:
    return [row.rstrip() for row in _with_one_of(" 0", rows, chance)]


def _with_one_of(symbols: str, rows: Rows, chance: Chance) -> Rows:
    cell = _any_cell(rows, chance) if chance.happens(0.5) else chance.pick(cells_of(rows, "01"))
    return put(rows, cell, chance.pick(symbols))


def _numbers(chance: Chance) -> list[str]:
    return [str(index_near_ends(chance, 0, 255)) for _ in range(3)]


def _with_colour(lines: list[str], name: str, numbers: list[str]) -> list[str]:
    return [f"{name} {','.join(numbers)}" if line.split()[0] == name else line for line in lines]


def _with_other_colours(lines: list[str], chance: Chance) -> list[str]:
    for name in header.COLOURS:
        lines = _with_colour(lines, name, _numbers(chance))
    return lines


def _with_bad_number(lines: list[str], chance: Chance) -> list[str]:
    numbers = _numbers(chance)
    numbers[chance.below(3)] = chance.pick(_BAD_NUMBERS)
    return _with_colour(lines, chance.pick(list(header.COLOURS)), numbers)


def _without_element(lines: list[str], chance: Chance) -> list[str]:
    chance.take(lines)
    return lines


def _with_element_twice(lines: list[str], chance: Chance) -> list[str]:
    if chance.happens(0.5):
        return [*lines, chance.pick(lines)]
    # A program may take black for a colour that is not yet set.
    name = chance.pick(list(header.COLOURS))
    return [*_with_colour(lines, name, ["0", "0", "0"]), f"{name} 0,0,0"]
