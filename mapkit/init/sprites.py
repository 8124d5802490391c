"""Choose each tile's image: by what the source draws for it, and only then by file names."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.options import Options
from mapkit.core.parts import art_of
from mapkit.core.tiles import Tile
from mapkit.formats.images.sprite_files import EXTENSIONS, read_sprite
from mapkit.init.image_uses import Images, Use, find_uses
from mapkit.init.intent import is_bonus
from mapkit.init.program import Program
from mapkit.init.tree import Tree
from mapkit.render.sprite_names import (
    FAINT,
    LIKELY,
    PairScores,
    Scores,
    Vocabulary,
    assign,
    lead,
    menu_pictures,
    name_scores,
    numbered_frames,
)

_LEAST_EVIDENCE = 0.25
_MAX_TRIES = 20
_FRAME_OF_A_LETTER = re.compile(r"(?<![^/])(\w)/\d+(?=\.\w+$)")
"""In `1/0.xpm` the folder names the tile, and the file is only its first frame."""


class Choice(NamedTuple):
    path: str
    why: str


def images_in(tree: Tree) -> list[str]:
    return [
        path
        for path in tree.files
        if path.lower().endswith(EXTENSIONS) and "/." not in f"/{path}" and path.isprintable()
    ]


class SpriteFinder:
    def __init__(self, tree: Tree, program: Program) -> None:
        self._program = program
        self._paths = images_in(tree)
        self._uses = cache(partial(find_uses, program, images=Images(self._paths)))
        self._is_readable = cache(_is_readable)

    def choose(self, game: Game, options: Options, bonus: bool) -> dict[str, Choice]:
        """An image for each tile, by its slug. The bonus is a program with its own images."""
        vocabulary = Vocabulary(game.tiles(options), art_of(game))
        chosen: dict[str, Choice] = {}
        for scores, uses in self._evidence(vocabulary, bonus):
            wanted = {pair: score for pair, score in scores.items() if pair[0] not in chosen}
            taken = [choice.path for choice in chosen.values()]
            assigned = self._assign_readable(wanted, taken)
            for sprite, path in (assigned | _shared(vocabulary, wanted, uses, assigned)).items():
                why = _why(vocabulary, sprite, uses[path]) if uses else "by its name alone"
                chosen[sprite] = Choice(path, why)
            if len(chosen) == len(vocabulary.tiles):
                break
        return {
            tile.slug: chosen[name] for name, tile in vocabulary.tiles.items() if name in chosen
        }

    def _evidence(
        self, vocabulary: Vocabulary, bonus: bool
    ) -> Iterator[tuple[PairScores, Mapping[str, Use]]]:
        """Scores from this program's source, then from all the source, then from file names."""
        files = tuple(self._program.sources)
        own = tuple(path for path in files if is_bonus(path) == bonus)
        for sources in (own, files):
            uses = self._uses(sources)
            yield _source_scores(vocabulary, uses), uses
        # Where the source names its images, one that it does not name is not drawn.
        if sum(use.whole for use in uses.values()) < len(vocabulary.tiles) - 1:
            yield name_scores(vocabulary, self._paths), {}

    def _assign_readable(self, scores: PairScores, taken: list[str]) -> dict[str, str]:
        for _ in range(_MAX_TRIES):
            chosen = assign(scores, taken)
            if not (bad := {path for path in chosen.values() if not self._is_readable(path)}):
                return chosen
            scores = {pair: score for pair, score in scores.items() if pair[1] not in bad}
        return {}


def _is_readable(path: str) -> bool:
    try:
        read_sprite(path)
    except MapkitError:
        return False
    return True


def _source_scores(vocabulary: Vocabulary, uses: Mapping[str, Use]) -> PairScores:
    frames, in_menus, scores = numbered_frames(uses), menu_pictures(uses), {}
    unclaimed = []
    for path, use in uses.items():
        if path in in_menus or _is_only_in_menu(use):
            continue
        names = (
            _best_scores(vocabulary, use.holders),
            vocabulary.of_path(_FRAME_OF_A_LETTER.sub(r"\1", path), path not in frames),
            _best_scores(vocabulary, use.functions),
        )
        for sprite, tile in vocabulary.tiles.items():
            evidence = _evidence(tile, use, *(lead(each, sprite) for each in names))
            if evidence >= _LEAST_EVIDENCE:
                scores[sprite, path] = _rank(vocabulary, sprite, path, use, evidence)
        if use.loaded and not (any(names[:2]) or use.letters):
            unclaimed.append(path)
    lacking = vocabulary.tiles.keys() - assign(scores).keys()
    if len(lacking) == len(unclaimed) == 1:  # the one image that is left goes to the one tile
        scores[lacking.pop(), unclaimed[0]] = 0
    return scores


def _is_only_in_menu(use: Use) -> bool:
    return any(
        names and all("menu" in name.lower() for name in names)
        for names in (use.holders, use.functions)
    )


def _rank(vocabulary: Vocabulary, sprite: str, path: str, use: Use, evidence: float) -> float:
    """The evidence, raised for an image that shows the tile at rest and is really loaded."""
    name = f"{posixpath.basename(path)} {min(use.holders, default='')}"
    score = evidence + 2 * vocabulary.plainness(sprite, name)
    if use.whole:
        score += 0.3
    return score + 2 if use.loaded else score


def _shared(
    vocabulary: Vocabulary, scores: PairScores, uses: Mapping[str, Use], assigned: Mapping[str, str]
) -> dict[str, str]:
    """Give a tile the image of another tile, where the program draws that image for both."""
    ground = {name for name, tile in vocabulary.tiles.items() if {"floor", "solid"} & {*tile.roles}}
    pieces = {path for sprite, path in assigned.items() if sprite not in ground}
    best = dict(sorted(scores, key=scores.__getitem__))
    return {
        sprite: path
        for sprite, path in best.items()
        if sprite not in ground
        and path in pieces.intersection(uses)
        and len(uses[path].holders) > 1
        and uses[path].letters.get(vocabulary.tiles[sprite].symbol, 0) >= LIKELY
        and scores[sprite, path] > scores.get((sprite, assigned.get(sprite, "")), 0)
    }


def _evidence(tile: Tile, use: Use, by_holder: float, by_path: float, by_function: float) -> float:
    # Some programs turn a letter into its lower case once they have seen the cell.
    own = {tile.symbol.lower(): 0.8, tile.symbol: 1}
    drawn = max(use.letters.get(letter, 0) * share for letter, share in own.items())
    elsewhere = max((use.letters[letter] for letter in use.letters.keys() - own.keys()), default=0)
    # A field is often named after its file, so the weaker of the two adds little.
    lesser, greater = sorted([by_holder, 0.8 * by_path])
    named = max(greater + 0.3 * lesser, -0.3)
    is_under_all = "floor" in tile.roles and (named > 0.9 or (use.under_all and lesser >= 0))
    if is_under_all and use.under_all:
        drawn = max(drawn, LIKELY)
    against = 0 if is_under_all else max(elsewhere - drawn, 0)
    return 1.5 * drawn + named + 0.4 * max(by_function, 0) - 0.7 * against


def _best_scores(vocabulary: Vocabulary, names: Iterable[str]) -> Scores:
    scores: Scores = {}
    for name in names:
        for sprite, score in vocabulary.of_name(name).items():
            scores[sprite] = max(scores.get(sprite, 0), score)
    return scores


def _why(vocabulary: Vocabulary, sprite: str, use: Use) -> str:
    symbol = vocabulary.tiles[sprite].symbol
    if use.letters.get(symbol, 0) > FAINT:
        return f"drawn for '{symbol}'; named in {use.file}"
    if use.under_all and "floor" in vocabulary.tiles[sprite].roles:
        return f"drawn under every tile; named in {use.file}"
    if holders := sorted(name for name in use.holders if sprite in vocabulary.of_name(name)):
        return f"held in {holders[0]}; named in {use.file}"
    return f"named in {use.file}"
