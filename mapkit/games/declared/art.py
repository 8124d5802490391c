"""A declared game's sprites: for each tile, the drawings of the things in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from mapkit.core.art import NO_ART, Art, Draw, Pen
from mapkit.core.grid import DIRECTIONS
from mapkit.core.tiles import Role, Tile
from mapkit.games.declared import drawings
from mapkit.games.declared.colours import is_called
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.inheritance import inheritance_of
from mapkit.games.declared.ranges import spelled_out
from mapkit.games.declared.tiles import DeclaredTiles, usual_tiles
from mapkit.games.roles.tiles import HEADINGS, VISITOR, layers
from mapkit.render import shared_art

_FILE_WORDS: dict[Role, str] = {
    "floor": shared_art.FLOOR_WORDS,
    "solid": shared_art.WALL_WORDS,
    "player": shared_art.PLAYER_WORDS,
    "exit": "exit portal ladder stairs",
    "collect": "collect coin item gem loot food treasure",
    "key": "key",
    "door": "door gate lock",
    "deadly": "trap spike hazard",
    "push": "box crate",
    "goal": "goal target",
    "patrol": "patrol enemy monster",
}


def art_for(declaration: Declaration) -> Art:
    tiles, load = usual_tiles(declaration), inheritance_of(declaration).art
    inherited = cast(Art, load()) if load else NO_ART
    sprites, words = dict(inherited.sprites), dict(inherited.file_words)
    variants, wall = dict(inherited.variants), inherited.wall
    own = {entry.symbol for entry in spelled_out(declaration)}
    for tile in (tile for tile in tiles if tile.symbol in own):
        name, things = tile.look.sprite, layers(tile.roles)
        sprites[name] = _stacked(list(_whole(tiles, tile)))
        for state, draw in _states(tiles, tile):
            sprites[f"{name}-{state}"], variants[f"{name}-{state}"] = draw, (name, state)
        if len(things) > 1:
            sprites |= {f"{name}:{role}": _thing(tiles, tile, role) for role in things}
        elif tile == tiles.having(things):
            words[name] = _FILE_WORDS[things[0]]
        if tile == tiles.wall:
            wall = shared_art.Masonry(tile.look.colour, drawings.bricks)
    if not tiles.with_role("player"):
        sprites[VISITOR.look.sprite] = partial(
            drawings.DRAWINGS["player"][""], colour=VISITOR.look.colour
        )
    return replace(inherited, sprites=sprites, wall=wall, file_words=words, variants=variants)


def _thing(tiles: DeclaredTiles, tile: Tile, role: Role) -> drawings.Drawing:
    """The drawing of one thing in a tile. It looks the same as in a tile that holds it alone."""
    tile = tile if len(tile.roles) == 1 else tiles.having([role]) or tile
    entry = tiles.entry(tile)
    drawing = drawings.DRAWINGS[role][_words(entry.name, role)]
    return partial(drawing, colour=tiles.colour(entry, role))


def _words(name: str, role: Role) -> str:
    """The key in `DRAWINGS` of the drawing that a tile's name asks for."""
    return next((words for words in drawings.DRAWINGS[role] if is_called(name, words)), "")


def _whole(tiles: DeclaredTiles, tile: Tile) -> Iterator[Draw]:
    yield from (_thing(tiles, tile, role) for role in layers(tile.roles))
    if "push" in tile.roles and "goal" in tile.roles:
        yield partial(drawings.tick, colour=tiles.colour(tiles.entry(tile), "goal"))
    if heading := tiles.headings.get(tile.code):
        yield _arrow(heading)
    is_paving = tile.roles == ("floor",) and not _words(tiles.entry(tile).name, "floor")
    if is_paving and tile != tiles.floor and not tiles.entry(tile).colour:
        yield partial(drawings.letter, symbol=tile.symbol, colour=tile.look.colour)
    if number := re.search(r" ([0-9]{1,2})$", tiles.entry(tile).name):
        yield partial(drawings.badge, number=int(number[1]))


def _states(tiles: DeclaredTiles, tile: Tile) -> Iterator[tuple[str, Draw]]:
    """The drawings of a tile's later states in play: open, or heading another way."""
    if "door" in tile.roles:
        under = [_thing(tiles, tile, role) for role in layers(tile.roles) if role != "door"]
        yield "open", _stacked([*under, partial(_thing(tiles, tile, "door"), is_open=True)])
    elif tile.roles == ("exit",):
        yield "open", partial(_thing(tiles, tile, "exit"), is_open=True)
    for word, heading in HEADINGS.items() if "patrol" in tile.roles else ():
        yield word, _stacked([_thing(tiles, tile, "patrol"), _arrow(heading)])


def _arrow(heading: str) -> Draw:
    return lambda pen: drawings.arrow(pen, *DIRECTIONS[heading])


def _stacked(parts: Sequence[Draw]) -> Draw:
    def draw(pen: Pen) -> None:
        for part in parts:
            part(pen)

    return draw
