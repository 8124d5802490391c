"""Random levels for any declared game. Each is known to be winnable."""

from collections.abc import Iterable

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.generator import Generator
from mapkit.core.grid import Grid, all_but
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.core.parts import generator_of
from mapkit.core.tiles import Role, Tile
from mapkit.games.declared.board import first_board
from mapkit.games.declared.declaration import ROLES_TO_WIN, Declaration
from mapkit.games.declared.engine import first_position
from mapkit.games.declared.furnishing import Furnisher, NoRoomError
from mapkit.games.declared.game import conditions
from mapkit.games.declared.reach import unreached
from mapkit.games.declared.rules import changes_ways
from mapkit.games.declared.tiles import DeclaredTiles, tiles_of
from mapkit.search import terrain
from mapkit.search.flood import REACHED, flood
from mapkit.search.puzzle.routes import any_route

MAX_CELLS = 250_000

_ATTEMPTS = 60
_CELLS_TO_TRY = 600_000
_SLICES = 30
_LOSSES_WITH_PATROLS = 8
_CELLS_A_LOSS = 1000
"""After so many levels with no route found, and fewer large ones, optional patrols are left out."""
_SMALLEST_TERRAIN = 5
_BOXES_AMONG_PATROLS = 2
_FLOOR_FOR_EACH: dict[Role, tuple[int, int]] = {
    "collect": (22, 60),
    "key": (60, 3),
    "door": (50, 3),
    "deadly": (25, 2000),
    "patrol": (55, 12),
    "push": (14, 8),
    "goal": (14, 8),
    "floor": (60, 4),
    "solid": (40, 2000),
}
"""For how many cells of floor there is one piece of a role, and how many there are at most."""


class DeclaredGenerator(Generator):
    def __init__(self, declaration: Declaration) -> None:
        base, win = declaration.base, conditions(declaration)
        fits_base = base and base.generator and not changes_ways(declaration, base)
        self._base = generator_of(base) if base and fits_base and "cover-goals" not in win else None
        """Makes the level, if the table only adds pieces to it."""
        own = tuple(dict.fromkeys(["rooms" if "reach-exit" in win else "maze", *terrain.STYLES]))
        own = ("yard", "rooms") if "cover-goals" in win else own
        self.styles = self._base.styles if self._base else own

    def largest_size(self, options: Options) -> tuple[int, int] | None:
        return self._base.largest_size(options) if self._base else None

    def make(self, blank: Level, style: str, chance: Chance) -> Level:
        tiles, cells = tiles_of(blank), len(blank.grid.cells)
        if not tiles.win:
            raise MapkitError(f"{blank.game.title} {blank.game.why_no_solver}")
        if self._base and not tiles.declaration.tiles:
            return self._base.make(blank, style, chance)
        _refuse_the_impossible(blank)
        attempts = max(4, min(_ATTEMPTS, _CELLS_TO_TRY // cells))
        lost = 0
        for attempt in range(attempts):
            # A request that keeps failing gets ever fewer walls, and only the pieces that it must.
            plenty = min(1.0, max(0.0, 1.5 - 2 * attempt / attempts))
            if self._base:
                bare = self._base.make(blank, style, chance)
            else:
                bare = _bare(blank, style, plenty, chance)
            wanted = _wanted(tiles, bare.grid.cells.count(tiles.floor.code) * plenty)
            if self._base:
                own = {entry.symbol for entry in tiles.declaration.tiles}
                have = bare.grid.cells.count
                wanted = {t: n - have(t.code) for t, n in wanted.items() if t.symbol in own}
            if lost >= _LOSSES_WITH_PATROLS:
                wanted |= {tile: tile.minimum for tile in wanted if "patrol" in tile.roles}
            try:
                level = Furnisher(bare, wanted, chance).furnished()
            except NoRoomError:
                continue
            if _is_winnable(level):
                return level
            lost += 1 + cells // _CELLS_A_LOSS
        _refuse_without_plain_tiles(blank)
        raise MapkitError(
            f"none of {attempts} random levels of {blank.grid.width}x{blank.grid.height} had room "
            f"for all that {blank.game.title} asks for and could be won"
        ).hinting("try another --size")


def _refuse_the_impossible(blank: Level) -> None:
    tiles, grid = tiles_of(blank), blank.grid
    size, rim = f"{grid.width}x{grid.height}", 2 * bool(tiles.declaration.enclosed)
    width, height = max(0, grid.width - rim), max(0, grid.height - rim)
    if len(grid.cells) > MAX_CELLS:
        raise MapkitError(f"a level of {blank.game.title} is made with at most {MAX_CELLS:,} cells")
    pieces = sum(count.minimum for count in tiles.counts if count.tiles[0] in tiles.pieces)
    if pieces > width * height:
        raise MapkitError(
            f"{size} has room for {width * height:,} pieces, but {pieces:,} are needed"
        )
    needed = {tiles.entry(count.tiles[0]).name for count in tiles.counts if count.minimum}
    for (first, second), least in tiles.declaration.distances:
        if first != second and {first, second} <= needed and width + height - 2 <= least:
            raise MapkitError(
                f"in {size} the {first} cannot be more than {least} from the {second}"
            )
    if "cover-goals" in tiles.win and not tiles.with_role("push"):
        raise MapkitError(f"{blank.game.title} has goals to cover, but no tile that is pushed")


def _refuse_without_plain_tiles(blank: Level) -> None:
    """Things that share a cell are placed only where a count asks, so no size would help."""
    tiles = tiles_of(blank)
    roles = [ROLES_TO_WIN[way] for way in tiles.win]
    for role in (*roles, "push") if "goal" in roles else roles:
        alike = [tile for tile in tiles if role in tile.roles]
        if not any(tile.minimum or (len(tile.roles) == 1 and tile.maximum != 0) for tile in alike):
            raise MapkitError(
                f'a random level of {blank.game.title} needs a tile with is = "{role}" alone, '
                "whose count is not 0"
            )


def _bare(blank: Level, style: str, plenty: float, chance: Chance) -> Level:
    tiles, width, height = tiles_of(blank), blank.grid.width, blank.grid.height
    floor, wall = tiles.floor.code, tiles.filler.code
    if min(width, height) < _SMALLEST_TERRAIN or not plenty or tiles.wall is None:
        rim = wall if tiles.declaration.enclosed else floor
        return blank.edited(Grid.filled(width, height, floor, rim))
    openness = 1 - plenty * (1 if tiles.keys_of and style != "yard" else 0.4)  # doors need no loops
    grid = {**terrain.STYLES, "yard": _yard}[style](width, height, openness, chance)
    codes = bytes.maketrans(bytes([terrain.FLOOR, terrain.WALL]), bytes([floor, wall]))
    return blank.edited(grid.with_cells(grid.cells.translate(codes)))


def _yard(width: int, height: int, openness: float, chance: Chance) -> Grid:
    """One room with walls strewn in it and no dead end, since boxes need space to turn."""
    grid = Grid.filled(width, height, terrain.FLOOR, terrain.WALL)
    cells, inside = bytearray(grid.cells), list(grid.find(terrain.FLOOR))
    for cell in inside:
        if chance.happens(0.33 * (1 - openness)):
            cells[cell] = cells[chance.pick([cell, *grid.neighbours(cell)])] = terrain.WALL
    for cell in (*inside, *reversed(inside)):
        if sum(cells[near] == terrain.FLOOR for near in grid.neighbours(cell)) < 2:
            cells[cell] = terrain.WALL
    grid = grid.with_cells(cells)
    seeds = list(grid.find(terrain.FLOOR))
    left = flood(grid, bytes([terrain.FLOOR]), [chance.pick(seeds)] if seeds else [])
    walls = all_but(b"")
    codes = bytes.maketrans(
        bytes([REACHED]) + walls, bytes([terrain.FLOOR, *[terrain.WALL] * len(walls)])
    )
    return grid.with_cells(left.translate(codes))


def _wanted(tiles: DeclaredTiles, floor: float) -> dict[Tile, int]:
    """How many of each tile to place: what suits that much floor, within the table's counts."""
    wanted = {tile: tile.minimum for tile in tiles if tile not in (tiles.floor, tiles.wall)}

    def raise_to(total: int, among: Iterable[Tile]) -> None:
        kinds = list(among)
        total -= sum(wanted[tile] for tile in kinds)
        while total > 0 and (kinds := [t for t in kinds if wanted[t] != t.maximum]):
            for tile in kinds[:total]:
                wanted[tile] += 1
            total -= len(kinds)

    def plain(role: Role) -> list[Tile]:
        return [tile for tile in wanted if tile.roles == (role,)]

    for role in ("player", "exit"):
        alike = sorted((t for t in wanted if role in t.roles), key=lambda t: len(t.roles))
        if not any(wanted[tile] for tile in alike):
            raise_to(1, [tile for tile in alike if tile.maximum != 0][:1])
    for role, (share, most) in _FLOOR_FOR_EACH.items():
        if role in ("push", "goal") and tiles.headings:  # a route must then be searched for
            most = _BOXES_AMONG_PATROLS
        is_the_aim = role in ("collect", "push", "goal") and "reach-exit" not in tiles.win
        raise_to(max(is_the_aim, min(most, round(floor / share))), plain(role))
    if tiles.win == ("collect-all",):  # with nowhere to go, the game is to sweep the floor
        raise_to(int(floor * 0.8), plain("collect"))
    for tile in plain("door"):  # one of a kind, and the furnisher adds its key
        wanted[tile] = max(tile.minimum, min(1, wanted[tile]))
        for key in map(tiles.by_code.__getitem__, tiles.keys_of[tile.code]):
            wanted[key] = key.minimum
    if "cover-goals" in tiles.win:
        bare = (tile for tile in wanted if "goal" in tile.roles and "push" not in tile.roles)
        raise_to(sum(wanted[tile] for tile in bare), plain("push"))
        boxes = sum(wanted[tile] for tile in plain("push"))
        for tile in plain("goal"):
            wanted[tile] = max(tile.minimum, min(wanted[tile], boxes))
            boxes -= wanted[tile]
    return wanted


def _is_winnable(level: Level) -> bool:
    """The furnisher leaves a way to win, unless patrols or pieces that share cells spoil it."""
    cells = level.grid.cells
    present = [tile for tile in level.tiles if tile.code in cells]
    if unreached(level) is None:
        return False
    if not any("patrol" in t.roles or (len(t.roles) > 1 and t.minimum) for t in present):
        return first_position(level).outcome == "playing"
    return bool(any_route(first_board(level), _SLICES + len(cells) // 100).steps)


generator_for = DeclaredGenerator
