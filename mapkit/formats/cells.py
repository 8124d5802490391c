"""Turn rows of characters into a grid. A character that is no tile keeps a code of its own."""

from collections.abc import Iterable, Mapping, Sequence

from mapkit.core.errors import LoadError
from mapkit.core.grid import MAX_CELLS, Grid
from mapkit.core.level import FIRST_STRAY
from mapkit.core.tiles import Tileset

_MAX_STRAYS = 256 - FIRST_STRAY


class Strays:
    """Gives a code to each spelling beyond ASCII, so that it survives editing and saving."""

    def __init__(self, spellings: Iterable[str] = ()) -> None:
        self._codes = {spelling: code for code, spelling in enumerate(spellings, FIRST_STRAY)}

    @classmethod
    def after(cls, tiles: Tileset) -> "Strays":
        """A table in which the game's own tiles beyond ASCII have the first codes, in order."""
        return cls(
            tiles.by_code[code].symbol for code in sorted(tiles.codes) if code >= FIRST_STRAY
        )

    def code(self, spelling: str) -> int:
        if spelling not in self._codes and len(self._codes) >= _MAX_STRAYS - 1:
            spelling = "\N{REPLACEMENT CHARACTER}"
        return self._codes.setdefault(spelling, min(255, FIRST_STRAY + len(self._codes)))

    def encode(self, characters: str) -> bytes:
        """One byte for each character: its code."""
        if not characters.isascii():
            unusual = sorted(char for char in set(characters) if not char.isascii())
            characters = characters.translate({ord(char): self.code(char) for char in unusual})
        return characters.encode("latin-1")

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(self._codes)


class WordCodes(dict[str, int]):
    """The code of each word. An unknown word gets the code `other`, or else that of a stray."""

    def __init__(self, known: Mapping[str, int], strays: Strays, other: int | None = None) -> None:
        super().__init__(known)
        self._strays, self._other = strays, other

    def __missing__(self, word: str) -> int:
        return self._other or self._strays.code(word)

    def of(self, words: Iterable[str]) -> str:
        """One character for each word, whose number is its code."""
        return bytes(map(self.__getitem__, words)).decode("latin-1")


def grid_of_codes(rows: Sequence[str], filler: int) -> Grid:
    """Like `grid_of`, for rows that `WordCodes` has made."""
    width = max(map(len, rows), default=0)
    refuse_too_many_cells(width, len(rows))
    joined = "".join([row.ljust(width, chr(filler)) for row in rows])
    return Grid(width, len(rows), joined.encode("latin-1"))


def grid_of(rows: Sequence[str], filler: str, strays: Strays) -> Grid:
    """A grid as wide as the longest row, with `filler` after the end of the others."""
    width = max(map(len, rows), default=0)
    refuse_too_many_cells(width, len(rows))
    joined = "".join([row.ljust(width, filler) for row in rows])
    return Grid(width, len(rows), strays.encode(joined))


def refuse_too_many_cells(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise LoadError("too-large", f"the map has more than {MAX_CELLS:,} cells (4096 x 4096)")
