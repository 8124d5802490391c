"""Guess the role of each tile from its spelling, where it stands, and how often."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from mapkit.core.tiles import Role
from mapkit.core.words import counted
from mapkit.init.grid_text import Rows, border, outline

_USUAL: dict[Role, list[str]] = {
    "floor": [" ", "", "-1", ".", "0", "_", "-", "floor", "empty", "air"],
    "solid": [*"#%█1XW=|+xw", "wall"],
    "player": [*"@PSAHps", "player", "start"],
    "exit": [*">EXGFe", "exit", "goal"],
    "collect": [*"$*Cco.·•", "coin"],
    "deadly": [*"^!", "lava", "spike"],
}
"""What the symbols mean in most games, likeliest first."""
_NAMES: dict[Role, str] = {"solid": "wall", "collect": "item", "deadly": "hazard"}
BY_SYMBOL = "usual for it"
"""The reason for a guess that rests on the symbol alone."""


class Guess(NamedTuple):
    role: Role
    why: str
    how_many: str | None = None
    name: str = ""
    is_unknown: bool = False
    heading: str | None = None
    is_on_ice: bool = False


def guess_roles(levels: Sequence[Rows]) -> dict[str, Guess]:
    """A guess for each symbol of the levels, the floor first."""
    counts = [Counter(chain.from_iterable(rows)) for rows in levels]
    total = sum(counts, Counter[str]())
    edge = Counter(chain.from_iterable(map(border, levels)))
    floor = _floor(total, edge)
    guesses = {floor: Guess("floor", "common inside the maps")}
    guesses |= _walls(total, edge, floor)
    guesses |= _further_walls(levels, guesses)
    for role in ("player", "exit"):
        symbols = sorted(total.keys() - guesses.keys(), key=_by_size)
        if role == "player" or any(guess.role == "player" for guess in guesses.values()):
            guesses |= _single(role, symbols, counts)
    for symbol in sorted(total.keys() - guesses.keys(), key=_by_size):
        guesses[symbol] = _other(symbol, total[symbol], len(levels))
    return guesses


def _by_size(symbol: str) -> tuple[int, str]:
    """A key that sorts numbers by their size."""
    return len(symbol), symbol


def _plain(symbol: str) -> str:
    """The spelling that `_USUAL` may list: `#` for `##`, and `wall` for `Tile.WALL`."""
    if len(set(symbol)) == 1 and (not symbol.isdigit() or symbol[0] == "0"):
        return symbol[0]
    return symbol.replace("::", ".").rpartition(".")[2].lower() if len(symbol) > 2 else symbol


def _usual(role: Role, symbols: Sequence[str], among: int | None = None) -> list[str]:
    """The symbols that often have the role, likeliest first."""
    return [s for usual in _USUAL[role][:among] for s in symbols if _plain(s) == usual]


def _floor(total: Counter[str], edge: Counter[str]) -> str:
    commonest = [symbol for symbol, _ in (total - edge).most_common(3)]
    inner = [symbol for symbol in commonest if symbol not in _usual("solid", commonest, 3)]
    if not inner:  # there is nothing but walls inside
        return next(symbol for symbol in (".", "0", "_") if symbol not in total)
    usual = _usual("floor", inner)
    floor = next((s for s in inner if s in usual and s not in _lines(total, edge)), inner[0])
    # Among spaces that are walled in, full stops are things to collect.
    return " " if floor == "." and " " in inner and not edge[" "] else floor


def usual_floors(symbols: Sequence[str]) -> list[str]:
    return _usual("floor", symbols)


def _lines(total: Counter[str], edge: Counter[str]) -> list[str]:
    """The symbols that draw a frame around the maps."""
    return [symbol for symbol in "+-|=" if 2 * edge[symbol] > total[symbol]]


def _walls(total: Counter[str], edge: Counter[str], floor: str) -> dict[str, Guess]:
    others = [symbol for symbol, _ in total.most_common() if symbol != floor and symbol.strip()]
    commonest = edge.most_common(1)[0][0]
    if commonest in others:
        walls = [commonest, *(symbol for symbol in _lines(total, edge) if symbol != floor)]
        return dict.fromkeys(walls, Guess("solid", "common on the edge"))
    cells = sum(total[symbol] for symbol in others)
    common = [symbol for symbol in others if 5 * total[symbol] >= cells]
    if usual := _usual("solid", others, 1) or _usual("solid", common):
        return {usual[0]: Guess("solid", BY_SYMBOL)}
    if others and 3 * total[others[0]] > 2 * cells:
        return {others[0]: Guess("solid", "most of what is not floor")}
    return {}


def _further_walls(levels: Sequence[Rows], guesses: dict[str, Guess]) -> dict[str, Guess]:
    """Where no floor touches the edge, whatever is common there is another kind of wall."""
    edge = Counter(chain.from_iterable(map(outline, levels)))
    if edge[" "] or any(edge[symbol] for symbol, guess in guesses.items() if guess.role == "floor"):
        return {}
    walls = sorted(
        (s for s in edge.keys() - guesses.keys() if edge[s] > 2 * len(levels)), key=_by_size
    )
    return dict.fromkeys(walls, Guess("solid", "common on the edge"))


def _single(role: Role, symbols: list[str], counts: list[Counter[str]]) -> dict[str, Guess]:
    """Guess which of the symbols has a role that occurs once in a map. Empty if none seems to."""
    once = [symbol for symbol in symbols if all(count[symbol] == 1 for count in counts)]
    if sure := _usual(role, once):
        return {sure[0]: Guess(role, "once in every map")}
    for symbol in _usual(role, symbols, 2):
        held = [count[symbol] for count in counts]
        if 2 * held.count(1) >= len(held) > 3 * held.count(0):
            least = max(min(held), 1) if role == "player" else min(held)
            how_many = None if least == max(held) else f"{least}..{max(held)}"
            return {symbol: Guess(role, "once in most maps", how_many)}
    plain = [symbol for symbol in once if _plain(symbol) not in chain(*_USUAL.values())]
    # In a single map, any rare tile may happen to stand once.
    is_telling = len(counts) > 1 or (len(symbols) <= 3 and not "".join(plain).isdigit())
    if role == "player" and is_telling and len(plain) <= 3:
        return dict.fromkeys(plain[:1], Guess(role, "once in every map"))
    return {}


def _other(symbol: str, cells: int, maps: int) -> Guess:
    is_somebody = symbol.isalpha() and cells <= maps  # a lone letter is as likely a name's initial
    for role in ("collect", "deadly"):
        if _usual(role, [symbol]) and not is_somebody:
            return Guess(role, BY_SYMBOL)
    return unknown(symbol, f"unknown, in {counted(cells, 'cell')}")


def unknown(symbol: str, why: str) -> Guess:
    return Guess("floor", why, name=f"unknown {symbol}".strip(), is_unknown=True)


def with_distinct_names(guesses: Mapping[str, Guess]) -> dict[str, Guess]:
    seen: Counter[str] = Counter()
    named = {}
    for symbol, guess in guesses.items():
        name = guess.name or _NAMES.get(guess.role, guess.role)
        seen[name] += 1
        named[symbol] = guess._replace(name=name if seen[name] == 1 else f"{name}-{seen[name]}")
    return named
