"""Guess how a game is played: the role of each tile, and how the player moves."""

import posixpath
from collections.abc import Iterable, Mapping

from mapkit.init.draft import Setting
from mapkit.init.level_files import Found, ending_of, path_names_level
from mapkit.init.named_roles import with_names
from mapkit.init.program import MAX_LEXED_CHARACTERS
from mapkit.init.side_view import side_view, usual_from_the_side
from mapkit.init.source_levels import is_game_source
from mapkit.init.sprites import images_in
from mapkit.init.tile_names import Name, names_by_initial, names_of
from mapkit.init.tile_roles import Guess, guess_roles, with_distinct_names
from mapkit.init.tree import Tree, text_of


def guess_play(tree: Tree, found: Found) -> tuple[dict[str, Guess], list[Setting]]:
    """A guess for each symbol, the usual floor first, and the table's keys about moving."""
    levels, texts, images = found.levels, _texts(tree, found.files), images_in(tree)
    guesses = guess_roles(levels)
    floor, names = next(iter(guesses)), names_of(guesses, texts, images)
    nameless = [symbol for symbol in guesses if guesses[symbol].is_unknown and symbol not in names]
    names |= names_by_initial(nameless, images)
    side = side_view(levels, floor, names, "\n".join([*images, *texts.values()]))
    guesses, settings = with_names(guesses, names, levels, has_jump=bool(side)), []
    if side:
        guesses |= usual_from_the_side({s: guesses[s] for s in nameless if s not in names}, levels)
        settings = [Setting("jump", side.jump._asdict(), f"guess: {side.why}")]
    elif floor in names and names[floor].role == "ice":
        guesses, settings = _on_ice(guesses, floor, names[floor])
    return with_distinct_names(guesses), settings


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
