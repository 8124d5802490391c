"""Guess how a game is played: the role of each tile, and how the player moves."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from mapkit.core.words import visible
from mapkit.init.draft import Setting
from mapkit.init.grid_text import Rows
from mapkit.init.level_files import Found, ending_of, path_names_level
from mapkit.init.named_roles import with_floor_freed, with_names, with_pieces_on_ice
from mapkit.init.program import MAX_LEXED_CHARACTERS
from mapkit.init.side_view import side_view, usual_from_the_side
from mapkit.init.source_levels import is_game_source
from mapkit.init.sprites import images_in
from mapkit.init.tile_names import Name, names_by_initial, names_of
from mapkit.init.tile_roles import Guess, guess_roles, with_distinct_names
from mapkit.init.tree import Tree, text_of

_WRAP = re.compile(r"(?i)(?<![a-z.-])(?:wrap(?:s|ping|ped)?([ _-]?around)?|toroidal)(?![a-z])")


class Play(NamedTuple):
    guesses: dict[str, Guess]
    """A guess for each symbol, the usual floor first."""
    settings: list[Setting]
    """The table's keys about moving."""
    doubts: list[str]


def guess_play(tree: Tree, found: Found) -> Play:
    levels, texts, images = found.levels, _texts(tree, found.files), images_in(tree)
    guesses = guess_roles(levels)
    names = names_of(guesses, texts, images)
    guesses = with_floor_freed(guesses, names)
    floor = next(iter(guesses))
    nameless = [symbol for symbol in guesses if guesses[symbol].is_unknown and symbol not in names]
    names |= names_by_initial(nameless, images)
    side = side_view(levels, floor, names, "\n".join([*images, *texts.values()]))
    guesses = with_names(guesses, names, levels, has_jump=bool(side))
    if side:
        guesses |= usual_from_the_side({s: guesses[s] for s in nameless if s not in names}, levels)
        jump = Setting("jump", side.jump._asdict(), f"guess: {side.why}")
        doubt = "It seems to be a platformer. Set `jump` to how high and how far your player jumps."
        return Play(with_distinct_names(guesses), [jump], [doubt])
    settings: list[Setting] = []
    if floor in names and names[floor].role == "ice":
        guesses, settings = _on_ice(guesses, floor, names[floor])
    guesses = with_distinct_names(with_pieces_on_ice(guesses, levels))
    wrap, doubts = _wrap(levels, guesses, texts)
    return Play(guesses, settings + wrap, doubts)


def _texts(tree: Tree, level_paths: Iterable[str]) -> dict[str, str]:
    """The code, notes and levels by their paths, up to a limit. The likeliest are read first."""
    paths = [path for path in tree.files if is_game_source(path) or _is_note(path)]
    paths.sort(key=lambda path: (not path_names_level(path), path.count("/")))
    texts, left = {}, MAX_LEXED_CHARACTERS
    for path in dict.fromkeys([min(level_paths), *paths]):
        if left > 0:
            texts[path] = text_of(tree.read(path)).replace("\r", "")
            left -= len(texts[path])
    return texts


def _is_note(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return name.startswith(("readme", "legend")) or ending_of(path) == ".md"


def _on_ice(
    guesses: Mapping[str, Guess], ice: str, name: Name
) -> tuple[dict[str, Guess], list[Setting]]:
    """Where the commonest tile is ice, another is the floor, or else all floor is ice."""
    floors = [s for s, g in guesses.items() if g.role == "floor" and not g.is_unknown and s != ice]
    if floors:
        slippery = Guess("ice", name.why, name=name.word)
        return {floors[0]: guesses[floors[0]], **guesses, ice: slippery}, []
    return dict(guesses), [Setting("slide", True, f"guess: the floor is {name.why}")]


def _wrap(
    levels: Sequence[Rows], guesses: Mapping[str, Guess], texts: Mapping[str, str]
) -> tuple[list[Setting], list[str]]:
    """`wrap` if the maps have tunnels and the project speaks of it. One sign alone is a doubt."""
    ends = [_facing_ends(rows, guesses) for rows in levels if len(set(map(len, rows))) == 1]
    if not any(each[True, True] for each in ends):
        return [], []
    advice = "If leaving by one edge enters by the opposite one, set `wrap = true`."
    spoken = [(path, found) for path, text in texts.items() for found in _WRAP.finditer(text)]
    if not any(map(_has_tunnels, ends)):
        paths = (path for path, found in spoken if found[1])  # text and lists wrap too
        return [], [f"{visible(path)} speaks of wrapping around. {advice}" for path in paths][:1]
    if not spoken:
        return [], [f"Gaps in the border face each other. {advice}"]
    why = f"guess: gaps in the border face each other, and {spoken[0][0]} speaks of wrapping"
    return [Setting("wrap", True, why)], []


def _facing_ends(rows: Rows, guesses: Mapping[str, Guess]) -> Counter[tuple[bool, bool]]:
    """Count the rows and columns by whether each of their two ends is a way through."""
    closed = {s for s, guess in guesses.items() if guess.role in ("solid", "player", "exit")}
    ends = [*zip(rows[0], rows[-1], strict=True)][1:-1] + [(row[0], row[-1]) for row in rows[1:-1]]
    return Counter((one not in closed, other not in closed) for one, other in ends)


def _has_tunnels(ends: Counter[tuple[bool, bool]]) -> bool:
    """Whether the border is mostly closed, and most of its gaps face another."""
    return ends[False, False] > ends[True, True] > ends[True, False] + ends[False, True]
