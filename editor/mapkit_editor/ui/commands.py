"""Every command, declared once. The menus, toolbar, keys and help are made from this."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from mapkit_editor.model.history import Codes
from mapkit_editor.ui import editing, playing

if TYPE_CHECKING:
    from mapkit_editor.ui.window import EditorWindow

Action = Callable[["EditorWindow"], object]
Test = Callable[["EditorWindow"], bool]


class Command(NamedTuple):
    name: str
    label: str
    keys: str
    """Separated by spaces; the first is the one shown."""
    action: Action
    checked: Test | None = None
    possible: Test | None = None
    needs: Literal["nothing", "a map", "the workspace"] = "the workspace"


def _tool(name: str, label: str, keys: str) -> Command:
    return Command(
        name,
        label,
        keys,
        lambda w: w.space.gestures.use(name),
        lambda w: w.space.gestures.tool_name == name,
    )


def _mirror(name: str, label: str, keys: str) -> Command:
    flag = name.replace("-", "_")

    def is_on(window: "EditorWindow") -> bool:
        return bool(getattr(window.space.paint_state, flag))

    return Command(
        name, label, keys, lambda w: setattr(w.space.paint_state, flag, not is_on(w)), is_on
    )


def _overlay(name: str, label: str, keys: str) -> Command:
    return Command(
        name,
        label,
        keys,
        lambda w: w.space.toggle_overlay(name),
        lambda w: getattr(w.space.inspector.overlays, name),
        _solvable if name == "route" else None,
    )


def _transform(name: str, label: str, keys: str, change: Callable[[Codes], Codes]) -> Command:
    return Command(name, label, keys, lambda w: w.space.paint_state.selection.transform(change))


def _solvable(window: "EditorWindow") -> bool:
    return window.space.document.game.solver is not None


def _selected(window: "EditorWindow") -> bool:
    return window.space.paint_state.selection.rect is not None


def _resizable(window: "EditorWindow") -> bool:
    document = window.space.document
    return not document.game.fixed_size or document.game.size != document.codes.shape[::-1]


_anytime = partial(Command, needs="nothing")

MENUS: dict[str, list[list[Command]]] = {
    "File": [
        [
            _anytime("new", "New...", "Ctrl+n", lambda w: w.files.new()),
            _anytime("generate", "New, generated...", "Ctrl+Shift+n", lambda w: w.files.new(True)),
            _anytime(
                "new-pasted",
                "New from the clipboard",
                "Ctrl+Shift+v",
                lambda w: w.files.new_from_clipboard(),
            ),
            _anytime("open", "Open...", "Ctrl+o", lambda w: w.files.open()),
        ],
        [
            Command("save", "Save", "Ctrl+s", lambda w: w.files.save()),
            Command("save-as", "Save as...", "Ctrl+Shift+s", lambda w: w.files.save_as()),
            Command(
                "reload",
                "Reload from the disk",
                "",
                lambda w: w.files.reload(),
                possible=lambda w: w.space.document.disk_stamp is not None,
            ),
            Command("png", "Export to PNG...", "Ctrl+e", lambda w: w.files.export(".png", "PNG")),
            Command(
                "tiled", "Export to Tiled...", "", lambda w: w.files.export(".tmx", "Tiled map")
            ),
        ],
        [
            Command(
                "crlf",
                "Windows line ends (CRLF)",
                "",
                editing.toggle_crlf,
                lambda w: w.space.document.form.layout.newline == "\r\n",
            ),
            Command(
                "final-newline",
                "Newline after the last row",
                "",
                editing.toggle_final_newline,
                lambda w: w.space.document.form.layout.final_newline,
            ),
        ],
        [
            Command("close", "Close", "Ctrl+w", lambda w: w.files.close()),
            _anytime("quit", "Quit", "Ctrl+q", lambda w: w.quit()),
        ],
    ],
    "Edit": [
        [
            Command(
                "undo",
                "Undo",
                "Ctrl+z",
                editing.undo,
                possible=lambda w: bool(w.space.document.history.done),
            ),
            Command(
                "redo",
                "Redo",
                "Ctrl+Shift+z Ctrl+y",
                editing.redo,
                possible=lambda w: bool(w.space.document.history.undone),
            ),
        ],
        [
            Command("cut", "Cut", "Ctrl+x", editing.cut, possible=_selected),
            Command("copy", "Copy", "Ctrl+c", editing.copy),
            Command("paste", "Paste", "Ctrl+v", editing.paste),
            Command(
                "delete",
                "Delete",
                "Delete BackSpace",
                lambda w: w.space.paint_state.selection.delete(),
                possible=_selected,
            ),
            Command("select-all", "Select all", "Ctrl+a", editing.select_all),
        ],
        [
            _transform("flip-x", "Flip left to right", "x", np.fliplr),
            _transform("flip-y", "Flip top to bottom", "y", np.flipud),
            _transform("rotate-right", "Rotate right", "z", partial(np.rot90, k=-1)),
            _transform("rotate-left", "Rotate left", "Shift+z", np.rot90),
        ],
    ],
    "Tools": [
        [
            _tool("brush", "Brush", "b"),
            _tool("eraser", "Eraser", "e"),
            _tool("bucket", "Bucket", "f"),
            _tool("line", "Line", "l"),
            _tool("rectangle", "Rectangle", "p"),
            _tool("filled-rectangle", "Filled rectangle", "Shift+p"),
            _tool("select", "Select and move", "r"),
        ],
        [
            _mirror("mirror-left-right", "Mirror left and right", "m"),
            _mirror("mirror-top-bottom", "Mirror top and bottom", "Shift+m"),
        ],
    ],
    "View": [
        [
            Command(
                "zoom-in",
                "Zoom in",
                "plus equal KP_Add Ctrl+plus Ctrl+equal",
                lambda w: w.space.canvas.zoom(1),
            ),
            Command(
                "zoom-out",
                "Zoom out",
                "minus KP_Subtract Ctrl+minus",
                lambda w: w.space.canvas.zoom(-1),
            ),
            Command(
                "fit", "Fit to the window", "Ctrl+0 Home Ctrl+slash", lambda w: w.space.canvas.fit()
            ),
        ],
        [
            Command(
                "grid",
                "Grid lines",
                "g Ctrl+g",
                lambda w: w.toggle_grid(),
                lambda w: w.preferences.grid,
            ),
            _overlay("unreachable", "Shade what cannot be reached", ""),
            _overlay("zones", "Shade where spawns may not stand", ""),
            _overlay("route", "Shortest route", "Ctrl+r"),
        ],
        [
            Command("sprites", "Use my sprites...", "", lambda w: w.files.choose_sprites()),
            Command(
                "built-in",
                "Use the built-in art",
                "",
                lambda w: w.files.use_sprites(None),
                possible=lambda w: bool(w.space.skin.own),
            ),
            _anytime(
                "dark", "Dark theme", "", lambda w: w.toggle_dark(), lambda w: w.preferences.dark
            ),
        ],
    ],
    "Level": [
        [
            Command("play", "Play", "F5", playing.play, needs="a map"),
            Command("play-here", "Play from here", "Shift+F5", playing.play_from_here),
            Command(
                "watch", "Watch the solution", "F6", playing.watch_solution, possible=_solvable
            ),
        ],
        [
            Command("next-problem", "Next problem", "F8", lambda w: w.space.next_problem()),
            Command("mend", "Fix this problem", "Ctrl+period", lambda w: w.space.mend_problem()),
            Command("mend-all", "Repair everything", "", lambda w: w.space.mend_all()),
        ],
        [
            Command("resize", "Resize...", "Ctrl+Shift+r", editing.resize_map, possible=_resizable),
            Command(
                "keep-options",
                "Save the options to mapkit.toml",
                "",
                lambda w: w.files.keep_options(),
            ),
        ],
    ],
    "Help": [[_anytime("shortcuts", "Keys and mouse", "F1", lambda w: w.show_shortcuts())]],
}

COMMANDS = {
    command.name: command for groups in MENUS.values() for group in groups for command in group
}
BY_KEY = {key: command for command in COMMANDS.values() for key in command.keys.split()}

TOOLBAR = (
    ("new", "open", "save"),
    ("undo", "redo"),
    *(tuple(command.name for command in group) for group in MENUS["Tools"]),
    ("zoom-out", "zoom-in", "fit"),
    ("grid", "route"),
)

GESTURES = (
    ("Pick a tile", "Right click, or its key"),
    ("Line from the last spot", "Shift+click"),
    ("Pan", "Space+drag, middle button"),
    ("Zoom at the pointer", "Ctrl+wheel"),
    ("Move the cursor", "Arrows"),
    ("Use the tool there", "Enter"),
    ("Use it on the way", "Shift+arrows"),
    ("Move the selection", "Ctrl+arrows"),
    ("Cancel, or deselect", "Esc"),
)

_KEY_NAMES = {"plus": "+", "minus": "-", "period": "."}


def key_label(command: Command, mac: bool) -> str:
    *modifiers, key = (command.keys.split() or [""])[0].split("+")
    shown = [*modifiers, _KEY_NAMES.get(key, key[:1].upper() + key[1:])]
    return "+".join(shown).replace("Ctrl", "Command" if mac else "Ctrl")
