"""Correct the guessed roles by the tiles' names, as far as the levels and the game allow."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from mapkit.core.grid import Grid
from mapkit.core.tiles import Role, roles_that_suit
from mapkit.init.grid_text import Rows, side_by_side, stacked
from mapkit.init.tile_names import Name
from mapkit.init.tile_roles import Guess, unknown, usual_floors
from mapkit.search.flood import flood

_MOST_EXITS = 4
_SOLID_FROM_THE_SIDE: tuple[Role, ...] = ("ice", "breakable")
_LEAVE_THEIR_CELL: tuple[Role, ...] = ("player", "collect", "key", "breakable")
_KINDS: dict[Role, bytes] = {"solid": b"#", "player": b"@", "exit": b"$", "collect": b"$"}
"""How `_is_barred` spells the roles that are not floor to it."""


def with_names(
    guesses: Mapping[str, Guess], names: Mapping[str, Name], levels: Sequence[Rows], has_jump: bool
) -> dict[str, Guess]:
    """The guesses, with a name's role wherever it fits. The usual floor and wall never change."""
    counts = [Counter(chain.from_iterable(rows)) for rows in levels]
    ground = _first(guesses, "floor"), _first(guesses, "solid")
    named = {
        symbol: _guess(symbol, name, [count[symbol] for count in counts], has_jump)
        for symbol, name in names.items()
        if symbol not in ground
    }
    result = dict(guesses)
    for symbol, guess in named.items():
        if not guess.is_unknown or guesses[symbol].role not in ("player", names[symbol].role):
            result[symbol] = guess
    result |= _further_players(result, _first(named, "player") or _first(result, "player"))
    if not has_jump:
        hazards = [symbol for symbol, guess in named.items() if guess.role == "deadly"]
        result |= _hazards_to_cross(result, hazards, levels)
    return _with_doors(result, counts)


def with_floor_freed(guesses: Mapping[str, Guess], names: Mapping[str, Name]) -> dict[str, Guess]:
    """Where the usual floor is called a thing to collect, as a dot is, another is the floor."""
    taken = next(iter(guesses))
    if taken not in names or names[taken].role != "collect":
        return dict(guesses)
    nameless = [s for s, guess in guesses.items() if guess.is_unknown and s not in names]
    floors = [s for s, name in names.items() if name.role == "floor"] + usual_floors(nameless)
    if not floors:
        why = f"{names[taken].why}, but no other tile could be the floor"
        return {**guesses, taken: Guess("floor", why)}
    floor = {floors[0]: Guess("floor", f"what is left where a '{taken}' was taken")}
    return floor | dict(guesses) | floor | {taken: Guess("collect", names[taken].why)}


def with_pieces_on_ice(guesses: Mapping[str, Guess], levels: Sequence[Rows]) -> dict[str, Guess]:
    """Put on ice the pieces that have more ice than dry floor beside them."""
    result = dict(guesses)
    if _first(guesses, "ice") is None:
        return result
    votes = {s: 1 for s, guess in guesses.items() if guess.role == "ice"}
    votes |= {
        s: -1 for s, guess in guesses.items() if guess.role == "floor" and not guess.is_unknown
    }
    lead: Counter[str] = Counter()
    for (one, other), times in Counter(chain(side_by_side(levels), stacked(levels))).items():
        lead[one] += times * votes.get(other, 0)
        lead[other] += times * votes.get(one, 0)
    for symbol, guess in guesses.items():
        if guess.role in _LEAVE_THEIR_CELL and lead[symbol] > 0:
            result[symbol] = guess._replace(why=f"{guess.why}; it lies among ice", is_on_ice=True)
    return result


def _first(guesses: Mapping[str, Guess], role: Role) -> str | None:
    return next((symbol for symbol, guess in guesses.items() if guess.role == role), None)


def _further_players(guesses: Mapping[str, Guess], player: str | None) -> dict[str, Guess]:
    return {
        symbol: unknown(symbol, f"{guess.why}, but '{player}' is the player")
        for symbol, guess in guesses.items()
        if guess.role == "player" and symbol != player
    }


def _guess(symbol: str, name: Name, held: Sequence[int], has_jump: bool) -> Guess:
    """`held` is how many cells of each level have the symbol."""
    role = name.role
    if role is None:
        return unknown(symbol, name.why)._replace(name=name.word)
    if has_jump and role in _SOLID_FROM_THE_SIDE:
        role = "solid"
    elif has_jump and name.word == "oneway":
        role = "platform"
    elif (
        role in ("teleport", "ladder") and set(held) == {1} and not (has_jump and role == "ladder")
    ):
        role = "exit"
    if objection := _objection(role, name, held, has_jump):
        return unknown(symbol, f"{name.why}, but {objection}")
    heading = name.heading if role == "one-way" else None
    word = role if role == "player" else name.word  # a header's patterns call it `player`
    return Guess(role, name.why, _how_many(role, held), word, heading=heading)


def _objection(role: Role, name: Name, held: Sequence[int], has_jump: bool) -> str:
    """Why the table or the levels would be refused if the tile had the role."""
    if role not in roles_that_suit(has_jump):
        return f"the game seems to be seen from {'the side' if has_jump else 'above'}"
    if role == "player" and set(held) != {1}:
        return "it is not once in every map"
    if role == "exit" and max(held) > _MOST_EXITS:
        return "a map has many"
    if role == "teleport" and not set(held) <= {0, 2}:
        return "it does not stand in pairs"
    return "its heading is unknown" if role == "one-way" and not name.heading else ""


def _how_many(role: Role, held: Sequence[int]) -> str | None:
    return f"0..{max(held)}" if role == "exit" and not min(held) else None


def _with_doors(guesses: Mapping[str, Guess], counts: Sequence[Counter[str]]) -> dict[str, Guess]:
    """A door needs the one key that opens it. In a game with no key or exit, it is the way out."""
    roles = Counter(guess.role for guess in guesses.values())
    result = dict(guesses)
    for symbol, guess in guesses.items() if roles["key"] != 1 else ():
        held = [count[symbol] for count in counts]
        if guess.role != "door":
            continue
        if roles["key"] or roles["exit"] or 2 * held.count(1) <= len(held):
            result[symbol] = unknown(symbol, f"{guess.why}, but its key is unknown")
        else:
            result[symbol] = guess._replace(role="exit", how_many=_how_many("exit", held))
    return result


def _hazards_to_cross(
    guesses: Mapping[str, Guess], hazards: Sequence[str], levels: Sequence[Rows]
) -> Iterator[tuple[str, Guess]]:
    """A hazard that bars the way in several maps is not always deadly: spikes may sink, say."""
    for symbol in hazards:
        kinds = {each: _KINDS.get(guess.role, b".") for each, guess in guesses.items()}
        kinds[symbol] = b"^"
        if sum(_is_barred(rows, kinds) for rows in levels) > 1:
            yield symbol, unknown(symbol, f"{guesses[symbol].why}, but the way leads across it")


def _is_barred(rows: Rows, kinds: Mapping[str, bytes]) -> bool:
    """Whether the player gets to more of what is needed by crossing the hazard `^`."""
    width = max(map(len, rows))
    cells = b"".join(b"".join(kinds[cell] for cell in row).ljust(width, b"#") for row in rows)
    grid = Grid(width, len(rows), cells)
    starts = list(grid.find(ord("@")))
    return flood(grid, b".$", starts).count(b"$") > flood(grid, b".$^", starts).count(b"$")
