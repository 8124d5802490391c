"""Notice when a file was read as one game but belongs to another."""

from mapkit.core.configuration import GameFile
from mapkit.core.format import SURE
from mapkit.core.game import Game
from mapkit.core.map_file import MapFile
from mapkit.core.parts import format_of
from mapkit.core.registry import Registry
from mapkit.formats.level_io import file_text

_FAR_MORE_LIKELY = 0.1


def likelihood_of(file: GameFile) -> float:
    """The score, from 0 to 1, with which the file's own game recognises its text."""
    return format_of(file.game).sniff(file_text(file).string, file.game)


def lookalike(file: GameFile, games: Registry) -> Game | None:
    """The other game that the file clearly belongs to, whatever its name; or None."""
    text = file_text(file)
    source = file.level.source if isinstance(file, MapFile) else None
    own = format_of(file.game).sniff(text.string, file.game)
    has_only_rows = source and len(source.lines) > text.last_line - text.first_line
    if own == 1 or (own >= SURE and has_only_rows):  # asking every game takes time
        return None
    other, likelihood = games.likeliest(text.string)
    if likelihood < SURE or likelihood <= own:
        return None
    has_own_extension = bool(file.path) and games.for_filename(file.path or "") is file.game
    is_claimed = has_own_extension or not file.game.extensions  # then the user named the game
    if own == 0 or (likelihood - own > _FAR_MORE_LIKELY and not is_claimed):
        return other
    # Games share tiles. If the other game reads a header here, a fix must not delete it as prose.
    return other if format_of(other).read(text, other, other.configure(), None).header else None
