"""The user's own sprites: guess which file is which tile, and read them."""

import os
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.parts import art_of
from mapkit.core.tiles import Tileset
from mapkit.core.words import listed, visible, words_in
from mapkit.formats.disk import walk
from mapkit.formats.images.sprite_files import EXTENSIONS, Squares, read_sprite
from mapkit.formats.locations import relative_path
from mapkit.render.skin import Skin
from mapkit.render.sprite_names import Vocabulary, assign, name_scores

_MAX_DEPTH = 4


class OwnSkin(NamedTuple):
    skin: Skin
    choices: str
    """Which file each tile got, for the user to check."""


def load_skin(
    level: Level,
    folder: str | None,
    overrides: Mapping[str, str],
    black_is_transparent: bool = False,
) -> OwnSkin:
    """Read the sprites in `folder`. `overrides` names a file for some tiles, there or anywhere.

    Such a file must be readable, whereas a guessed one that is not gives way to the built-in
    picture. An empty name asks for the built-in picture.
    """
    if folder is None and not overrides and level.tiles.sheet is None:
        return OwnSkin(Skin(level), "")
    given = {level.tiles.named(tile).look.sprite: file for tile, file in overrides.items()}
    squares = {
        tile.look.sprite: number
        for tile in level.tiles
        if (number := level.tiles.square(tile)) is not None and tile.look.sprite not in given
    }
    paths = _sprite_paths(level, folder, given | dict.fromkeys(squares, ""))
    pictures, notices = _cut_from_sheet(level.tiles, squares)
    for sprite, path in list(paths.items()):
        try:
            pictures[sprite] = read_sprite(path)
        except MapkitError as error:
            if sprite in given:
                raise
            del paths[sprite]
            notices.append(f"Left out, though its name suits a tile: {error}")
    for variant, (base, _) in art_of(level.game).variants.items():
        if base in pictures:
            pictures.setdefault(variant, pictures[base])

    def shown(sprite: str) -> str:
        if sprite in squares and sprite in pictures:
            return f"square {squares[sprite]}"
        path = paths.get(sprite)
        return visible(relative_path(path, folder or os.curdir)) if path else "built in"

    choices = ", ".join(f"{tile.slug}: {shown(tile.look.sprite)}" for tile in level.tiles)
    if folder is not None or overrides:
        notices.append(f"Sprites: {choices}. Change one with --sprite TILE=FILE.")
    if black_is_transparent:
        for sprite in pictures.keys() - {level.tiles.floor.look.sprite}:
            pictures[sprite] = without_black(pictures[sprite])
    return OwnSkin(Skin(level, pictures), "\n".join(dict.fromkeys(notices)))


def _cut_from_sheet(
    tiles: Tileset, numbers: Mapping[str, int]
) -> tuple[dict[str, Image.Image], list[str]]:
    """The square of each sprite in `numbers`, and a notice if the sheet lacks some of them.

    A level may use numbers past the sheet's end for things that are not drawn, so that is an
    error only for a tile that asks for another square than its own number.
    """
    if tiles.sheet is None or not numbers:
        return {}, []
    squares = Squares(tiles.sheet)
    pictures = {sprite: squares[n] for sprite, n in numbers.items() if n < len(squares)}
    past = [tile for tile in tiles if numbers.get(tile.look.sprite, 0) >= len(squares)]
    extent = f"{visible(tiles.sheet.image)} has the squares 0 to {len(squares) - 1:,}"
    for tile in past:
        if str(number := numbers[tile.look.sprite]) != tile.symbol.lstrip("0"):
            raise MapkitError(f"{extent}, but {visible(tile.label)} has sprite = {number}")
    left_out = listed([tile.symbol for tile in past])
    return pictures, [f"{extent}, so built-in pictures stand in for {left_out}."] if past else []


def _sprite_paths(level: Level, folder: str | None, given: Mapping[str, str]) -> dict[str, str]:
    """The file to read for each sprite that does not keep its built-in picture."""
    names = sprite_files(folder) if folder is not None else []
    chosen = guess_files(level, names, {s: os.path.normpath(file) for s, file in given.items()})
    paths = {sprite: os.path.join(folder or "", name) for sprite, name in chosen.items()}
    paths |= {sprite: file for sprite, file in given.items() if not os.path.exists(paths[sprite])}
    built_in = {sprite for sprite, file in given.items() if not file}
    variants = art_of(level.game).variants
    built_in |= {variant for variant, (base, _) in variants.items() if base in built_in}
    return {sprite: path for sprite, path in paths.items() if sprite not in built_in}


def without_black(picture: Image.Image) -> Image.Image:
    """Make black transparent, as many programs do because MiniLibX on Linux has no alpha."""
    pixels = np.array(picture)
    pixels[~pixels[..., :3].any(axis=2)] = 0
    return Image.fromarray(pixels)


def sprite_files(folder: str) -> list[str]:
    if not os.path.isdir(folder):
        raise MapkitError(f"the sprite folder {visible(folder)} does not exist")
    found = []
    for parent, folders, names in walk(folder):
        inside = relative_path(parent, folder)
        if inside.count(os.sep) >= _MAX_DEPTH:
            folders.clear()
        pictures = (name for name in names if name.lower().endswith(EXTENSIONS) and name[0] != ".")
        files = (name for name in pictures if os.path.isfile(os.path.join(parent, name)))
        found += [os.path.normpath(os.path.join(inside, name)) for name in files]
    if not found:
        raise MapkitError(f"there are no images in {visible(folder)}")
    return sorted(found)


def guess_files(
    level: Level, names: list[str], given: Mapping[str, str] | None = None
) -> dict[str, str]:
    """The likeliest file for each sprite, by its name. `given` are those already chosen."""
    art, given = art_of(level.game), given or {}
    vocabulary = Vocabulary(level.tiles, art)
    paths = {name.replace(os.sep, "/"): name for name in names}
    scores = name_scores(vocabulary, paths)
    wanted = {(s, paths[path]): score for (s, path), score in scores.items() if s not in given}
    chosen = assign(wanted, given.values()) | dict(given)
    for variant, (base, state) in art.variants.items():
        in_state = [
            name
            for path, name in paths.items()
            if state in (words := [word.removesuffix("ed") for word in words_in(Path(path).stem)])
            and (base in vocabulary.of_path(path) or words == [state])
        ]
        if in_state:
            chosen[variant] = max(in_state, key=partial(_likeness, chosen.get(base, "")))
    return chosen


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()
