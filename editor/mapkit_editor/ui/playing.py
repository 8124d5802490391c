"""Play the level in place of the workspace, which waits untouched behind it."""

from typing import TYPE_CHECKING

from mapkit.core.chance import fresh_seed
from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.lint.check import blockers
from mapkit.play.playthrough import Playthrough
from mapkit.player.controller import Controller
from mapkit.tasks.solve import first_state
from mapkit_editor.ui.play.player import Player

if TYPE_CHECKING:
    from mapkit_editor.ui.window import EditorWindow


def play(window: "EditorWindow") -> None:
    if window.player:
        window.stop_playing()
    elif level := _playable(window):
        _start(window, level)


def play_from_here(window: "EditorWindow") -> None:
    point, document = window.space.gestures.cursor, window.space.document
    if not (level := _playable(window)):
        return
    if not (
        point and document.bounds.holds(*point) and document.codes[point] == level.tiles.floor.code
    ):
        raise MapkitError("point at a free cell to start on, and press Shift+F5")
    _start(window, level, at=point[0] * level.grid.width + point[1])


def watch_solution(window: "EditorWindow") -> None:
    if not (level := _playable(window)):
        return
    level, inspector = first_state(level).level, window.space.inspector
    if route := inspector.route:
        _start(window, level).demonstrate(route.keys)
    else:
        inspector.overlays = inspector.overlays._replace(route=True)
        window.space.status.flash("There is no route so far. Press F6 again if one shows.")


def _playable(window: "EditorWindow") -> Level | None:
    level = window.space.document.level()
    if errors := blockers(level):
        more = f" And {len(errors) - 1} more." if len(errors) > 1 else ""
        text = f"The level cannot be played: {errors[0].message}.{more}"
        actions = {"Repair": window.space.mend_all, "OK": lambda: None}
        window.space.banner.show(text, actions, window.space.document.revision)
        return None
    return level


def _start(window: "EditorWindow", level: Level, at: int | None = None) -> Controller:
    controller, space = Controller(window.files.loader, embedded=True), window.space
    controller.begin(Playthrough(level, fresh_seed(), space.document.name, at))
    window.start_playing(
        Player(window.root, window.theme, controller, lambda _: space.skin, window.stop_playing)
    )
    return controller
