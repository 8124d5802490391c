"""What Copa adds to the editor."""

from collections.abc import Sequence

from mapkit.core.editing import Editing, Shading
from mapkit.core.level import Level
from mapkit.games.copa.tiles import RIVAL
from mapkit.games.copa.ways import rival_path


class CopaEditing(Editing):
    def shadings(self, level: Level) -> Sequence[Shading]:
        path = rival_path(level.grid)
        return [Shading("The rival's path", RIVAL.look.colour, path)] if path else []


EDITING = CopaEditing()
