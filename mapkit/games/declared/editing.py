"""What a declared game adds to the editor: the squares that no box may be pushed onto."""

from collections.abc import Sequence

from mapkit.core.editing import Editing, Shading
from mapkit.core.grid import find_all
from mapkit.core.level import Level
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.reach import count_with, unreached
from mapkit.games.declared.tiles import tiles_of
from mapkit.games.declared.winning import live_squares
from mapkit.search.flood import REACHED


class DeclaredEditing(Editing):
    def shadings(self, level: Level) -> Sequence[Shading]:
        if "cover-goals" not in tiles_of(level).win or not count_with(level, "goal"):
            return ()
        live, left = live_squares(level), unreached(level)
        if live is None or left is None:
            return ()
        dead = [cell for cell in find_all(left, REACHED) if cell not in live]
        return [Shading("Dead squares for boxes", "#e0443e38", dead)]


def editing_for(declaration: Declaration) -> Editing:
    return DeclaredEditing()
