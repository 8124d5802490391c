"""A first `[games.NAME]` table for maps of no known game, from the characters in them."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mapkit.core.tiles import Role
from mapkit.core.words import counted
from mapkit.init.draft import Table, key_of
from mapkit.init.grid_text import GridText, Rows, read_grids
from mapkit.init.intent import sounds_broken
from mapkit.init.maps import could_be_map
from mapkit.init.tree import Tree, text_of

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


def starter_for(tree: Tree, taken: Sequence[str]) -> Starter | None:
    """Declare a game for the commonest kind of file that holds a grid. `taken` are games' names."""
    by_ending: defaultdict[str, dict[str, GridText]] = defaultdict(dict)
    for path in filter(could_be_map, tree.files):
        if grids := read_grids(text_of(tree.read(path))):
            by_ending[_ending(path)][path] = grids
    if not by_ending:
        return None
    ending, files = max(by_ending.items(), key=lambda item: len(item[1]))
    same_ending = [path for path in tree.files if _ending(path) == ending]
    not_broken = [path for path in same_ending if not sounds_broken(path)]
    if ending in _GENERAL_ENDINGS or 2 * len(files) <= len(not_broken):
        ending = ""
    name = _name(ending, taken)
    return Starter(name, _tables(name, ending, files), same_ending if ending else list(files))


def _tables(name: str, extension: str, files: dict[str, GridText]) -> list[Table]:
    why = f"A first guess at the game of {counted(len(files), 'map')}. Correct the names and roles."
    table, tiles = Table(f"[games.{name}]", why), Table(f"[games.{name}.tiles]")
    if extension:
        table.add("extension", extension)
    good = [grids for path, grids in files.items() if not sounds_broken(path)] or [*files.values()]
    levels = [rows for grids in good for rows in grids.levels]
    guesses = _guess_tiles(levels)
    _describe_shape(table, levels, guesses)
    _describe_other_lines(table, good)
    for symbol, guess in guesses.items():
        tile = {"name": guess.name, "is": guess.role}
        if guess.how_many:
            tile["count"] = guess.how_many
        tiles.add(key_of(symbol), tile, f"guess: {guess.why}")
    return [table, tiles]


def _ending(path: str) -> str:
    ending = posixpath.splitext(path)[1].lower()
    return ending if re.fullmatch(r"\.[a-z0-9]+", ending) else ""


def _name(ending: str, taken: Sequence[str]) -> str:
    name = ending[1:] if ending[1:2].isalpha() else "game"
    while name in taken or name in ("game", "games", "files", "strict", "ignore", "sprites"):
        name = f"my-{name}"
    return name


def _describe_shape(table: Table, levels: Sequence[Rows], guesses: dict[str, Guess]) -> None:
    ragged = any(len(set(map(len, rows))) > 1 for rows in levels)
    solid = {symbol for symbol, guess in guesses.items() if guess.role == "solid"}
    if not ragged and all(solid.issuperset(_border(rows)) for rows in levels):
        table.add("enclosed", "border", "guess: every map has walls all around")
    if ragged:
        filler = "floor" if " " in guesses or not solid else "solid"
        table.add("short-rows", filler, "guess: some rows are shorter than others")


def _describe_other_lines(table: Table, files: Sequence[GridText]) -> None:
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
    floor = _floor(total, border)
    guesses = {floor or _unused(total, "floor"): Guess("floor", "common inside the maps")}
    guesses |= _walls(total, border, floor)
    for role in ("player", "exit"):
        guesses |= _single(role, sorted(total.keys() - guesses.keys()), counts)
        if all(guess.role != "player" for guess in guesses.values()):
            guesses[_unused(total, "player")] = Guess("player", "no map shows a start", "..1")
    for symbol in sorted(total.keys() - guesses.keys()):
        guesses[symbol] = _other(symbol, total[symbol])
    return _named(guesses)


def _floor(total: Counter[str], border: Counter[str]) -> str | None:
    commonest = (symbol for symbol, _ in (total - border).most_common(3))
    inner = [symbol for symbol in commonest if symbol not in _USUAL["solid"][:4]]
    floor = next((s for s in inner if s in _USUAL["floor"]), inner[0] if inner else None)
    # Among spaces that are walled in, full stops are things to collect.
    return " " if floor == "." and " " in inner and not border[" "] else floor


def _walls(total: Counter[str], border: Counter[str], floor: str | None) -> dict[str, Guess]:
    edge = border.most_common(1)[0][0]
    if edge != floor:
        lines = [s for s in "+-|=" if s != floor and 2 * border[s] > total[s]]
        return dict.fromkeys([edge, *lines], Guess("solid", "common on the edge"))
    common = ["#", *(symbol for symbol, _ in total.most_common(3))]
    usual = [s for s in total if s in _USUAL["solid"] and s != floor and s in common]
    return dict.fromkeys(usual[:1], Guess("solid", "usual for it"))


def _single(role: Role, symbols: list[str], counts: list[Counter[str]]) -> dict[str, Guess]:
    """Guess which of the symbols has a role that occurs once in a map. Empty if none seems to."""
    once = [symbol for symbol in symbols if all(count[symbol] == 1 for count in counts)]
    usual = [symbol for symbol in _USUAL[role] if symbol in symbols]
    if sure := [symbol for symbol in usual if symbol in once]:
        return {sure[0]: Guess(role, "once in every map")}
    if usual and usual[0] in _USUAL[role][:2]:
        held = [count[usual[0]] for count in counts]
        return {usual[0]: Guess(role, "usual for it", f"{min(held)}..{max(held)}")}
    plain = [symbol for symbol in once if symbol not in "".join(_USUAL.values())]
    return dict.fromkeys(plain[:1], Guess(role, "once in every map"))


def _other(symbol: str, cells: int) -> Guess:
    for role in ("collect", "deadly"):
        if symbol in _USUAL[role]:
            return Guess(role, "usual for it")
    return Guess("floor", f"unknown, in {counted(cells, 'cell')}", name="thing")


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
