"""Workspaces to test on, with no window."""

from mapkit.core.map_file import Settings
from mapkit.formats.level_io import level_rows
from mapkit.tasks.load import Loader
from mapkit_editor.model import storage
from mapkit_editor.model.workspace import Workspace
from tests.support import level_of

ROOM = "1111111/1P0C001/10110E1/1111111/"
HALL = "1111111/1000001/1000001/1000001/1111111"
SCENE = (
    "NO ./n.xpm\nSO ./s.xpm\n\nWE   ./w.xpm\nEA ./e.xpm\nF 1, 2,3\nC 4,5,6\n\n"
    "  1111\n111001\n1N0001\n111111\n"
)
BOXES = "; Two rooms\n\n; First\n#####\n#@$.#\n#####\n\n; Second\n######\n#@ $.#\n######\n"
DUNGEON = """[games.dungeon]
extension = ".dun"
[games.dungeon.tiles]
"#" = { name = "wall", is = "solid" }
"." = { name = "floor", is = "floor" }
"@" = { name = "hero", is = "player" }
">" = { name = "stairs", is = "exit" }
"""


def space_for(rows, game="so_long"):
    level = level_of(rows, game)
    return Workspace(storage.new_document(level, Settings(level.options)))


def opened(path, game=None):
    return Workspace(storage.open_document(Loader(game), str(path)))


def use(space, tool, *points, tile=None):
    if tile:
        space.paint_state.tile = space.document.tiles.named(tile)
    space.gesture.tool_name = tool
    space.gesture.move_to(points[0])
    space.gesture.press()
    for point in points[1:]:
        space.gesture.move_to(point)
    space.gesture.finish()


def rows_of(space):
    return "/".join(level_rows(space.document.level()))
