"""The rule `unreachable`: something that is needed to win is cut off from the player."""

from collections.abc import Callable, Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from mapkit.check.rules import paths
from mapkit.core.level import Level, per_level
from mapkit.core.rule import Fault, Fix, Fixes, Rule, first_marks
from mapkit.core.words import counted, listed
from mapkit.games.roles.course_changes import Change, changes
from mapkit.games.roles.reachability import Reach, reach_of
from mapkit.search.flood import REACHED


class CutOff(NamedTuple):
    """The needed pieces that a flood did not reach."""

    names: str
    """Such as `2 coins and the exit`."""
    cells: list[int]
    total: int


def cut_off(reach: Reach, flooded: bytes, exits: int) -> CutOff | None:
    """The collectibles that are left in `flooded`, with the first `exits` of its exits."""
    tiles = reach.tiles
    wanted = tiles.with_role("collect") if "collect-all" in tiles.win else b""
    counts = {code: flooded.count(code) for code in wanted if code in flooded}
    if not (counts or exits):
        return None
    names = [counted(count, tiles.name(code)) for code, count in counts.items()]
    if exits == 1:
        names.append("the exit")
    elif exits:
        names.append(f"all {exits:,} exits" if reach.needed_exits == "any" else f"{exits:,} exits")
    collectibles = tiles.find(flooded, "collect") if counts else ()
    cells = first_marks(merge(collectibles, islice(tiles.find(flooded, "exit"), exits)))
    return CutOff(listed(names), list(dict.fromkeys(cells)), sum(counts.values()) + exits)


def _missed(reach: Reach) -> CutOff | None:
    return cut_off(reach, reach.unreached, reach.missed_exits(reach.unreached))


def unreachable_rule(
    explanation: str,
    reach_in: Callable[[Level], Reach | None],
    obstacles: Callable[[Level], bytes],
    repair: Fixes,
) -> Rule:
    """`obstacles` gives the tiles, walls aside, that the way in a hint must go around."""

    def check(level: Level) -> Iterator[Fault]:
        if (reach := reach_in(level)) and (missed := _missed(reach)):
            yield Fault(
                f"{missed.names} cannot be reached from the player",
                _locked_door_hint(level, reach)
                or _opening_hint(level, reach, missed.cells[0], obstacles(level)),
                missed.cells,
                total=missed.total,
                repair=repair,
                unless=_teleport_cause(reach)
                or paths.border_cause(level, missed.cells, reach.start),
            )

    return Rule("unreachable", explanation, check, title="Cannot be reached")


def _teleport_cause(reach: Reach) -> str | None:
    """The rule to blame when a teleport has no other end, or several."""
    counts = [reach.grid.cells.count(code) for code in reach.tiles.with_role("teleport")]
    if 1 in counts:
        return "missing-piece"
    return "extra-piece" if any(count > 2 for count in counts) else None


def _locked_door_hint(level: Level, reach: Reach) -> str | None:
    """Blame a locked door, if everything could be reached with every key in hand."""
    tiles, grid, flooded = reach.tiles, level.grid, reach.unreached
    for door in tiles.find(flooded, "door"):
        if any(flooded[near] == REACHED for near in grid.neighbours(door)):
            if _missed(Reach(tiles, grid, reach.start, tiles.with_role("key"))):
                return None
            name, key = tiles.name(flooded[door]), tiles.name(tiles.keys_of[flooded[door]][0])
            return f"the {name} at {level.where(door)} stays locked: put its {key} within reach"
    return None


def _with_plain_walls(reach: Reach, also: bytes = b"") -> bytes:
    """The flood, with every solid tile and those in `also` turned into the usual wall."""
    wall = bytes([reach.tiles.filler.code])
    others = (reach.tiles.with_role("solid") + also).replace(wall, b"")
    if not others:
        return reach.unreached
    return reach.unreached.translate(bytes.maketrans(others, wall * len(others)))


def _opening_hint(level: Level, reach: Reach, piece: int, obstacles: bytes) -> str:
    if reach.is_course:
        return _course_hint(level, reach, piece)
    if reach.tiles.wall is None:
        return paths.hint_to_move(level, piece)
    return paths.opening_hint(level, _with_plain_walls(reach), piece, obstacles)


def _course_hint(level: Level, reach: Reach, piece: int) -> str:
    if change := _best_change(level):
        return change.hint
    if not any(code in reach.grid.cells for code in reach.tiles.slippery):
        return paths.hint_to_move(level, piece)
    return f"put something to stop against in line with {level.where(piece)}, or move that piece"


@per_level
def _best_change(level: Level) -> Change | None:
    """Of the changes to a course that bring the first piece within reach, the one that leaves the
    fewest cut off."""
    if (reach := reach_of(level)) is None or not (missed := _missed(reach)):
        return None
    piece, best, fewest = missed.cells[0], None, missed.total
    flooded, obstacles = _with_plain_walls(reach), _hazards_and_doors(level)
    walls = paths.walls_before(level, flooded, piece, obstacles) if reach.tiles.wall else []
    for change in changes(level, reach, piece, walls):
        after = Reach(reach.tiles, reach.grid.edited(change.cells), reach.start)
        if not (left := _missed(after)):
            return change
        if left.total < fewest and after.unreached[piece] == REACHED:
            best, fewest = change, left.total
    return best


def _hazards_and_doors(level: Level) -> bytes:
    return level.tiles.with_role("deadly", "door")


def _open_ways(level: Level) -> Iterator[Fix]:
    """Open the fewest walls. Failing that, remove deadly tiles and doors too."""
    reach = reach_of(level)
    if reach and reach.is_course:
        if change := _best_change(level):
            yield Fix(level.edited(level.grid.edited(change.cells)), change.description)
        return
    if reach is None or reach.tiles.wall is None or not (missed := _missed(reach)):
        return
    exits = [cell for cell in missed.cells if "exit" in reach.tiles.roles(reach.unreached[cell])]
    pieces = sorted(set(missed.cells) - set(exits[1:]))
    removable = _hazards_and_doors(level)
    yield from paths.open_ways(level, _with_plain_walls(reach), pieces, removable)
    if removable:
        yield from paths.open_ways(level, _with_plain_walls(reach, removable), pieces)


UNREACHABLE = unreachable_rule(
    "Something that must be collected, or every exit, is cut off from the player. Keys open "
    "their doors, deadly cells are avoided, and boxes and patrols are taken as absent. Ice, "
    "teleports and one-way tiles work as they do in play.",
    reach_of,
    _hazards_and_doors,
    _open_ways,
)
