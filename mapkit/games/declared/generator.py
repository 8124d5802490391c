"""Random levels for any declared game. Each is known to be winnable."""

from typing import cast

from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.generator import Generator
from mapkit.core.grid import Grid, all_but
from mapkit.core.level import Level
from mapkit.core.options import Options
from mapkit.core.parts import generator_of
from mapkit.core.tiles import Role, Tile
from mapkit.games.declared.declaration import Declaration, TileEntry
from mapkit.games.declared.furnishing import Furnisher, NoRoomError
from mapkit.games.declared.game import game_of
from mapkit.games.declared.inheritance import inheritance_of
from mapkit.games.declared.landscape import Landscaper
from mapkit.games.declared.tiles import tiles_of
from mapkit.games.declared.trail_furnishing import TrailFurnisher
from mapkit.games.roles.board import first_board
from mapkit.games.roles.reachability import reach_of
from mapkit.games.roles.step import first_position
from mapkit.games.roles.tiles import ROLES_TO_WIN, RoleTiles
from mapkit.search import terrain
from mapkit.search.flood import REACHED, flood
from mapkit.search.puzzle.routes import any_route

_Amounts = dict[Tile, int]

MAX_CELLS = 250_000

_ATTEMPTS = 60
_CELLS_TO_TRY = 600_000
_SLICES = 30
_LOSSES_WITH_PATROLS = 8
"""After this many levels in which no route was found, optional patrols are left out."""
_CELLS_A_LOSS = 1000
"""A large level counts as one more such loss for each this many cells."""
_SMALLEST_TERRAIN = 5
_BOXES_IN_A_SEARCH = 2
_MAX_ICE_LEVELS = 8
_CELLS_OF_ICE_LEVELS = 2000
_ICE_SHARE = 0.85
_FLOOR_A_TELEPORT = 25
_MAX_TELEPORTS = 2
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
    "one-way": (45, 6),
    "breakable": (20, 200),
}
"""For each role: the cells of floor for each piece, and the most pieces."""


class DeclaredGenerator(Generator):
    """Draws walls, has the furnisher place the pieces, and keeps the first winnable level."""

    _furnisher = Furnisher

    def __init__(self, styles: tuple[str, ...]) -> None:
        self.styles = styles

    def make(self, blank: Level, style: str, chance: Chance) -> Level:
        tiles, cells = tiles_of(blank), len(blank.grid.cells)
        if not tiles.win:
            raise MapkitError(f"{blank.game.title} {blank.game.why_no_solver}")
        _refuse_the_impossible(blank)
        attempts = max(4, min(_ATTEMPTS, _CELLS_TO_TRY // cells))
        lost = 0
        for attempt in range(attempts):
            # A request that keeps failing gets ever fewer walls, and only the pieces that it must.
            plenty = min(1.0, max(0.0, 1.5 - 2 * attempt / attempts))
            bare, wanted = self._unfurnished(blank, style, plenty, chance)
            if lost >= _LOSSES_WITH_PATROLS:
                wanted |= {tile: tile.minimum for tile in wanted if "patrol" in tile.roles}
            try:
                level = self._furnisher(bare, wanted, chance).furnished()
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

    def _unfurnished(
        self, blank: Level, style: str, plenty: float, chance: Chance
    ) -> tuple[Level, _Amounts]:
        """A level to put pieces in, and how many of each tile to add to it."""
        bare = _bare(blank, style, plenty, chance)
        return bare, _wanted(bare, plenty)


class IceGenerator(DeclaredGenerator):
    """Most random ice is trivial, so this keeps the level with the longest route among several."""

    _furnisher = TrailFurnisher

    def make(self, blank: Level, style: str, chance: Chance) -> Level:
        make = super().make
        number = max(1, min(_MAX_ICE_LEVELS, _CELLS_OF_ICE_LEVELS // len(blank.grid.cells)))
        levels = (make(blank, style, chance) for _ in range(number))
        return max(levels, key=lambda level: len(_some_route(level) or ""))


class AddingGenerator(DeclaredGenerator):
    """Adds a table's own pieces to levels that the parent game's generator makes."""

    def __init__(self, parent: Generator) -> None:
        super().__init__(parent.styles)
        self._parent = parent

    def largest_size(self, options: Options) -> tuple[int, int] | None:
        return self._parent.largest_size(options)

    def _unfurnished(
        self, blank: Level, style: str, plenty: float, chance: Chance
    ) -> tuple[Level, _Amounts]:
        level = self._parent.make(blank, style, chance)
        own = {entry.symbol for entry in tiles_of(blank).declaration.tiles}
        wanted, have = _wanted(level, plenty), level.grid.cells.count
        return level, {
            tile: n - have(tile.code) for tile, n in wanted.items() if tile.symbol in own
        }


class SideGenerator(DeclaredGenerator):
    """Makes levels for a game with jumps. They start empty, since ground and pieces go together."""

    _furnisher = Landscaper

    def _unfurnished(
        self, blank: Level, style: str, plenty: float, chance: Chance
    ) -> tuple[Level, _Amounts]:
        empty = _bare(blank, style, 0, chance)
        return empty, _wanted(empty, plenty)


class PlayerlessGenerator(Generator):
    """Makes a level for the same game with a player added, and then takes the player out."""

    def __init__(self, declaration: Declaration) -> None:
        player = TileEntry("\N{OBJECT REPLACEMENT CHARACTER}", "player", ("player",))
        self._with_player = declaration._replace(tiles=(*declaration.tiles, player))
        self.styles = generator_for(self._with_player).styles

    def make(self, blank: Level, style: str, chance: Chance) -> Level:
        if not tiles_of(blank).win and not self._with_player.jump:
            _refuse_the_impossible(blank)
            return _bare(blank, style, 1, chance)
        game = game_of(self._with_player)
        level = generator_of(game).make(Level(game, blank.grid, game.configure()), style, chance)
        player, floor = level.tiles.with_role("player"), bytes([blank.tiles.floor.code])
        return blank.edited(level.grid.with_cells(level.grid.cells.replace(player, floor)))


def generator_for(declaration: Declaration) -> Generator:
    if "player" not in declaration.roles:
        return PlayerlessGenerator(declaration)
    if declaration.jump:
        return SideGenerator(())
    if load := inheritance_of(declaration).generator:
        return AddingGenerator(cast(Generator, load()))
    if declaration.slide or "ice" in declaration.roles:
        return IceGenerator(("yard", "cave", "rooms"))
    if "cover-goals" in declaration.conditions:
        return DeclaredGenerator(("yard", "rooms"))
    usual = "rooms" if "reach-exit" in declaration.conditions else "maze"
    return DeclaredGenerator(tuple(dict.fromkeys([usual, *terrain.STYLES])))


def _refuse_the_impossible(blank: Level) -> None:
    tiles, grid = tiles_of(blank), blank.grid
    size, rim = f"{grid.width}x{grid.height}", 2 if tiles.declaration.enclosed else 0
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
    """Explain a failure that no size would mend: a needed role has no tile of its own."""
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
    grid = grid.with_cells(grid.cells.translate(codes))
    if tiles.movement.wrap and not tiles.declaration.enclosed:
        grid = _with_tunnels(grid, floor, chance)
    return blank.edited(grid)


def _with_tunnels(grid: Grid, floor: int, chance: Chance) -> Grid:
    """Open both ends of a row, and of a column, that has floor just inside the border."""
    cells, width = range(len(grid.cells)), grid.width
    rows = [cells[first : first + width] for first in cells[::width]]
    for lines in (rows, [cells[first::width] for first in range(width)]):
        sites = [line for line in lines if grid.cells[line[1]] == grid.cells[line[-2]] == floor]
        if sites:
            line = chance.pick(sites)
            grid = grid.edited({line[0]: floor, line[-1]: floor})
    return grid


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


def _wanted(level: Level, plenty: float) -> _Amounts:
    """How many of each tile to place: what suits the level's floor, within the table's counts."""
    tiles = tiles_of(level)
    floor = level.grid.cells.count(tiles.floor.code) * plenty
    wanted = {tile: tile.minimum for tile in tiles if tile not in (tiles.floor, tiles.wall)}
    _want_player_and_exit(wanted)
    for role, (share, most) in _FLOOR_FOR_EACH.items():
        if role in ("push", "goal") and _may_spoil(tiles):  # a route must then be searched for
            most = _BOXES_IN_A_SEARCH
        is_the_aim = role in ("collect", "push", "goal") and "reach-exit" not in tiles.win
        amount = max(1 if is_the_aim else 0, min(most, round(floor / share)))
        _raise_to(wanted, amount, _plain(wanted, role))
    _raise_to(wanted, int(floor * _ICE_SHARE), _plain(wanted, "ice"))
    for tile in _plain(wanted, "teleport")[: min(_MAX_TELEPORTS, int(floor / _FLOOR_A_TELEPORT))]:
        wanted[tile] = tile.maximum or 0
    if tiles.win == ("collect-all",):  # with nowhere to go, the game is to sweep the floor
        _raise_to(wanted, int(floor * 0.8), _plain(wanted, "collect"))
    for tile in _plain(wanted, "door"):  # one of each kind; the furnisher adds its key
        wanted[tile] = max(tile.minimum, min(1, wanted[tile]))
        for key in map(tiles.by_code.__getitem__, tiles.keys_of[tile.code]):
            wanted[key] = key.minimum
    if "cover-goals" in tiles.win:
        _match_boxes_and_goals(wanted)
    return wanted


def _want_player_and_exit(wanted: _Amounts) -> None:
    for role in ("player", "exit"):
        alike = sorted((t for t in wanted if role in t.roles), key=lambda t: len(t.roles))
        if not any(wanted[tile] for tile in alike):
            _raise_to(wanted, 1, [tile for tile in alike if tile.maximum != 0][:1])


def _match_boxes_and_goals(wanted: _Amounts) -> None:
    bare = (tile for tile in wanted if "goal" in tile.roles and "push" not in tile.roles)
    _raise_to(wanted, sum(wanted[tile] for tile in bare), _plain(wanted, "push"))
    boxes = sum(wanted[tile] for tile in _plain(wanted, "push"))
    for tile in _plain(wanted, "goal"):
        wanted[tile] = max(tile.minimum, min(wanted[tile], boxes))
        boxes -= wanted[tile]


def _plain(wanted: _Amounts, role: Role) -> list[Tile]:
    """The tiles that have only this role, or only this role and ice."""
    return [tile for tile in wanted if {*tile.roles} in ({role}, {role, "ice"})]


def _raise_to(wanted: _Amounts, total: int, kinds: list[Tile]) -> None:
    """Add to the kinds in turn, until there are `total` of them or each is at its maximum."""
    total -= sum(wanted[tile] for tile in kinds)
    while total > 0 and (kinds := [tile for tile in kinds if wanted[tile] != tile.maximum]):
        for tile in kinds[:total]:
            wanted[tile] += 1
        total -= len(kinds)


def _may_spoil(tiles: RoleTiles) -> bytes:
    """The codes of the tiles that can spoil the way to win that a furnisher has left."""
    return tiles.slippery + tiles.with_role("patrol", "teleport", "one-way")


def _some_route(level: Level) -> str | None:
    return any_route(first_board(level), _SLICES + len(level.grid.cells) // 100).steps


def _is_winnable(level: Level) -> bool:
    """The furnisher leaves a way to win, unless certain tiles or shared cells spoil it."""
    cells = level.grid.cells
    present = [tile for tile in level.tiles if tile.code in cells]
    if reach_of(level) is None:
        return False
    first = first_position(level)
    if first.outcome == "won" or first.must_push:  # its pieces start where they must end
        return False
    spoilers = _may_spoil(tiles_of(level))
    if not any(t.code in spoilers or (len(t.roles) > 1 and t.minimum) for t in present):
        return True
    return bool(_some_route(level))
