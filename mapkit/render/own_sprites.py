"""The user's own sprites: guess which file is which tile, and read them."""

import os
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.parts import art_of
from mapkit.core.words import visible
from mapkit.files.images.sprite_files import EXTENSIONS, read_sprite
from mapkit.render.skin import Skin

_MAX_DEPTH = 4
_MOST_NUMBERED = 5
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_AT_REST = {"front", "idle", "down", "closed", "close"}
_PASSING_STATES = {"dying", "dead", "death", "hurt", "attack"}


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
    """`overrides` names a file for some tiles: in `folder`, or else as a path of its own."""
    if folder is None and not overrides:
        return OwnSkin(Skin(level), "")
    names = _sprite_files(folder) if folder is not None else []
    guessed = guess_files(level, names)
    paths = {sprite: os.path.join(folder or "", name) for sprite, name in guessed.items()}
    for tile_name, file in overrides.items():
        inside = os.path.join(folder or "", file)
        paths[level.tiles.named(tile_name).look.sprite] = inside if os.path.exists(inside) else file
    for variant, (base, _) in art_of(level.game).variants.items():
        if base in paths:
            paths.setdefault(variant, paths[base])

    def shown(sprite: str) -> str:
        path = paths.get(sprite)
        return visible(os.path.relpath(path, folder or os.curdir)) if path else "built in"

    choices = ", ".join(f"{tile.slug}: {shown(tile.look.sprite)}" for tile in level.tiles)
    pictures = {sprite: read_sprite(path) for sprite, path in paths.items()}
    if black_is_transparent:
        for sprite in pictures.keys() - {level.tiles.floor.look.sprite}:
            pictures[sprite] = without_black(pictures[sprite])
    return OwnSkin(
        Skin(level, pictures), f"Sprites: {choices}. Change one with --sprite TILE=FILE."
    )


def without_black(picture: Image.Image) -> Image.Image:
    """Many programs skip black pixels, since MiniLibX on Linux draws no transparency."""
    pixels = np.array(picture)
    pixels[~pixels[..., :3].any(axis=2)] = 0
    return Image.fromarray(pixels)


def _sprite_files(folder: str) -> list[str]:
    if not os.path.isdir(folder):
        raise MapkitError(f"the sprite folder {visible(folder)} does not exist")
    found = []
    for parent, folders, names in os.walk(folder):
        inside = os.path.relpath(parent, folder)
        folders[:] = [
            name for name in folders if name[0] != "." and inside.count(os.sep) < _MAX_DEPTH
        ]
        pictures = (name for name in names if name.lower().endswith(EXTENSIONS) and name[0] != ".")
        files = (name for name in pictures if os.path.isfile(os.path.join(parent, name)))
        found += [os.path.normpath(os.path.join(inside, name)) for name in files]
    if not found:
        raise MapkitError(f"there are no XPM, XPM42 or PNG files in {visible(folder)}")
    return sorted(found)


def guess_files(level: Level, names: list[str]) -> dict[str, str]:
    """The likeliest file for each sprite. The surest guesses are settled first."""
    art = art_of(level.game)
    hints = {
        tile.look.sprite: [tile.name.lower(), *art.file_words.get(tile.look.sprite, "").split()]
        for tile in level.tiles
    }
    symbols = {tile.look.sprite: tile.symbol.lower() for tile in level.tiles}
    states = {state for _, state in art.variants.values()}
    # `1.xpm` is the wall, unless it is one of a run of animation frames or digits.
    numbered = Counter(os.path.dirname(name) for name in names if Path(name).stem.isdigit())
    guesses = []
    for name in names:
        stem = os.path.splitext(name)[0]
        words = [word.lower() for word in _WORD.findall(stem)]
        ranks = {sprite: _rank(words, known) for sprite, known in hints.items()}
        own_words = [word.lower() for word in _WORD.findall(Path(name).stem)]
        if numbered[os.path.dirname(name)] <= _MOST_NUMBERED:
            spelling = re.sub(r"(?<=[a-z])_?\d+$", "", Path(name).stem.lower())
            ranks |= {sprite: 2 for sprite, symbol in symbols.items() if spelling == symbol}
        # "player_on_exit" is a poor guess for both of the tiles that it names.
        ambiguous = sum(rank is not None and rank < 2 for rank in ranks.values()) > 1
        in_state = not (states | _PASSING_STATES).isdisjoint(words)
        named_by_folder = all(_rank(own_words, known) is None for known in hints.values())
        quality = (
            not _AT_REST.intersection(words),
            name.count(os.sep),
            named_by_folder,
            len(words),
            not name.endswith(".xpm"),
            name,
        )
        for sprite, rank in ranks.items():
            if rank is not None:
                guesses.append((in_state, ambiguous, rank, quality, sprite, name))
        for variant, (base, state) in art.variants.items():
            if state in words and (ranks.get(base) is not None or words[-1:] == [state]):
                guesses.append((False, ambiguous, ranks.get(base) is None, quality, variant, name))
    chosen: dict[str, str] = {}
    for *_, sprite, name in sorted(guesses):
        shares = sprite in art.variants or sprite.rpartition("-")[2].isdigit()
        if sprite not in chosen and (shares or name not in chosen.values()):
            chosen[sprite] = name
    return chosen


def _rank(words: list[str], hints: list[str]) -> int | None:
    """The place of the first hint among a file's words; long hints may be part of a word."""
    for rank, hint in enumerate(hints):
        if any(word in (hint, f"{hint}s") or (len(hint) > 4 and hint in word) for word in words):
            return rank
    return None
