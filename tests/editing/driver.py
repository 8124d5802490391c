"""A user of the editor's real window."""

from mapkit.core.grid import Rect
from mapkit.files.writer import level_rows
from mapkit.render.painter import Painter
from mapkit.tasks.load import Loader
from mapkit_editor.model import storage
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.window import EditorWindow
from tests.support import press, wait_until

ROOM = "1111111/1P0C001/10110E1/1111111/"


class Driver:
    """Does what a user would, by events."""

    def __init__(self, root, path):
        self.root, self.errors, self.asked = root, [], []
        self.window = EditorWindow(
            root, Loader(), path and storage.open_or_create(Loader(), str(path))
        )
        self.report_bug = root.report_callback_exception
        root.report_callback_exception = lambda kind, error, trace: self.errors.append(error)
        wait_until(root.focus_get, root.update)
        root.update()

    @property
    def space(self):
        return self.window.workspace

    @property
    def rows(self):
        return "/".join(level_rows(self.space.document.level()))

    def press(self, *keys):
        press(self.root, *keys)

    def at(self, row, column):
        left, top, right, bottom = self.space.canvas.viewport.box(Rect(row, column, 1, 1))
        return {"x": (left + right) // 2, "y": (top + bottom) // 2}

    def drag(self, *points, button=1, state=0):
        self.root.update()
        surface, places = self.space.canvas.surface, [self.at(*point) for point in points]
        surface.event_generate(f"<ButtonPress-{button}>", state=state, **places[0])
        for place in places[1:]:
            surface.event_generate("<Motion>", **place)
        surface.event_generate(f"<ButtonRelease-{button}>", **places[-1])

    def problems(self):
        wait_until(lambda: self.space.inspector.up_to_date, self.root.update)
        return self.space.problems.text.get("1.0", "end")

    def answer(self, *labels, first=lambda dialog: None):
        """Press these buttons in the next dialogs, as they appear."""
        dialog = next((w for w in self.root.winfo_children() if isinstance(w, Dialog)), None)
        if dialog and dialog.winfo_viewable():
            self.asked.append(dialog.title())
            try:
                first(dialog)
                dialog.buttons[labels[0]].invoke()
            except Exception:
                dialog.destroy()
                raise
            labels = labels[1:]
        if labels:
            self.root.after(10, lambda: self.answer(*labels, first=first))

    def screen_is_current(self):
        self.problems()
        self.root.update()
        canvas, document = self.space.canvas, self.space.document
        view = canvas.viewport
        painter = Painter(self.space.skin, view.tile_size)
        slots = painter.slots(
            document.codes, view.visible(), self.space.inspector.result.marks, view.stride
        )
        shown = self.root.tk.call(canvas.image, "data", "-format", "ppm")
        return shown.endswith(painter.pixels(slots).tobytes())
