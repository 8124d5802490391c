"""Read levels from text and write them back, through the game's own format."""

from collections.abc import Iterable
from dataclasses import replace

from mapkit.core.configuration import Configuration, GameFile
from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.map_file import MapFile, Settings
from mapkit.core.options import Options
from mapkit.core.parts import configurations_of, format_of
from mapkit.core.text import Layout, LineEdits, Text
from mapkit.core.words import visible


def read_game_file(
    text: Text, game: Game, settings: Settings, path: str | None, filename: str | None = None
) -> GameFile:
    """Read a configuration if the text is one, and otherwise a map."""
    if game.configurations and (request := configurations_of(game).read(text)):
        return Configuration(path, game, settings, text, request)
    return read_map(text, game, settings, path, filename)


def read_map(
    text: Text, game: Game, settings: Settings, path: str | None, filename: str | None = None
) -> MapFile:
    """Read every level in the text. Give `filename` if the rules about a file's name apply."""
    format, options = format_of(game), settings.options
    heading, parts = format.split(text, game, options, filename)
    game = format.fitted(game, parts)
    levels = tuple(format_of(game).read(part, game, options, filename) for part in parts)
    return MapFile(path, levels, settings, heading)


def read_level(data: bytes, game: Game, options: Options, filename: str | None = None) -> Level:
    """The first level in `data`."""
    return read_map(Text.decode(data), game, Settings(options), None, filename).level


def blank_level(game: Game, options: Options, size: tuple[int, int] | None = None) -> Level:
    return format_of(game).blank(game, options, size or game.size)


def as_saved(level: Level) -> Level:
    """The level as it would be read after a save."""
    text = format_of(level.game).write(level)
    return level if level.source and text is level.source.text else _read_again(level, text)


def retyped(level: Level, edits: LineEdits, layout: Layout | None = None) -> Level:
    """The level after an edit to its text."""
    return _read_again(level, format_of(level.game).write(level).edited(edits, layout))


def with_cells_typed(level: Level, cells: Iterable[int]) -> Source | None:
    """A source for the level whose short rows reach to these cells. None if they already do."""
    saved, width = as_saved(level), level.grid.width
    if saved.source is None or saved.grid.bounds != level.grid.bounds:
        return None
    lengths = saved.source.short_rows
    missing = [cell for cell in cells if cell % width >= lengths.get(cell // width, width)]
    if not missing:
        return None
    # A save writes the cells that differ from the source's, and zero is never a tile's code.
    source = replace(saved.source, grid=saved.grid.edited(dict.fromkeys(missing, 0)))
    return as_saved(replace(saved, source=source)).source


def under_options(level: Level, options: Options) -> Level:
    """The level read again under other options, which can change what its characters mean."""
    changed = replace(level, options=options)
    return _read_again(changed, format_of(level.game).write(level)) if level.source else changed


def _read_again(level: Level, text: Text) -> Level:
    return format_of(level.game).read(text, level.game, level.options, level.filename)


def level_rows(level: Level, grid: Grid | None = None) -> list[str]:
    """Each row of the level, or of a part of it, in the game's notation."""
    return format_of(level.game).rows(level, grid or level.grid)


def level_text(level: Level) -> str:
    """The level written out anew, with its header, and without its file's typos or prose."""
    if level.typed and (width := level.typed.padded_width) > level.grid.width:
        # Best results are stored under this text, in which trailing spaces have always counted.
        rows, floor = map(level.grid.row, level.grid.bounds.rows), bytes([level.tiles.floor.code])
        cells = b"".join(row.ljust(width, floor) for row in rows)
        level = level.edited(Grid(width, level.grid.height, cells))
    plain = Layout(floor=level.layout.floor, separator=level.layout.separator)
    return (
        format_of(level.game).write(replace(level, source=None, layout=plain, filename=None)).string
    )


def level_bytes(level: Level) -> bytes:
    """The level's own text: the very bytes that were read, but for the lines that were edited."""
    return format_of(level.game).write(level).data


def file_text(file: GameFile) -> Text:
    """The text of the whole file, with the edits to its levels made."""
    if isinstance(file, Configuration):
        return file.text
    source = file.level.typed
    is_whole = len(file.levels) == 1 and not file.heading
    return source.text if source and is_whole else Text.decode(map_bytes(file))


def map_bytes(file: GameFile) -> bytes:
    """The bytes that a save of the whole file writes."""
    if isinstance(file, Configuration):
        return file.text.data
    format = format_of(file.game)
    return format.join(file.heading, [format.write(level) for level in file.levels])


def converted_bytes(file: GameFile, filename: str) -> bytes | None:
    """The file in the notation that a new name calls for. None if it is in that one already."""
    return format_of(file.game).converted(file, filename) if isinstance(file, MapFile) else None


def title_of(level: Level) -> str:
    return visible(format_of(level.game).title(level))
