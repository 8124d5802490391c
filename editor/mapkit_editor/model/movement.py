"""Change how the player of a declared game moves, and keep that in `mapkit.toml`."""

from collections.abc import Sequence

from mapkit.config.own_games import is_declared
from mapkit.config.storing_tiles import MovementDraft
from mapkit.core.errors import MapkitError
from mapkit.core.options import Option, Options
from mapkit.core.tiles import MAX_JUMP, USUAL_JUMP, Jump, Movement
from mapkit.core.words import visible
from mapkit.games import BUILT_IN
from mapkit.play.menus import Field, answers
from mapkit_editor.model.configuring import map_path
from mapkit_editor.model.document import Document
from mapkit_editor.model.session import Session
from mapkit_editor.model.workspace import Workspace

JUMP_FIELDS = "jump-up", "jump-across"
FIELDS_FROM_ABOVE = "wrap", "slide"
_OPTIONS = (
    Option("side-view", False, "The game is seen from the side, and the player jumps"),
    Option(
        "jump-up",
        USUAL_JUMP.up,
        "The highest ledge that the player can land on",
        limits=(0, MAX_JUMP),
    ),
    Option(
        "jump-across",
        USUAL_JUMP.across,
        "The widest gap that the player can clear",
        limits=(0, MAX_JUMP),
    ),
    Option("wrap", False, "Leaving by one edge enters by the opposite one"),
    Option("slide", False, "All plain floor is ice"),
)


def has_movement_settings(document: Document) -> bool:
    """Whether the game is the project's own. A preset has no table that could be changed."""
    return is_declared(document.game) and not BUILT_IN.find(document.game.name)


def movement_fields(movement: Movement) -> list[Field]:
    values = {"side-view": bool(movement.jump), "wrap": movement.wrap, "slide": movement.slide}
    numbers = dict(zip(JUMP_FIELDS, movement.jump or (), strict=False))
    return [Field.of(option, (values | numbers).get(option.name)) for option in _OPTIONS]


def movement_of(fields: Sequence[Field]) -> Movement:
    given = answers(fields)
    numbers = {name: given.pop(name) for name in JUMP_FIELDS}
    options, jump = Options(_OPTIONS, given), None
    if options.flag("side-view"):
        jump = Jump(*map(Options(_OPTIONS, numbers).whole, JUMP_FIELDS))
    return Movement(options.flag("wrap"), options.flag("slide"), jump)


def keep_movement(session: Session, space: Workspace, movement: Movement) -> None:
    """Write the movement into the game's table, unless the table would then be refused."""
    document = space.document
    if movement == document.tiles.movement:
        return
    draft = MovementDraft(map_path(document), document.level(), movement, BUILT_IN)
    try:
        draft.checked()
    except MapkitError as error:
        raise MapkitError(str(error).rpartition(f"[games.{draft.name}]: ")[2]) from None
    path = draft.write()
    session.follow_table(space, draft.name)
    space.message = f"Saved how the player moves in {visible(path)}"
