"""The contract for reading and writing a game's map files."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.options import Options
from mapkit.core.text import Text

LIKELY = 0.7
"""The lowest score from `sniff` at which a file's game is guessed from its content."""
SURE = 0.9
"""The lowest score at which a guessed game is trusted enough to change the file."""


class Format(ABC):
    """Reads any text, however broken, and writes back only the lines that an edit touched."""

    several_levels = False
    floor_aliases = ""
    """Other spellings of the floor."""
    one_character_tiles = True

    @abstractmethod
    def sniff(self, string: str, game: Game) -> float:
        """How likely it is that the text is this game's, from 0 to 1. The text may be huge."""

    @abstractmethod
    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        """Read one level, whose `source` holds `text`. The only error raised is `too-large`."""

    @abstractmethod
    def write(self, level: Level) -> Text:
        """The text of the level's source with its edits made, or new text if it has none."""

    @abstractmethod
    def rows(self, level: Level, grid: Grid) -> list[str]:
        """The level's grid, or a part of it, as plain rows."""

    def line_up(self, rows: Iterable[Sequence[str]]) -> list[str]:
        """Join each row's symbols into a line, as the format would write them."""
        return ["".join(row) for row in rows]

    def fragment(self, level: Level, string: str) -> tuple[Grid, tuple[str, ...]] | None:
        """Read back what `rows` gives, with its strays. None if each character is a cell."""
        return None

    def fitted(self, game: Game, texts: Sequence[Text]) -> Game:
        """The game to read these levels with. It differs only if its tiles depend on the file."""
        return game

    def resize_warning(self, level: Level) -> str:
        """Name what in the level's file still states its old size; empty if nothing does."""
        return ""

    def blank(self, game: Game, options: Options, size: tuple[int, int]) -> Level:
        """A new level to paint on."""
        tiles = game.tiles(options)
        return Level(game, Grid.filled(*size, tiles.floor.code, tiles.filler.code), options)

    def split(
        self, text: Text, game: Game, options: Options, filename: str | None = None
    ) -> tuple[Text | None, list[Text]]:
        """Split a file into its heading, if any, and each level's text, titles included."""
        return None, [text]

    def join(self, heading: Text | None, levels: Sequence[Text]) -> bytes:
        """Join what `split` gave into a file, even if levels were added, removed or reordered."""
        return b"".join(text.data for text in (heading, *levels) if text)

    def converted(self, file: MapFile, filename: str) -> bytes | None:
        """The file in the notation that a new name calls for. None if it is in that one already."""
        return None

    def title(self, level: Level) -> str:
        """The level's title in a file of several, or an empty string."""
        return ""

    def retitled(self, level: Level, title: str) -> Text:
        """The text of a level that is as it was read, with another title and no other change."""
        raise MapkitError(f"a level of {level.game.title} has no title")
