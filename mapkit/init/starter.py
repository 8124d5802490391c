"""A first `[games.NAME]` table for maps of no known game, from the characters in them."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mapkit.core.tiles import Role
from mapkit.core.words import counted
from mapkit.init.draft import Table, key_of
from mapkit.init.grid_text import GridText, Rows, read_grids
from mapkit.init.intent import sounds_broken
from mapkit.init.maps import could_be_map, text_of
from mapkit.init.tree import Tree

_GENERAL_ENDINGS = ("", ".txt", ".dat", ".data", ".in", ".csv")
"""Other files have these too, so a game must not claim them."""

_USUAL: dict[Role, str] = {
    "floor": " .0_-",
    "solid": "#1%█XW=|+",
    "player": "@PSAHps",
    "exit": "E>XGFBe",
    "collect": "$*Cco.",
    "deadly": "^!~",
}
"""What the characters mean in most games, likeliest first."""
_NAMES: dict[Role, str] = {"solid": "wall", "collect": "item", "deadly": "hazard"}


class Guess(NamedTuple):
    role: Role
    why: str
    how_many: str | None = None
    name: str = ""


class Starter(NamedTuple):
    name: str
    tables: list[Table]
    paths: list[str]


def starter_for(tree: Tree, paths: Sequence[str], taken: Sequence[str]) -> Starter | None:
    """For the commonest kind of file among `paths` that is a grid. `taken` are the games' names."""
    by_ending: defaultdict[str, dict[str, GridText]] = defaultdict(dict)
    for path in filter(could_be_map, paths):
        if grids := read_grids(text_of(tree.read(path))):
            by_ending[_ending(path)][path] = grids
    if not by_ending:
        return None
    ending, files = max(by_ending.items(), key=lambda item: len(item[1]))
    good = [grids for path, grids in files.items() if not sounds_broken(path)] or [*files.values()]
    namesakes = [path for path in paths if _ending(path) == ending and not sounds_broken(path)]
    claims = ending not in _GENERAL_ENDINGS and 2 * len(files) > len(namesakes)
    name = _name(ending if claims else "", taken)
    why = f"A first guess at the game of {counted(len(files), 'map')}. Correct the names and roles."
    table, tiles = Table(f"[games.{name}]", why), Table(f"[games.{name}.tiles]")
    if claims:
        table.add("extension", ending)
    levels = [rows for grids in good for rows in grids.levels]
    guesses = _guess_tiles(levels)
    _describe_text(table, good, guesses)
    for symbol, guess in guesses.items():
        tile = {"name": guess.name, "is": guess.role} | (
            {"count": guess.how_many} if guess.how_many else {}
        )
        tiles.add(key_of(symbol), tile, f"guess: {guess.why}")
    own = [path for path in paths if _ending(path) == ending] if claims else list(files)
    return Starter(name, [table, tiles], own)


def _ending(path: str) -> str:
    ending = posixpath.splitext(path)[1].lower()
    return ending if re.fullmatch(r"\.[a-z0-9]+", ending) else ""


def _name(ending: str, taken: Sequence[str]) -> str:
    name = ending[1:] if ending[1:2].isalpha() else "game"
    while name in taken or name in ("game", "games", "files", "strict", "ignore", "sprites"):
        name = f"my-{name}"
    return name


def _describe_text(table: Table, files: Sequence[GridText], guesses: dict[str, Guess]) -> None:
    levels = [rows for grids in files for rows in grids.levels]
    ragged = any(len(set(map(len, rows))) > 1 for rows in levels)
    solid = {symbol for symbol, guess in guesses.items() if guess.role == "solid"}
    if not ragged and all(solid.issuperset(_border(rows)) for rows in levels):
        table.add("enclosed", "border", "guess: every map has walls all around")
    if ragged:
        filler = "floor" if " " in guesses or not solid else "solid"
        table.add("short-rows", filler, "guess: some rows are shorter than others")
    if comment := next((grids.comment for grids in files if grids.comment), None):
        table.add("comment", comment, "guess: such lines are no rows")
    headers = {grids.header_lines for grids in files}
    if any(len(grids.levels) > 1 for grids in files) or len(headers) > 1:
        table.add("several-levels", True, "guess: other lines stand between or before the maps")
    elif headers != {0}:
        table.add("header-lines", headers.pop(), "guess: the first lines are no rows")


def _border(rows: Rows) -> str:
    return rows[0] + rows[-1] + "".join(row.strip()[:1] + row.strip()[-1:] for row in rows[1:-1])


def _guess_tiles(levels: Sequence[Rows]) -> dict[str, Guess]:
    counts = [Counter("".join(rows)) for rows in levels]
    total = sum(counts, Counter[str]())
    border = Counter("".join(map(_border, levels)))
    guesses = dict(_ground(total, border))
    for role in ("player", "exit"):
        left = [symbol for symbol in sorted(total) if symbol not in guesses]
        once = [symbol for symbol in left if all(count[symbol] == 1 for count in counts)]
        usual = [symbol for symbol in _USUAL[role] if symbol in left]
        plain = [s for s in once if not any(s in symbols for symbols in _USUAL.values())]
        if sure := [symbol for symbol in usual if symbol in once]:
            guesses[sure[0]] = Guess(role, "once in every map")
        elif usual and usual[0] in _USUAL[role][:2]:
            held = [count[usual[0]] for count in counts]
            guesses[usual[0]] = Guess(role, "usual for it", f"{min(held)}..{max(held)}")
        elif plain:
            guesses[plain[0]] = Guess(role, "once in every map")
        elif role == "player":
            guesses[_unused(total, role)] = Guess(role, "no map shows a start", "..1")
    for symbol in sorted(total.keys() - guesses.keys()):
        roles: tuple[Role, ...] = ("collect", "deadly")
        if usually := [role for role in roles if symbol in _USUAL[role]]:
            guesses[symbol] = Guess(usually[0], "usual for it")
        else:
            why = f"unknown, in {counted(total[symbol], 'cell')}"
            guesses[symbol] = Guess("floor", why, name="thing")
    return _named(guesses)


def _ground(total: Counter[str], border: Counter[str]) -> Iterator[tuple[str, Guess]]:
    common = [symbol for symbol, _ in total.most_common(3)]
    inner = [
        symbol for symbol, _ in (total - border).most_common(3) if symbol not in _USUAL["solid"][:4]
    ]
    floor = next((s for s in inner if s in _USUAL["floor"]), inner[0] if inner else None)
    floor = " " if floor == "." and " " in inner and not border[" "] else floor
    yield floor or _unused(total, "floor"), Guess("floor", "common inside the maps")
    edge = [symbol for symbol, _ in border.most_common(1) if symbol != floor]
    usual = [s for s in total if s in _USUAL["solid"] and s != floor and (s in common or s == "#")]
    drawn = [s for s in "+-|=" if edge and s != floor and 2 * border[s] > total[s]]
    for symbol in dict.fromkeys([*edge, *usual[: not edge], *drawn]):
        yield symbol, Guess("solid", "common on the edge" if edge else "usual for it")


def _unused(total: Counter[str], role: Role) -> str:
    return next(symbol for symbol in f"{_USUAL[role]}§¤" if symbol not in total)


def _named(guesses: dict[str, Guess]) -> dict[str, Guess]:
    seen: Counter[str] = Counter()
    named = {}
    for symbol, guess in guesses.items():
        name = guess.name or _NAMES.get(guess.role, guess.role)
        seen[name] += 1
        named[symbol] = guess._replace(name=name if seen[name] == 1 else f"{name}-{seen[name]}")
    return named
