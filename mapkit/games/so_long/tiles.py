"""so_long's tiles and options."""

from dataclasses import replace
from functools import cache

from mapkit.core.options import Option, Options, parse_size
from mapkit.core.tiles import Look, Tile
from mapkit.games.roles.tiles import RoleTiles

FLOOR = Tile(ord("0"), "floor", Look("floor", "", "#e9dfc7", "0"), roles=("floor",))
WALL = Tile(ord("1"), "wall", Look("wall", "##", "#55627e", "1", solid=True), roles=("solid",))
COLLECTIBLE = Tile(
    ord("C"), "collectible", Look("coin", "()", "#f0b01c", "C"), 1, roles=("collect",)
)
EXIT = Tile(ord("E"), "exit", Look("door", "[]", "#b5651d", "E"), 1, 1, ("exit",))
PLAYER = Tile(ord("P"), "player", Look("player", "@@", "#2f8fe8", "P"), 1, 1, ("player",))

ENEMY_COLOURS = ("#e0443e", "#9b4fd8", "#3aa655", "#ee7f22")


def _enemy_letters(text: str) -> str:
    letters = "".join(dict.fromkeys(text.replace(",", "").replace(" ", "")))
    if not all("!" <= letter <= "~" and letter not in "01CEP;" for letter in letters):
        raise ValueError("letters other than the tiles 0, 1, C, E and P")
    return letters


def _screen_size(text: str) -> str:
    return text and "{}x{}".format(*parse_size(text))


OPTIONS = (
    Option("exit-blocks", False, "the exit is a wall until everything is collected"),
    Option("enemies", "", "the letters that are enemies, such as XM", tidy=_enemy_letters),
    Option("several-exits", False, "a map may have several exits, and any one of them wins"),
    Option("several-starts", False, "a map may have several starts; the first is the player's"),
    Option("spawn-distance", 0, "the player must start further than this from the exit"),
    Option(
        "screen",
        "",
        "warn if the map does not fit this screen, as WxH",
        "validate",
        tidy=_screen_size,
        trial="1920x1080",
    ),
    Option("sprite-size", 32, "pixels a tile, for `screen`", "validate", limits=(1, 4096)),
    Option("collectibles", 0, "how many collectibles; 0 suits the size", "generate", auto=True),
    Option(
        "enemy-count",
        0,
        "how many enemies, once they have a letter; 0 suits the size",
        "generate",
        auto=True,
        counts="enemies",
    ),
    Option(
        "difficulty",
        "normal",
        "how long the shortest route is",
        "generate",
        choices=("easy", "normal", "hard"),
    ),
)


def tiles_for(options: Options) -> RoleTiles:
    flag = options.flag
    return _tiles(
        options.text("enemies"), flag("several-exits"), flag("several-starts"), flag("exit-blocks")
    )


def enemy_codes(options: Options) -> bytes:
    return options.text("enemies").encode()


def screen_tiles(options: Options) -> tuple[int, int] | None:
    """The columns and rows that fit the option `screen`, if it is set."""
    if not options.text("screen"):
        return None
    width, height = parse_size(options.text("screen"))
    return width // options.whole("sprite-size"), height // options.whole("sprite-size")


@cache
def _tiles(
    enemy_letters: str, several_exits: bool, several_starts: bool, exit_blocks: bool
) -> RoleTiles:
    enemies = []
    for index, letter in enumerate(enemy_letters):
        kind = index % len(ENEMY_COLOURS)
        look = Look(f"enemy-{kind}", f"{letter}!", ENEMY_COLOURS[kind], letter)
        enemies.append(Tile(ord(letter), f"enemy {letter}", look, roles=("deadly",)))
    door = replace(EXIT, maximum=None) if several_exits else EXIT
    start = replace(PLAYER, maximum=None) if several_starts else PLAYER
    pieces = [COLLECTIBLE, door, start, *enemies]
    return RoleTiles(
        FLOOR, WALL, pieces, win=("collect-all", "reach-exit"), exit_blocks=exit_blocks
    )
