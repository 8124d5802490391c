"""Carry a level over to another game or to Tiled, and say what does not come along."""

from mapkit.core.game import Game
from mapkit.core.generator import Converted
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.options import Options
from mapkit.core.parts import converter_of
from mapkit.core.words import counted, listed, visible
from mapkit.formats.level_io import blank_level, level_rows, level_text, title_of

_QUOTED_CHARACTERS = 40


def convert(level: Level, game: Game, options: Options) -> Converted:
    converted = converter_of(game)(level, blank_level(game, options))
    if lost := text_beside_grid(level):
        return converted._replace(changes=[*converted.changes, f"the text {lost} is left out"])
    return converted


def text_beside_grid(level: Level) -> str:
    """The level's header, titles and notes, quoted for a message; empty if it has none."""
    if source := level.typed:
        rows = set(source.lines)
        numbered = enumerate(source.text.lines, source.text.first_line)
        lines = [line for number, line in numbered if number not in rows]
    else:
        typed = set(level_rows(level))
        lines = [line for line in level_text(level).split("\n") if line not in typed]
    cut = (line.strip()[:_QUOTED_CHARACTERS] for line in lines if line.strip())
    return listed([f"'{visible(line)}'" for line in cut], limit=8)


def lost_in_tiled(level: Level) -> str | None:
    if not (lost := text_beside_grid(level)):
        return None
    defaults = "" if level.header is None else "; read back, it gets a default header"
    return f"a Tiled map keeps only the tiles, and not {lost}{defaults}"


def lost_notes(file: MapFile) -> str | None:
    """Say how much is lost where a file's levels keep only their rows and titles."""
    lines = sum(
        len(level.source.prose_lines) - (1 if title_of(level) else 0)
        for level in file.levels
        if level.source and level.source.prose_lines
    )
    return f"left out {counted(lines, 'line')} of notes beside the levels" if lines else None
