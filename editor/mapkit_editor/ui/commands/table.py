"""Every command, declared once. The menus, toolbar, keys and help are made from this."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mapkit.core.parts import format_of
from mapkit_editor.model import configuring, edits, fixing, levels, resize, storage
from mapkit_editor.model.document import Document
from mapkit_editor.model.preview import has_preview
from mapkit_editor.model.selection import Transform
from mapkit_editor.model.session import Session
from mapkit_editor.model.tile_settings import has_tile_settings
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.commands import editing
from mapkit_editor.ui.commands.command import Command, MapCommand, Menus, WindowCommand, tool
from mapkit_editor.ui.commands.files import Files
from mapkit_editor.ui.commands.playing import Playing
from mapkit_editor.ui.commands.tiles import set_tile
from mapkit_editor.ui.dialogs.help import show_rules
from mapkit_editor.ui.dialogs.level_title import ask_title
from mapkit_editor.ui.theme import Theme

TOOLBAR = (
    ("new", "open", "save"),
    ("undo", "redo"),
    ("brush", "eraser", "bucket", "line", "rectangle", "filled-rectangle", "select", "stamp"),
    ("mirror-left-right", "mirror-top-bottom"),
    ("zoom-out", "zoom-in", "fit"),
    ("grid", "route"),
)

GESTURES = (
    ("Pick a tile", "Right click, or its key"),
    ("Line from the last spot", "Shift+click"),
    ("Pan", "Space+drag, middle button"),
    ("Zoom at the pointer", "Ctrl+wheel"),
    ("Resize the map", "Drag its edge or corner"),
    ("Resize, leaving the walls", "Shift+drag its edge"),
    ("Move the cursor", "Arrows"),
    ("Use the tool there", "Enter"),
    ("Use it on the way", "Shift+arrows"),
    ("Move the selection", "Ctrl+arrows"),
    ("Cancel, or deselect", "Esc"),
)

Groups = list[list[Command]]


def menus(
    session: Session,
    files: Files,
    theme: Theme,
    playing: Playing,
    show_keys: Callable[[], None],
    search: Callable[[], None],
) -> Menus:
    return {
        "File": [list(map(_using_files, group)) for group in _file_menu(session, files)],
        "Edit": _edit_menu(theme),
        "Tools": [*_tools_menu(), _tile_commands(session, theme)],
        "View": _view_menu(session, files),
        "Level": _level_menu(theme),
        "Play": _play_menu(playing),
        "Help": [
            [
                WindowCommand("search", "Search commands...", "Ctrl+Shift+p", search),
                WindowCommand("keys", "Keys and mouse", "F1", show_keys),
                MapCommand(
                    "rules",
                    "This game's rules, and this problem",
                    "Shift+F1",
                    partial(show_rules, theme),
                ),
            ]
        ],
    }


# fmt: off
def _file_menu(session: Session, files: Files) -> Groups:
    return [
        [
            WindowCommand("new", "New...", "Ctrl+n", files.new),
            WindowCommand("generate", "New, generated...", "Ctrl+Shift+n",
                          partial(files.new, True)),
            WindowCommand("new-pasted", "New from the clipboard", "Ctrl+Shift+v", files.new_pasted),
            WindowCommand("open", "Open...", "Ctrl+o", files.open),
            WindowCommand("open-folder", "Open a folder...", "Ctrl+Shift+o", files.open_folder),
        ],
        [
            MapCommand("save", "Save", "Ctrl+s", files.save),
            MapCommand("save-as", "Save as...", "Ctrl+Shift+s", files.save_as),
            WindowCommand("save-all", "Save all", "", files.save_all,
                          possible=lambda: session.unsaved),
            MapCommand("duplicate", "Duplicate...", "Ctrl+d", _on_path(files.duplicate),
                       possible=_on_disk),
            MapCommand("rename", "Rename...", "F2", _on_path(files.rename), possible=_on_disk),
            MapCommand("delete-file", "Delete the file", "", _on_path(files.delete),
                       possible=_on_disk),
            WindowCommand("undelete", "Bring back the deleted file", "", session.undelete,
                          possible=lambda: session.deleted),
            MapCommand("reload", "Reload from the disk", "", lambda s: storage.reload(s.document),
                       possible=_on_disk),
            MapCommand("export", "Export...", "Ctrl+e", files.export),
        ],
        [
            MapCommand("crlf", "Windows line ends (CRLF)", "", edits.toggle_crlf,
                       lambda s: s.document.metadata.layout.newline == "\r\n"),
            MapCommand("final-newline", "Newline after the last row", "",
                       edits.toggle_final_newline,
                       lambda s: s.document.metadata.layout.final_newline),
        ],
        [
            MapCommand("close", "Close the tab", "Ctrl+w", files.close),
            WindowCommand("close-folder", "Close the folder", "", session.close_folder,
                          possible=lambda: session.folder),
            WindowCommand("quit", "Quit", "Ctrl+q", files.quit),
        ],
    ]


def _edit_menu(theme: Theme) -> Groups:
    return [
        [
            MapCommand("undo", "Undo", "Ctrl+z", edits.undo,
                       possible=lambda s: s.document.history.done),
            MapCommand("redo", "Redo", "Ctrl+Shift+z Ctrl+y", edits.redo,
                       possible=lambda s: s.document.history.undone),
        ],
        [
            MapCommand("cut", "Cut", "Ctrl+x", partial(editing.cut, theme), possible=_selected),
            MapCommand("copy", "Copy", "Ctrl+c", partial(editing.copy, theme)),
            _on_tiles("paste", "Paste", "Ctrl+v", partial(editing.paste, theme)),
            MapCommand("delete", "Delete", "Delete BackSpace",
                       lambda s: s.paint_state.selection.delete(), possible=_selected),
        ],
        [
            _on_tiles("select-all", "Select all", "Ctrl+a", edits.select_all),
            _on_tiles("select-kind", "Select all of this kind", "Shift+r", edits.select_kind),
            _on_tiles("replace", "Replace...", "Ctrl+h", partial(editing.replace, theme)),
        ],
        [
            _transform("flip-x", "Flip left to right", "x", np.fliplr),
            _transform("flip-y", "Flip top to bottom", "y", np.flipud),
            _transform("rotate-right", "Rotate right", "z", partial(np.rot90, k=-1)),
            _transform("rotate-left", "Rotate left", "Shift+z", np.rot90),
        ],
        [
            _insert("row-above", "Insert a row above", "Ctrl+i", 0, after=False),
            _insert("row-below", "Insert a row below", "", 0, after=True),
            _insert("column-left", "Insert a column to the left", "Ctrl+Shift+i", 1, after=False),
            _insert("column-right", "Insert a column to the right", "", 1, after=True),
            MapCommand("delete-rows", "Delete the rows", "Ctrl+k",
                       partial(edits.delete_lines, axis=0), possible=_has_free_lines),
            MapCommand("delete-columns", "Delete the columns", "Ctrl+Shift+k",
                       partial(edits.delete_lines, axis=1), possible=_has_free_lines),
        ],
    ]


def _tools_menu() -> Groups:
    return [
        [
            tool("brush", "Brush", "b"),
            tool("eraser", "Eraser", "e"),
            tool("bucket", "Bucket", "f"),
            tool("line", "Line", "l"),
            tool("rectangle", "Rectangle", "p"),
            tool("filled-rectangle", "Filled rectangle", "Shift+p"),
            tool("select", "Select and move", "r"),
            tool("stamp", "Stamp with the selection", "s")._replace(action=edits.take_stamp),
        ],
        [
            _mirror("mirror-left-right", "Mirror left and right", "m"),
            _mirror("mirror-top-bottom", "Mirror top and bottom", "Shift+m"),
        ],
    ]


def _tile_commands(session: Session, theme: Theme) -> list[Command]:
    def command(name: str, label: str, symbol: Callable[[Workspace], str | None]) -> Command:
        return MapCommand(name, label, "", lambda s: set_tile(session, theme, s, symbol(s)),
                          possible=lambda s: has_tile_settings(s.document), uses_files=True)

    return [
        command("tile-settings", "Tile settings...", lambda s: s.paint_state.tile.symbol),
        command("add-tile", "Add a tile...", lambda s: None),
    ]


def _view_menu(session: Session, files: Files) -> Groups:
    def preference(name: str, label: str, keys: str) -> Command:
        toggle = partial(session.preferences.toggle, name)
        return WindowCommand(name, label, keys, toggle, lambda: getattr(session.preferences, name))

    def panel(name: str, label: str, keys: str) -> Command:
        return WindowCommand(f"{name}-panels", label, keys, partial(session.preferences.fold, name),
                             lambda: name not in session.preferences.panels.folded)

    return [
        [
            MapCommand("zoom-in", "Zoom in", "plus equal KP_Add Ctrl+plus Ctrl+equal",
                       lambda s: s.viewport.zoom_by(1)),
            MapCommand("zoom-out", "Zoom out", "minus KP_Subtract Ctrl+minus",
                       lambda s: s.viewport.zoom_by(-1)),
            MapCommand("fit", "Fit to the window", "Ctrl+0 Home Ctrl+slash",
                       lambda s: s.viewport.fit()),
        ],
        [
            MapCommand("large-preview", "Large preview", "Shift+v",
                       lambda s: s.preview.toggle_size(),
                       lambda s: s.preview.large, lambda s: has_preview(s.document.editing)),
            preference("grid", "Grid lines", "g Ctrl+g"),
            _overlay("unreachable", "Shade what cannot be reached", ""),
            _overlay("zones", "Shade where spawns may not stand", ""),
            _overlay("shadings", "The game's own shading", ""),
            _overlay("route", "Shortest route", "Ctrl+r")._replace(possible=_solvable),
        ],
        [
            MapCommand("next-tab", "Next tab", "Ctrl+Tab Ctrl+Next", lambda s: session.cycle(1)),
            MapCommand("last-tab", "Previous tab", "Ctrl+Shift+Tab Ctrl+Prior",
                       lambda s: session.cycle(-1)),
        ],
        [
            preference("folder_panel", "Folder panel", "Ctrl+b"),
            panel("left", "Left panels", "Ctrl+bracketleft"),
            panel("side", "Right panels", "Ctrl+bracketright"),
            WindowCommand("reset-layout", "Reset the layout", "", session.preferences.reset_layout),
        ],
        [
            _using_files(_on_tiles("sprites", "Sprites...", "", files.choose_sprites)),
            MapCommand("built-in", "Use the built-in art for now", "", configuring.drop_sprites,
                       possible=lambda s: s.skin.own),
            preference("dark", "Dark theme", ""),
        ],
    ]


def _level_menu(theme: Theme) -> Groups:
    return [
        [
            MapCommand("next-problem", "Next problem", "F8", fixing.go_to_next),
            MapCommand("fix", "Fix this problem", "Ctrl+period", fixing.fix_one),
            MapCommand("fix-all", "Fix all", "", fixing.fix_all),
        ],
        [
            _on_levels("next-level", "Next level", "Next", partial(levels.turn, by=1)),
            _on_levels("last-level", "Previous level", "Prior", partial(levels.turn, by=-1)),
            _on_levels("add-level", "Add a level", "", levels.add),
            _on_levels("copy-level", "Copy this level", "", partial(levels.add, copy=True)),
            _on_levels("retitle", "Retitle this level...", "Shift+F2", partial(ask_title, theme)),
            _on_levels("remove-level", "Remove this level", "", levels.remove),
            _on_levels("level-up", "Move this level up", "Shift+Prior",
                       partial(levels.move, places=-1)),
            _on_levels("level-down", "Move this level down", "Shift+Next",
                       partial(levels.move, places=1)),
        ],
        [
            MapCommand("resize", "Resize...", "Ctrl+Shift+r", partial(editing.resize, theme),
                       possible=_resizable),
            MapCommand("crop", "Crop to content", "", resize.crop,
                       possible=lambda s: not s.document.game.fixed_size),
            MapCommand("keep-options", "Save the options to mapkit.toml", "",
                       configuring.keep_options, uses_files=True),
        ],
    ]


def _play_menu(playing: Playing) -> Groups:
    return [
        [
            WindowCommand("play", "Play", "F5", playing.toggle, possible=playing.can_toggle),
            MapCommand("play-here", "Play from here", "Shift+F5", playing.play_from_here,
                       possible=lambda s: s.document.game.engine),
            MapCommand("watch", "Watch the solution", "F6", playing.watch, possible=_solvable),
            WindowCommand("campaign", "Play the campaign", "Ctrl+F5", playing.play_campaign,
                          possible=playing.has_campaign),
        ],
        [
            MapCommand("run", "Run in my program", "F7", playing.run_program, uses_files=True),
            MapCommand("choose-program", "Choose my program...", "", playing.choose_program,
                       uses_files=True),
        ],
    ]
# fmt: on


def _using_files(command: Command) -> Command:
    return command._replace(uses_files=True) if isinstance(command, MapCommand) else command


def _on_tiles(
    name: str, label: str, keys: str, action: Callable[[Workspace], object]
) -> MapCommand:
    return MapCommand(name, label, keys, action, possible=lambda s: s.document.paints_tiles)


def _on_levels(name: str, label: str, keys: str, action: Callable[[Document], object]) -> Command:
    def has_levels(space: Workspace) -> bool:
        return format_of(space.document.game).several_levels

    return MapCommand(name, label, keys, lambda space: action(space.document), None, has_levels)


def _on_path(action: Callable[[str], object]) -> Callable[[Workspace], object]:
    return lambda space: space.document.path and action(space.document.path)


def _transform(name: str, label: str, keys: str, turn: Transform) -> Command:
    return _on_tiles(name, label, keys, partial(edits.transform, turn=turn))


def _insert(name: str, label: str, keys: str, axis: int, after: bool) -> Command:
    action = partial(edits.insert_line, axis=axis, after=after)
    return MapCommand(name, label, keys, action, possible=_has_free_lines)


def _mirror(name: str, label: str, keys: str) -> Command:
    flag = name.replace("-", "_")

    def is_on(space: Workspace) -> bool:
        return bool(getattr(space.paint_state, flag))

    command = _on_tiles(name, label, keys, lambda s: setattr(s.paint_state, flag, not is_on(s)))
    return command._replace(checked=is_on)


def _overlay(name: str, label: str, keys: str) -> MapCommand:
    def is_on(space: Workspace) -> bool:
        return bool(getattr(space.checks.overlays, name))

    def toggle(space: Workspace) -> None:
        space.checks.overlays = space.checks.overlays._replace(**{name: not is_on(space)})

    return MapCommand(name, label, keys, toggle, is_on)


def _on_disk(space: Workspace) -> bool:
    return space.document.disk_stamp is not None


def _solvable(space: Workspace) -> bool:
    return space.document.game.solver is not None


def _selected(space: Workspace) -> bool:
    return space.paint_state.selection.rect is not None


def _resizable(space: Workspace) -> bool:
    game = space.document.game
    return not game.fixed_size or game.size != space.document.codes.shape[::-1]


def _has_free_lines(space: Workspace) -> bool:
    return _resizable(space) and space.document.paints_tiles
