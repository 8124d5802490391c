"""Tell whether a game is a platformer, from its words and from the shape of its levels."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mapkit.core.tiles import USUAL_JUMP, Jump, Role
from mapkit.core.words import listed
from mapkit.init.grid_text import Rows, side_by_side, stacked
from mapkit.init.tile_names import Name
from mapkit.init.tile_roles import BY_SYMBOL, Guess

_WORDS = {
    "gravity": ("gravit", "gravedad", "gravidade"),
    "jumps": ("jump", "saut", "saltar", "pulo"),
    "a platformer": ("platformer",),
}
"""How the words for each sign start, in English, French, Spanish and Portuguese."""
_USUAL: dict[Role, str] = {"ladder": "H|", "platform": "=-"}


class SideView(NamedTuple):
    jump: Jump
    why: str


def side_view(
    levels: Sequence[Rows], floor: str, names: Mapping[str, Name], text: str
) -> SideView | None:
    """The jump to propose, if there are two signs of one. `text` is all that the project says."""
    text = text.lower()
    spoken = [sign for sign, starts in _WORDS.items() if any(start in text for start in starts)]
    built = sorted({n.role for s, n in names.items() if n.role and _is_built_as(n.role, s, levels)})
    signs = [f"the project speaks of {listed(spoken)}"] if spoken else []
    signs += [f"a tile is a {role}" for role in built]
    if has_ledges := _has_ledges(levels, floor):
        signs.append("the maps have ledges in open space")
    if len(spoken) + len(built) < (1 if has_ledges else 2):
        return None
    only_climbs = "ladder" in built and spoken == ["gravity"]
    return SideView(Jump(0, 0) if only_climbs else USUAL_JUMP, listed(signs))


def usual_from_the_side(
    guesses: Mapping[str, Guess], levels: Sequence[Rows]
) -> Iterator[tuple[str, Guess]]:
    """Guess the ladders and platforms that have no name, from their symbols and their shapes."""
    for role, symbols in _USUAL.items():
        for symbol in guesses.keys() & set(symbols):
            if guesses[symbol].is_unknown and _is_built_as(role, symbol, levels):
                yield symbol, Guess(role, BY_SYMBOL)


def _is_built_as(role: Role, symbol: str, levels: Sequence[Rows]) -> bool:
    """Whether the symbol's cells stand in columns as a ladder's do, or in rows as a platform's."""
    if role not in _USUAL:
        return False
    beside = sum(left == right == symbol for left, right in side_by_side(levels))
    above = sum(upper == lower == symbol for upper, lower in stacked(levels))
    return above > beside if role == "ladder" else beside > above


def _has_ledges(levels: Sequence[Rows], floor: str) -> bool:
    """Whether the maps are mostly open, with far more ground to stand on than walls to face."""
    rows = [row for rows in levels for row in rows]
    inner = [[row[1:-1] for row in rows[:-1]] for rows in levels]  # any wide room has a long floor
    tops = sum(upper == floor != lower for upper, lower in stacked(inner))
    faces = sum(left == floor != right for left, right in side_by_side(inner))
    return 2 * sum(row.count(floor) for row in rows) > sum(map(len, rows)) and 2 * tops > 3 * faces
