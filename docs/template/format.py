"""A `.dash` file is a line such as `moves 12`, and then the rows. The header is that line."""

import re

from mapkit.core.game import Game
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.formats.cells import Strays, grid_of
from mapkit.formats.line_format import LineFormat
from mapkit.formats.lines import classify
from mapkit.formats.prose import RowStyle

USUAL_HEADER = "moves 20"


def allowed_moves(header: str) -> int | None:
    match = re.fullmatch(r"moves ([0-9]{1,6})", header)
    return int(match[1]) if match else None


def header_line(text: Text) -> int:
    """The first line, unless a title stands above the header."""
    return next((n for n, line in enumerate(text.lines, 1) if allowed_moves(line)), 1)


class DashFormat(LineFormat):
    def sniff(self, string: str, game: Game) -> float:
        return 1 if allowed_moves(string[:20].partition("\n")[0]) is not None else 0

    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        header, strays = text.line(at := header_line(text)), Strays()
        found = classify(text, RowStyle(game.tiles(options), enclosed=True), header=[at])
        source = found.source(grid := grid_of(found.rows, "W", strays), header)
        return Level(game, grid, options, filename, text.layout, strays.spellings, source, header)

    def blank(self, game: Game, options: Options, size: tuple[int, int]) -> Level:
        return super().blank(game, options, size).with_header(USUAL_HEADER)

    def lines(self, level: Level) -> list[str]:
        return [level.header, *super().lines(level)]

    def edits(self, level: Level, source: Source) -> dict[int, list[str]]:
        edits = super().edits(level, source)
        if level.header != source.header:
            at = header_line(source.text)
            edits[at] = [level.header, *edits.get(at, [])[1:]]
        return edits


FORMAT = DashFormat()
