"""A first `[games.NAME]` table for levels of no known game."""

import colorsys
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from statistics import mode
from typing import NamedTuple

from mapkit.core.tiles import MAX_TILES
from mapkit.core.words import counted, listed, visible
from mapkit.init.draft import Table, key_of
from mapkit.init.grid_text import Rows, outline
from mapkit.init.header_patterns import header_patterns
from mapkit.init.intent import sounds_broken
from mapkit.init.level_files import Found, LevelFile, ending_of, find_level_files
from mapkit.init.play_guess import guess_play
from mapkit.init.source_levels import find_source_levels
from mapkit.init.tile_roles import BY_SYMBOL, Guess, unknown
from mapkit.init.tree import Tree

_GENERAL_ENDINGS = ("", ".txt", ".dat", ".data", ".in", ".csv", ".tsv")
"""Other files have these too, so a game must not claim them."""

_MOVING_AI_HEADER = ["type octile", "height {height}", "width {width}", "map"]
_MOVING_AI = "as in Moving AI's maps"
_MOVING_AI_TILES = {
    **dict.fromkeys(".G", Guess("floor", _MOVING_AI, name="ground")),
    "S": Guess("floor", _MOVING_AI, name="swamp"),
    **dict.fromkeys("@O", Guess("solid", _MOVING_AI, name="out of bounds")),
    "T": Guess("solid", _MOVING_AI, name="tree"),
    "W": Guess("solid", _MOVING_AI, name="water"),
}


class Starter(NamedTuple):
    name: str
    tables: list[Table]
    paths: list[str]
    doubts: list[str]
    """A sentence on each thing that could not be guessed."""


def starter_for(tree: Tree, taken: Sequence[str]) -> Starter | None:
    """Declare a game for the likeliest levels in a tree. `taken` are the names of other games."""
    found = find_level_files(tree)
    if not (found and found.is_named):
        finds = filter(None, (found, find_source_levels(tree)))
        found = max(finds, key=lambda each: each.weight, default=None)
    if found is None:
        return None
    ending = _own_ending(tree, found)
    name = _name(ending, taken)
    good = {path: file for path, file in found.files.items() if not sounds_broken(path)}
    found, paths = found._replace(files=good or found.files), list(found.files)
    why = f"A first guess at the game of {counted(len(paths), 'map')}. Correct the names and roles."
    table = Table(f"[games.{name}]", why)
    if ending:
        table.add("extension", ending)
        paths = [path for path in tree.files if ending_of(path) == ending]
    guesses, doubts = _describe(table, found, tree)
    doubts = [*_doubts(guesses), *doubts]
    return Starter(name, [table, _tiles_table(name, guesses)], paths, doubts)


def _own_ending(tree: Tree, found: Found) -> str:
    """The extension of the levels, if it can be the game's own."""
    ending = ending_of(min(found.files))
    alike = [path for path in tree.files if ending_of(path) == ending and not sounds_broken(path)]
    is_shared = ending in _GENERAL_ENDINGS or 2 * len(found.files) <= len(alike)
    return "" if found.storage.embedded or is_shared else ending


def _name(ending: str, taken: Sequence[str]) -> str:
    name = ending[1:] if ending[1:2].isalpha() else "game"
    while name in taken or name in ("game", "games", "files", "strict", "ignore", "sprites"):
        name = f"my-{name}"
    return name


def _describe(table: Table, found: Found, tree: Tree) -> tuple[dict[str, Guess], list[str]]:
    """Add to the table how the levels are stored and shaped. Returns the tiles, and the doubts."""
    files, storage = list(found.files.values()), found.storage
    if all(len(file.header) == 4 and file.header[0].strip() == "type octile" for file in files):
        table.add("header", _MOVING_AI_HEADER, "Moving AI's format")
        return dict(_MOVING_AI_TILES), []
    if storage.embedded:
        table.add("embedded", list(storage.variables) or True, "guess: these literals are levels")
    if storage.separator:
        table.add("separator", storage.separator, "guess: it stands between the cells")
    if storage.cell_width:
        table.add("cell-width", storage.cell_width, "guess: each cell has this many characters")
    guesses, movement, doubts = guess_play(tree, found)
    table.settings += movement
    doubts += _describe_shape(table, found.levels, guesses)
    if not storage.embedded:
        _describe_other_lines(table, files, guesses)
    return guesses, doubts


def _describe_shape(
    table: Table, levels: Sequence[Rows], guesses: Mapping[str, Guess]
) -> list[str]:
    """Add to the table the shape of the levels. Returns the doubts."""
    solid = {symbol for symbol, guess in guesses.items() if guess.role == "solid"}
    closing = solid | {s for s, guess in guesses.items() if guess.role in ("player", "exit")}
    ragged = [rows for rows in levels if len(set(map(len, rows))) > 1]
    are_few = len(ragged) <= max(1, len(levels) / 2)
    are_slips = are_few and all(_has_one_slip(rows, closing) for rows in ragged)
    if not are_slips and (" " in guesses or 4 * len(ragged) > len(levels)):
        filler = "floor" if " " in guesses or not solid else "solid"
        table.add("short-rows", filler, "guess: some rows are shorter than others")
        return []
    edge = {cell for rows in levels for cell in _sound_outline(rows)}
    gaps = [guesses[symbol] for symbol in sorted(edge - solid)]
    if solid and all(guess.role in ("player", "exit") for guess in gaps):
        table.add("enclosed", "border", "guess: every map has walls all around")
        if gaps:
            table.add("in-border", [guess.name for guess in gaps], "guess: some maps have it there")
    doubt = "Rows of unequal length are taken for slips. If they are meant, set `short-rows`."
    return [doubt] if ragged else []


def _has_one_slip(rows: Rows, closing: Collection[str]) -> bool:
    """Whether one row has another length than the rest, in a border that is otherwise closed."""
    width = mode(map(len, rows))
    is_closed = all(cell in closing for cell in _sound_outline(rows))
    return is_closed and sum(len(row) != width for row in rows) == 1


def _sound_outline(rows: Rows) -> list[str]:
    """The outline, without the ends of the inner rows that have not the usual length."""
    width = mode(map(len, rows))
    return outline([rows[0], *(row for row in rows[1:-1] if len(row) == width), rows[-1]])


def _describe_other_lines(
    table: Table, files: Sequence[LevelFile], guesses: Mapping[str, Guess]
) -> None:
    if comment := next((file.comment for file in files if file.comment), None):
        table.add("comment", comment, "guess: such lines are no rows")
    length = mode(len(file.header) for file in files)
    footers = sum(file.has_footer for file in files)
    irregular = sum(len(file.levels) > 1 or len(file.header) != length for file in files)
    if irregular > max(footers / 2, len(files) / 10):  # fewer are slips
        table.add("several-levels", True, "guess: other lines stand between or before the maps")
        return
    if length:
        alike = [file for file in files if len(file.header) == length]
        values = [_header_values(file.levels[0], guesses) for file in alike]
        patterns = header_patterns([file.header for file in alike], values)
        table.add("header", patterns, "guess: a pattern for each line above the rows")
    if footers:
        table.add("footer", True, "guess: other lines follow the rows")


def _header_values(rows: Rows, guesses: Mapping[str, Guess]) -> dict[str, int]:
    """The numbers that a header may state about a level."""
    values = {"width": max(map(len, rows)), "height": len(rows)}
    player = next((symbol for symbol, guess in guesses.items() if guess.role == "player"), None)
    for number, row in enumerate(rows):
        if player is not None and player in row:
            return values | {"player.column": row.index(player), "player.row": number}
    return values


def _tiles_table(name: str, guesses: Mapping[str, Guess]) -> Table:
    table, colours = Table(f"[games.{name}.tiles]"), _colours()
    for symbol, guess in _within_limit(guesses).items():
        tile = {"name": guess.name, "is": [guess.role, "ice"] if guess.is_on_ice else guess.role}
        if guess.role == "door":
            tile["key"] = next(key.name for key in guesses.values() if key.role == "key")
        if guess.heading:
            tile["heading"] = guess.heading
        if guess.how_many:
            tile["count"] = guess.how_many
        if guess.is_unknown:
            tile["colour"] = next(colours)
        table.add(key_of(symbol), tile, f"guess: {guess.why}")
    return table


def _within_limit(guesses: Mapping[str, Guess]) -> Mapping[str, Guess]:
    """Where there are more tiles than a game may have, one range stands for the unknown numbers."""
    numbers = {s for s, g in guesses.items() if g.is_unknown and re.fullmatch("0|[1-9][0-9]*", s)}
    if len(guesses) <= MAX_TILES or not numbers:
        return guesses
    kept = {symbol: guess for symbol, guess in guesses.items() if symbol not in numbers}
    span = f"{min(map(int, numbers))}..{max(map(int, numbers))}"
    return kept | {span: unknown("", f"unknown: {counted(len(numbers), 'number')}")}


def _colours() -> Iterator[str]:
    """Colours that differ as much as they can: each hue is the golden angle from the last."""
    for index in count():
        channels = colorsys.hls_to_rgb(0.55 + index * 0.382, (0.62, 0.5, 0.74)[index % 3], 0.6)
        yield "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def _doubts(guesses: Mapping[str, Guess]) -> Iterator[str]:
    shown = {f"'{visible(symbol)}'": guess for symbol, guess in guesses.items()}
    if symbols := [symbol for symbol, guess in shown.items() if guess.is_unknown]:
        yield f"Floor for now, since the role is unknown: {listed(symbols, limit=8)}."
    if symbols := [f"{s} ({guess.role})" for s, guess in shown.items() if guess.why == BY_SYMBOL]:
        yield f"Guessed from the symbol alone: {listed(symbols, limit=8)}."
    if symbols := [symbol for symbol, guess in shown.items() if guess.is_on_ice]:
        yield f"On ice, since ice lies around: {listed(symbols, limit=8)}."
    roles = {guess.role for guess in guesses.values()}
    if "solid" not in roles:
        yield "No tile is known to be a wall."
    if "player" not in roles:
        yield "No tile is known to be the player, so nothing checks what can be reached."
