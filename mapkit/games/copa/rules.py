"""Copa's rules, in the order in which they are checked and repaired."""

from collections.abc import Iterator
from functools import partial

from mapkit.check.rules import paths, pieces, row_lengths, shape, typing_slips
from mapkit.check.rules.spawn_distance import SpawnDistance
from mapkit.check.rules.unknown_tiles import unknown_tile
from mapkit.core.level import Level, per_level
from mapkit.core.rule import Fault, Fix, Rule, Rulebook
from mapkit.core.words import listed
from mapkit.games.copa.placement import GROUND, has_placement, is_walled_in
from mapkit.games.copa.tiles import CORRIDOR, CUP, PLAYER, RIVAL, TILES, is_bare
from mapkit.search.flood import REACHED, flood

SPAWN = SpawnDistance([PLAYER, RIVAL], CUP)


@per_level
def unreached(level: Level) -> bytes | None:
    start = level.grid.only(PLAYER.code)
    return None if start is None else flood(row_lengths.walkable(level), GROUND, [start])


def _cut_off(level: Level, left: bytes, cells: list[int]) -> Fault:
    """The fault for pieces that the flood `left` did not reach."""
    names = listed(list(dict.fromkeys(TILES.by_code[left[cell]].name for cell in cells)))
    return Fault(
        f"the {names} cannot be reached from the player",
        paths.opening_hint(level, left, cells[0]),
        cells,
        repair=partial(paths.open_ways, unreached=left, pieces=cells),
        unless=paths.border_cause(level, cells, level.grid.cells.find(PLAYER.code)),
    )


def _unreachable(level: Level) -> Iterator[Fault]:
    left, cup = unreached(level), level.grid.only(CUP.code)
    if left is not None and cup is not None and left[cup] != REACHED:
        yield _cut_off(level, left, [cup])


def _stuck_rival(level: Level) -> int | None:
    rival = level.grid.only(RIVAL.code)
    return rival if rival is not None and is_walled_in(row_lengths.walkable(level), rival) else None


def _door_for(level: Level, rival: int) -> int:
    """The inner wall beside the rival that leads to the most corridor."""
    grid = level.grid
    return max(
        grid.neighbours(rival),
        key=lambda cell: (
            not grid.on_border(cell),
            sum(grid.cells[near] in GROUND for near in grid.neighbours(cell)),
        ),
    )


def _rival_stuck(level: Level) -> Iterator[Fault]:
    if (rival := _stuck_rival(level)) is not None:
        hint = f"open the wall at {level.where(_door_for(level, rival))}"
        message, cause = "the rival has walls on all four sides", paths.border_cause(level, [rival])
        yield Fault(message, hint, [rival], repair=_free_rival, unless=cause)


def _free_rival(level: Level) -> Iterator[Fix]:
    door = _door_for(level, level.grid.cells.find(RIVAL.code))
    opened = level.edited(level.grid.edited({door: CORRIDOR.code}))
    yield Fix(opened, f"opened 1 wall at {level.where(door)}")


def _no_placement(level: Level) -> Iterator[Fault]:
    distance = level.options.whole("spawn-distance")
    if is_bare(level) and not has_placement(row_lengths.walkable(level), distance):
        yield Fault(
            "this bare maze has no room for a legal placement of the pieces",
            f"open at least 12 cells, with a corridor whose ends are more than {distance} apart",
        )


def _cut_off_piece(level: Level) -> Iterator[Fault]:
    left = unreached(level)
    if left is None:
        return
    # Pieces shut in with the cup are freed when it is, and a stuck rival has its own error.
    left = flood(level.grid.with_cells(left), GROUND, list(level.grid.find(CUP.code)))
    codes = {tile.code for tile in TILES.pieces}
    stuck = _stuck_rival(level)
    cells = [cell for cell, code in enumerate(left) if code in codes and cell != stuck]
    if cells:
        yield _cut_off(level, left, cells)


def _unwinnable(level: Level) -> Iterator[Fault]:
    from mapkit.games.copa.engine import why_unwinnable

    if not is_bare(level) and (verdict := why_unwinnable(level)):
        message, hint = verdict
        yield Fault(f"the level cannot be won: {message}", hint, list(level.grid.find(CUP.code)))


RULES = Rulebook(
    [
        typing_slips.EMPTY_FILE,
        row_lengths.NOT_RECTANGULAR,
        unknown_tile(),
        shape.WRONG_SIZE,
        shape.OPEN_BORDER,
        pieces.missing_piece(
            SPAWN.allows, lambda level, count: 0 if is_bare(level) else count.minimum
        ),
        pieces.EXTRA_PIECE,
        SPAWN.rule,
        Rule(
            "unreachable",
            "The player has no way to the cup.",
            _unreachable,
            title="Cannot be reached",
        ),
        Rule(
            "rival-stuck",
            "The rival has walls on all four sides.",
            _rival_stuck,
            title="The rival is walled in",
        ),
        Rule(
            "no-placement",
            "A bare maze admits no legal placement. It needs 12 free cells, and two spawns far "
            "enough from the cup, the player's joined to it by a corridor.",
            _no_placement,
            title="No room for the pieces",
        ),
        Rule(
            "cut-off-piece",
            "A piece other than the cup cannot be reached. The level is legal, but it is wasted.",
            _cut_off_piece,
            "warning",
            title="A piece is cut off",
        ),
        Rule(
            "unwinnable",
            "No sequence of moves wins. Life runs out, or the rival arrives first.",
            _unwinnable,
            "warning",
            title="Cannot be won",
            needs_valid=True,
        ),
    ],
    unreached,
    SPAWN.zones,
)
