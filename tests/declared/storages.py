"""A game for each storage, and ways to type a level in it that do not use mapkit's writer."""

from pathlib import Path

from mapkit.core.grid import Grid
from mapkit.formats.level_io import map_bytes
from mapkit.tasks.load import Loader

ROLES = ("solid", "floor", "player", "collect", "exit")
NAMES = ("wall", "floor", "hero", "gold", "stairs")
NUMBERS = ("10", "-1", "7", "120", "3")
LETTERS = "#.@$>"
SKETCH = ["######", "#@.$>#", "#....#", "######"]


def table(keys, symbols=NUMBERS, more=""):
    """The game `own`, for every file, with a tile for each of `ROLES` that has a symbol."""
    tiles = "".join(
        f"'{symbol}' = {{ name = '{name}', is = '{role}' }}\n"
        for symbol, name, role in zip(symbols, NAMES, ROLES, strict=False)
        if symbol is not None
    )
    block = '[[files]]\nmatch = "map*"\ngame = "own"\n'
    return f"[games.own]\n{keys}\n[games.own.tiles]\n{tiles}{more}\n{block}"


def spelled(sketch, symbols=NUMBERS):
    return [[symbols[LETTERS.index(mark)] for mark in row] for row in sketch]


def write(toml, text, name="map.txt"):
    Path("mapkit.toml").write_text(toml, "utf-8")
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def load(toml, text, name="map.txt"):
    return Loader().load(write(toml, text, name))


def words_of(level):
    return [list(map(level.symbol, level.grid.row(row))) for row in level.grid.bounds.rows]


def saved_with(file, words):
    """The file's text once its current level holds these rows of words."""
    codes = {tile.symbol: tile.code for tile in file.level.tiles}
    grid = Grid(len(words[0]), len(words), bytes(codes[word] for row in words for word in row))
    return map_bytes(file.with_level(file.level.edited(grid))).decode()


def random_words(chance, symbols):
    width, height = chance.randint(3, 7), chance.randint(3, 6)
    return [[chance.choice(symbols) for _ in range(width)] for _ in range(height)]


def with_one_change(chance, words, symbols):
    changed = [list(row) for row in words]
    row = chance.choice(changed)
    column = chance.randrange(len(row))
    row[column] = chance.choice([symbol for symbol in symbols if symbol != row[column]])
    return changed


def resized(chance, words, symbols):
    """The rows with some added or removed at one side, as the editor resizes."""
    rows, side = [list(row) for row in words], chance.choice([0, -1])
    for _ in range(chance.randint(1, 2)):
        way = chance.choice(["wider", "narrower", "taller", "lower"])
        if way == "wider":
            for row in rows:
                row.insert(len(row) if side else 0, chance.choice(symbols))
        elif way == "taller":
            rows.insert(len(rows) if side else 0, [chance.choice(symbols) for _ in rows[0]])
        elif way == "lower" and len(rows) > 3:
            del rows[side]
        elif way == "narrower" and len(rows[0]) > 3:
            for row in rows:
                del row[side]
    return rows
