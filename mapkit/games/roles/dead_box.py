"""The warning `dead-box`, and the editor's shading of the squares that would raise it."""

from collections.abc import Iterator, Sequence

from mapkit.core.editing import Editing, Shading
from mapkit.core.grid import find_all
from mapkit.core.level import Level, per_level
from mapkit.core.rule import Fault, Rule, first_marks
from mapkit.games.roles.course import unframed
from mapkit.games.roles.reachability import reach_of
from mapkit.games.roles.tiles import cells_with, count_with, tiles_of
from mapkit.search.flood import REACHED

MAX_CELLS_FOR_DEAD_SQUARES = 1_000_000


@per_level
def live_squares(level: Level) -> set[int] | None:
    """The cells from which a box can be pushed to a goal. None if that is unknown."""
    from mapkit.games.roles.board import first_board

    if reach_of(level) is None or len(level.grid.cells) > MAX_CELLS_FOR_DEAD_SQUARES:
        return None
    board = first_board(level)
    live = {unframed(cell, level.grid.width) for cell in board.pushes_to(board.goals)}
    return live.union(cells_with(level, "goal"))


def _dead_box(level: Level) -> Iterator[Fault]:
    goals = count_with(level, "goal")
    if not goals or (live := live_squares(level)) is None:
        return
    dead = [cell for cell in cells_with(level, "push") if cell not in live]
    if dead and count_with(level, "push") - len(dead) < goals:
        yield Fault(
            f"no push can bring {'this box' if len(dead) == 1 else f'these {len(dead):,} boxes'} "
            "to a goal",
            "a box cannot leave a corner, nor a wall that it stands against; move it further in",
            first_marks(dead),
            total=len(dead),
        )


class DeadSquareShading(Editing):
    def shadings(self, level: Level) -> Sequence[Shading]:
        if "cover-goals" not in tiles_of(level).win or not count_with(level, "goal"):
            return ()
        live, reach = live_squares(level), reach_of(level)
        if live is None or reach is None:
            return ()
        dead = [cell for cell in find_all(reach.unreached, REACHED) if cell not in live]
        return [Shading("Dead squares for boxes", "#e0443e38", dead)]


DEAD_BOX = Rule(
    "dead-box",
    "A box that is needed stands where no push can bring it to a goal. Spare boxes may.",
    _dead_box,
    "warning",
    title="A box is stuck",
    needs_valid=True,
)
