"""The contract for what a game adds to the editor, beyond painting tiles. It uses no Tk."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from mapkit.core.level import Level
from mapkit.core.text import Position

if TYPE_CHECKING:
    from PIL.Image import Image

Icon = Literal["brush", "stamp", "wall", "solid", "start", "flag", "turn", "enclose"]
"""The editor's pictures that a tool or an action may ask for."""


class HeaderField(NamedTuple):
    """A value of the level's header, for a panel to show."""

    key: str
    label: str
    kind: Literal["text", "image", "colour"]
    value: str
    """The value as typed. A colour is `#rrggbb`, unless it cannot be read."""
    file: str | None = None
    """For an image, the path at which its file was found."""
    span: tuple[Position, Position] | None = None
    """Where the value starts and ends in the file, if the game's `keys_are_typed`."""


class Action(NamedTuple):
    """A command that changes the level in one step."""

    label: str
    key: str
    """The shortcut: a letter, or empty. It wins over the editor's own keys."""
    apply: Callable[[Level], Level]
    icon: Icon = "stamp"


class Spot(NamedTuple):
    """Where the pointer is: a cell, and how far across and down it, from 0 to 1."""

    cell: int
    across: float
    down: float

    def edges(self) -> list[tuple[float, str]]:
        """The distance to each edge of the cell, with its direction as a key. Nearest first."""
        distances = self.down, 1 - self.across, 1 - self.down, self.across
        return sorted(zip(distances, "wdsa", strict=True), key=lambda edge: edge[0])


class GameTool(NamedTuple):
    label: str
    key: str
    help: str
    apply: Callable[[Level, Sequence[Spot]], Level]
    """Takes the level as it was when the button went down, and the drag so far."""
    icon: Icon = "brush"
    on_edges: bool = False
    """Whether a click changes the nearest edge of a cell, which the editor then highlights."""


class Shading(NamedTuple):
    """Cells to tint, with a label for the legend."""

    label: str
    colour: str
    """`#rrggbb`, or `#rrggbbaa` to choose the opacity."""
    cells: Sequence[int]


class Cone(NamedTuple):
    """A field of view. Its points are x and y, in cells from the map's top left corner."""

    eye: tuple[float, float]
    ends: Sequence[tuple[float, float]]
    """Where the lines of sight end, from left to right."""


class Editing:
    """The defaults add nothing to the editor. Tools and `settled` must keep the level's size."""

    tools: Sequence[GameTool] = ()
    actions: Sequence[Action] = ()
    keys_are_typed = False
    """Whether each field is a line of the file: its key, a gap, and a path or `red,green,blue`."""

    def fields(self, level: Level) -> Sequence[HeaderField]:
        return ()

    def with_field(self, level: Level, key: str, value: str) -> Level:
        """The level with one header field changed. An image's value is the path of its file."""
        return level

    def settled(self, level: Level) -> Level:
        """Update whatever the header derives from the cells. Called as part of every edit."""
        return level

    def shadings(self, level: Level) -> Sequence[Shading]:
        """The game's own overlays for the level. Called on a worker thread."""
        return ()

    def shadings_at(self, level: Level, cell: int | None) -> Sequence[Shading]:
        """The overlays that follow the cursor's cell. Called on a worker thread.

        One with no cells stays in the legend, which so holds still as the cursor moves.
        """
        return ()

    def preview(
        self, level: Level, cell: int | None, size: tuple[int, int], turn: float = 0
    ) -> "Image | None":
        """A first-person view from the cell, if the game has one. Called on a worker thread.

        `turn` is how far the user has turned the view, in radians to the right.
        """
        return None

    def cone(self, level: Level, cell: int | None, turn: float = 0) -> Cone | None:
        """What that same preview sees, for the map to show. Called on a worker thread."""
        return None
