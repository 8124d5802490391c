"""The rules `missing-piece` and `extra-piece`."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from heapq import merge
from itertools import islice

from mapkit.check.rules.confusables import is_mistyped
from mapkit.check.rules.placing import Allows, anywhere, sites_for
from mapkit.core.level import Level
from mapkit.core.parts import rules_of
from mapkit.core.rule import Fault, Fix, Rule, first_marks
from mapkit.core.tiles import Count, Role, Tile
from mapkit.core.words import counted, listed
from mapkit.search.flood import REACHED


def _cells_of(level: Level, count: Count) -> Iterator[int]:
    return merge(*map(level.grid.find, count.codes))


def _is_lone_teleport(level: Level, count: Count) -> bool:
    tile = count.tiles[0]
    return "teleport" in tile.roles and level.grid.only(tile.code) is not None


def _needed(level: Level, count: Count) -> int:
    return 2 if _is_lone_teleport(level, count) else count.minimum


def missing_piece(
    allows: Allows = anywhere, needed: Callable[[Level, Count], int] = _needed
) -> Rule:
    def check(level: Level) -> Iterator[Fault]:
        cells = level.grid.cells
        for count in level.tiles.counts:
            want, tile = needed(level, count), count.tiles[0]
            if not want or (want == 1 and any(code in cells for code in count.codes)):
                continue
            if (have := sum(map(cells.count, count.codes))) >= want:
                continue
            message = f"there is no {count.label}"
            if have:
                message = f"the map has {counted(have, count.name)}, but needs {want}"
            amount = "one" if want - have == 1 else want - have
            hint = f"put {amount} '{tile.symbol}' on a free cell"
            cause = "unknown-tile" if is_mistyped(level, tile) else None
            fault = Fault(message, hint, repair=partial(add, tile, want - have), unless=cause)
            if _is_lone_teleport(level, count):
                fault.message = f"the {count.label} has no other end"
                fault.cells = [cells.find(tile.code)]
            yield fault

    def add(tile: Tile, amount: int, level: Level) -> Iterator[Fix]:
        # Starting from a different place for each kind of piece spreads them over the map.
        pieces, grid = level.tiles.pieces, level.grid
        share = (pieces.index(tile) + 0.5) / len(pieces) if tile in pieces else 0.5
        near = int(share * grid.height) * grid.width + int(share * grid.width)
        sites = sites_for(level, tile, allows, near)
        is_first = True
        while chosen := list(islice(sites, amount)):
            there = dict.fromkeys(level.tiles.by_code[grid.cells[site]] for site in chosen)
            lost = [piece.label for piece in there if piece in pieces]
            if lost and not is_first:  # a later fix only avoids a warning: not worth a piece
                return
            is_first = False
            places = listed([level.where(site) for site in chosen])
            if lost:
                places += f", in place of {listed(lost)}"
            added = level.edited(grid.edited(dict.fromkeys(chosen, tile.code)))
            yield Fix(added, f"added {tile.label} at {places}")

    return Rule(
        "missing-piece",
        "A piece that the game needs is not on the map.",
        check,
        title="A piece is missing",
    )


def extra_piece(lifted_by: Mapping[Role, str] | None = None) -> Rule:
    """`lifted_by` names the option that allows several pieces of a role."""

    def check(level: Level) -> Iterator[Fault]:
        for count in level.tiles.counts:
            allowed = count.maximum
            if allowed is None or not (
                extra := first_marks(islice(_cells_of(level, count), allowed, None))
            ):
                continue
            have = sum(map(level.grid.cells.count, count.codes))
            hint = f"remove {have - allowed:,}"
            if allowed == 1:
                hint = f"keep one; the first is at {level.where(next(_cells_of(level, count)))}"
            option = next(filter(None, map((lifted_by or {}).get, count.tiles[0].roles)), None)
            yield Fault(
                f"the {count.label} appears {counted(have, 'time')}, but the limit is {allowed}",
                f"{hint}. If your game allows more, say so" if option else hint,
                extra,
                total=have - allowed,
                repair=partial(_remove_extra, count, allowed),
                setting=(option, "true") if option else None,
            )

    return Rule(
        "extra-piece",
        "A piece is on the map more often than the game allows.",
        check,
        title="Too many of a piece",
    )


def _remove_extra(count: Count, allowed: int, level: Level) -> Iterator[Fix]:
    grid, unreached = level.grid, rules_of(level.game).unreached(level)
    candidates = first_marks(_cells_of(level, count))
    if unreached is not None:
        # Keeping those that can be reached saves opening walls afterwards.
        candidates.sort(key=lambda cell: unreached[cell] != REACHED)
    beneath = bytes(_beneath(level, tile).code for tile in count.tiles)
    bare = grid.with_cells(grid.cells.translate(bytes.maketrans(count.codes, beneath)))
    removed = sum(map(grid.cells.count, count.codes)) - allowed
    for first in range(max(1, len(candidates) - allowed + 1) if allowed else 1):
        kept = candidates[first : first + allowed]
        description = f"removed the {count.label} from {counted(removed, 'cell')}"
        if allowed == 1:
            description += f", keeping the one at {level.where(kept[0])}"
        yield Fix(level.edited(bare.edited({cell: grid.cells[cell] for cell in kept})), description)


def _beneath(level: Level, tile: Tile) -> Tile:
    """The tile that is left when a piece is removed: floor, or what it stood on, such as a goal."""
    under = [(role,) for role in ("goal", "ice", "platform", "ladder") if role in tile.roles]
    left = (other for other in level.tiles if other.roles in under and other.roles != tile.roles)
    return next(left, level.tiles.floor)


EXTRA_PIECE = extra_piece()
