"""A declared game's sprites: for each tile, the drawings of the things in it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from mapkit.core.art import NO_ART, Art, Draw, DrawWall, Pen
from mapkit.core.grid import DIRECTIONS
from mapkit.core.tiles import Role, Tile
from mapkit.games.declared.colours import PAVING, is_called
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.drawings import above, side, signs
from mapkit.games.declared.drawings.things import Drawing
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
    "ice": "ice frozen snow slippery",
    "teleport": "teleport portal warp",
    "one-way": "arrow conveyor",
    "breakable": "breakable cracked dirt brick",
    "platform": "platform ledge plank bridge cloud",
    "ladder": "ladder rope vine",
}
_FILE_WORDS_FROM_THE_SIDE: dict[Role, str] = {
    "floor": "air",
    "solid": f"grass dirt {shared_art.WALL_WORDS} platform tile",
    "exit": f"{_FILE_WORDS['exit']} flag goal finish",
}
_RIVALS: dict[Role, tuple[Role, ...]] = {
    "exit": ("teleport", "ladder"),
    "floor": ("breakable",),
    "solid": ("breakable", "platform"),
}
"""For a role, those that have the first claim to a word that they share with it."""


def art_for(declaration: Declaration) -> Art:
    tiles, load = usual_tiles(declaration), inheritance_of(declaration).art
    inherited = cast(Art, load()) if load else NO_ART
    sprites, words = dict(inherited.sprites), dict(inherited.file_words)
    variants, wall = dict(inherited.variants), inherited.wall
    own = {entry.symbol for entry in spelled_out(declaration)}
    # A built-in game's drawings stand on paving, seen from above.
    redraws_all = tiles.movement.slide or tiles.movement.jump
    for tile in (tile for tile in tiles if redraws_all or tile.symbol in own):
        name, things = tile.look.sprite, layers(tile.roles)
        sprites[name] = _stacked(list(_whole(tiles, tile)))
        for state, draw in _states(tiles, tile):
            sprites[f"{name}-{state}"], variants[f"{name}-{state}"] = draw, (name, state)
        if len(things) > 1:
            sprites |= {f"{name}:{role}": _thing(tiles, tile, role) for role in things}
        elif tile == tiles.having(things):
            words[name] = _file_words(tiles, things[0])
        if tile == tiles.wall:
            wall = _wall(tiles, tile)
    if not tiles.with_role("player"):
        visitor = _drawings(tiles, "player")[""]
        sprites[VISITOR.look.sprite] = partial(visitor, colour=VISITOR.look.colour)
    return replace(inherited, sprites=sprites, wall=wall, file_words=words, variants=variants)


def _file_words(tiles: DeclaredTiles, role: Role) -> str:
    """The words in the names of a role's images. A portal is an exit only without teleports."""
    words = _FILE_WORDS | (_FILE_WORDS_FROM_THE_SIDE if tiles.movement.jump else {})
    if role == "floor" and tiles.movement.slide:
        return f"{words['ice']} {words['floor']}"
    rivals = [rival for rival in _RIVALS.get(role, ()) if tiles.with_role(rival)]
    taken = {word for rival in rivals for word in words[rival].split()}
    return " ".join(word for word in words[role].split() if word not in taken)


def _wall(tiles: DeclaredTiles, tile: Tile) -> DrawWall:
    if not tiles.movement.jump:
        return above.masonry(tile.look.colour)
    return side.ground(_named(tiles, tile, "solid"), tile.look.colour)


def _drawings(tiles: DeclaredTiles, role: Role) -> Mapping[str, Drawing]:
    """A role's drawings in this game, by the words that choose them."""
    if tiles.movement.jump:
        return side.FROM_THE_SIDE[role]
    return above.FROM_ABOVE["ice" if role == "floor" and tiles.movement.slide else role]


def _named(tiles: DeclaredTiles, tile: Tile, role: Role) -> Drawing:
    """The drawing that a tile's name asks for."""
    drawings, name = _drawings(tiles, role), tiles.entry(tile).name
    return drawings[next((words for words in drawings if is_called(name, words)), "")]


def _thing(tiles: DeclaredTiles, tile: Tile, role: Role) -> Drawing:
    """The drawing of one thing in a tile. It looks the same as in a tile that holds it alone."""
    tile = tile if len(tile.roles) == 1 else tiles.alone(tile, role) or tile
    drawing = partial(_named(tiles, tile, role), colour=tiles.colour(tiles.entry(tile), role))
    return partial(drawing, heading=tile.heading) if role == "one-way" else drawing


def _footing(tiles: DeclaredTiles, tile: Tile) -> list[Draw]:
    """Paving for a tile that ends a slide, in a game whose floor is ice."""
    return [shared_art.paving(PAVING)] if tiles.movement.slide and tile.roles == ("exit",) else []


def _whole(tiles: DeclaredTiles, tile: Tile) -> Iterator[Draw]:
    yield from _footing(tiles, tile)
    yield from (_thing(tiles, tile, role) for role in layers(tile.roles))
    if "push" in tile.roles and "goal" in tile.roles:
        yield partial(signs.tick, colour=tiles.colour(tiles.entry(tile), "goal"))
    if "patrol" in tile.roles:
        yield _arrow(tiles.headings[tile.code])
    number = re.search(r" ([0-9]{1,2})$", tiles.entry(tile).name)
    if _is_like_others(tiles, tile) and not (number and "teleport" in tile.roles):
        yield partial(signs.letter, symbol=tile.symbol, colour=tile.look.colour)
    if number:
        yield partial(signs.badge, number=int(number[1]))


def _is_like_others(tiles: DeclaredTiles, tile: Tile) -> bool:
    """Whether only a colour that mapkit chose would tell the tile from another."""
    if "teleport" in tile.roles:
        return len(tiles.with_role("teleport")) > 1 and len(tile.symbol) == 1
    if tile.roles != ("floor",) or tile == tiles.floor or tiles.entry(tile).colour:
        return False
    return _named(tiles, tile, "floor") is _drawings(tiles, "floor")[""]


def _states(tiles: DeclaredTiles, tile: Tile) -> Iterator[tuple[str, Draw]]:
    """The drawings of a tile's later states in play: open, or heading another way."""
    if "door" in tile.roles:
        under = [_thing(tiles, tile, role) for role in layers(tile.roles) if role != "door"]
        yield "open", _stacked([*under, partial(_thing(tiles, tile, "door"), is_open=True)])
    elif tile.roles == ("exit",):
        opened = partial(_thing(tiles, tile, "exit"), is_open=True)
        yield "open", _stacked([*_footing(tiles, tile), opened])
    for word, heading in HEADINGS.items() if "patrol" in tile.roles else ():
        yield word, _stacked([_thing(tiles, tile, "patrol"), _arrow(heading)])


def _arrow(heading: str) -> Draw:
    return lambda pen: signs.arrow(pen, *DIRECTIONS[heading])


def _stacked(parts: Sequence[Draw]) -> Draw:
    def draw(pen: Pen) -> None:
        for part in parts:
            part(pen)

    return draw
