"""The work of the Edit and Level menus that needs more than a line."""

from typing import TYPE_CHECKING

from mapkit.core.words import counted
from mapkit_editor.model.resize import count_pieces, resize
from mapkit_editor.ui.dialogs.resize import ResizeDialog

if TYPE_CHECKING:
    from mapkit_editor.ui.window import EditorWindow


def undo(window: "EditorWindow") -> None:
    # The selection framed cells that are about to move.
    window.space.paint_state.selection.select(None)
    window.space.document.undo()


def redo(window: "EditorWindow") -> None:
    window.space.paint_state.selection.select(None)
    window.space.document.redo()


def copy(window: "EditorWindow") -> None:
    selection = window.space.paint_state.selection
    window.root.clipboard_clear()
    window.root.clipboard_append(selection.text())
    window.space.status.flash(f"Copied the {'selection' if selection.rect else 'map'} as text")


def cut(window: "EditorWindow") -> None:
    copy(window)
    window.space.paint_state.selection.delete()


def paste(window: "EditorWindow") -> None:
    space = window.space
    space.paint_state.selection.paste(window.clipboard(), *(space.gestures.cursor or (0, 0)))
    space.gestures.use("select")
    space.status.flash("Pasted. Drag it into place, or undo.")


def select_all(window: "EditorWindow") -> None:
    window.space.gestures.use("select")
    window.space.paint_state.selection.select(window.space.document.bounds)


def resize_map(window: "EditorWindow") -> None:
    document = window.space.document
    if answer := ResizeDialog(window.theme, document).choose():
        codes, corner = resize(document.codes, document.tiles, *answer)
        lost = count_pieces(document.codes, document.tiles) - count_pieces(codes, document.tiles)
        document.replace(codes, corner=corner)
        if lost:
            window.space.banner.show(
                f"That cut off {counted(lost, 'piece')}.",
                {"Undo": document.undo, "OK": lambda: None},
                document.revision,
            )


def toggle_crlf(window: "EditorWindow") -> None:
    layout = window.space.document.form.layout
    newline = "\n" if layout.newline == "\r\n" else "\r\n"
    window.space.document.set_layout(layout._replace(newline=newline))


def toggle_final_newline(window: "EditorWindow") -> None:
    layout = window.space.document.form.layout
    window.space.document.set_layout(layout._replace(final_newline=not layout.final_newline))
