"""The contract for what a game adds to the editor, beyond painting its tiles. No Tk is in it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from mapkit.core.level import Level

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
    """As it is typed; a colour is `#rrggbb`, or empty if it cannot be read."""
    file: str | None = None
    """Where an image was found."""


class Action(NamedTuple):
    """A command that changes the level in one step."""

    label: str
    key: str
    """A letter, or empty. It wins over the editor's own keys."""
    apply: Callable[[Level], Level]
    icon: Icon = "stamp"


class Spot(NamedTuple):
    """Where the pointer is: a cell, and how far across and down it, from 0 to 1."""

    cell: int
    across: float
    down: float


class GameTool(NamedTuple):
    label: str
    key: str
    help: str
    apply: Callable[[Level, Sequence[Spot]], Level]
    """From the level as it was at the press, and the drag so far."""
    icon: Icon = "brush"


class Shading(NamedTuple):
    """Cells to tint, with a label for the legend."""

    label: str
    colour: str
    """`#rrggbb`, or with an alpha of its own."""
    cells: Sequence[int]


class Editing:
    """As it stands, it adds nothing. A tool and `settled` keep the size of the level."""

    tools: Sequence[GameTool] = ()
    actions: Sequence[Action] = ()

    def fields(self, level: Level) -> Sequence[HeaderField]:
        return ()

    def with_field(self, level: Level, key: str, value: str) -> Level:
        """The value of an image is the path of its file, as the system knows it."""
        return level

    def settled(self, level: Level) -> Level:
        """Brings what follows from the cells up to date, in the same step as each edit."""
        return level

    def shadings(self, level: Level) -> Sequence[Shading]:
        """Called off the main loop."""
        return ()

    def preview(self, level: Level, cell: int | None, size: tuple[int, int]) -> "Image | None":
        """The level as a player on that cell would see it, if that is no grid. On a thread."""
        return None
