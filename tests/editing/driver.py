"""A user of the editor's real window."""

from mapkit.core.grid import Rect
from mapkit.render.painter import Painter
from mapkit.tasks.load import Loader
from mapkit_editor.model.session import Session
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.window import EditorWindow
from tests.editing.support import rows_of
from tests.support import press, wait_until

_PATIENCE = 3000
"""How often to look for a dialog, before giving up."""


def typing(text, button):
    """An answer: type over the dialog's first field, then press a button."""

    def answer(dialog):
        dialog.first_focus.delete(0, "end")
        dialog.first_focus.insert(0, text)
        return button

    return answer


def filling(button, **values):
    """An answer: set fields of the dialog's form, then press a button."""

    def answer(dialog):
        for name, value in values.items():
            dialog.form.variables[name.replace("_", "-")].set(value)
        return button

    return answer


class Driver:
    """Does what a user would, by events."""

    def __init__(self, root, paths):
        self.root, self.errors, self.asked, self.texts = root, [], [], []
        self.session = Session(Loader(mixed=True))
        self.window = EditorWindow(root, self.session, self.session.start_with([*map(str, paths)]))
        self.report_bug = root.report_callback_exception
        root.report_callback_exception = lambda kind, error, trace: self.errors.append(error)
        self._answered, self._clicks = [], 0
        self._close_stuck_dialogs(set())
        wait_until(root.focus_get, root.update)
        root.update()

    @property
    def space(self):
        return self.session.current

    @property
    def view(self):
        return self.window.main_area.view

    @property
    def player(self):
        return self.window.playing.player

    @property
    def rows(self):
        return rows_of(self.space)

    def run(self, name):
        self.window.commands.run(name)

    def press(self, *keys):
        press(self.root, *keys)

    def wait(self, condition):
        return wait_until(condition, self.root.update)

    def at(self, row, column):
        """A fraction is that far into the cell; a whole number, its middle."""
        view = self.space.viewport
        left, top, _, _ = view.box(Rect(int(row), int(column), 1, 1))
        across, down = (n % 1 or 0.5 for n in (column, row))
        return {"x": int(left + across * view.zoom), "y": int(top + down * view.zoom)}

    def point_at(self, row, column):
        self.root.update()
        self.view.canvas.surface.event_generate("<Motion>", **self.at(row, column))

    def drag(self, *points, button=1, state=0):
        self.root.update()
        surface, places = self.view.canvas.surface, [self.at(*point) for point in points]
        surface.event_generate(f"<ButtonPress-{button}>", state=state, **places[0])
        for place in places[1:]:
            surface.event_generate("<Motion>", **place)
        surface.event_generate(f"<ButtonRelease-{button}>", **places[-1])

    def click_row(self, rows, index):
        self.root.update()
        self._clicks += 1  # far apart in time, so no double click
        place = {"x": 20, "y": rows.middle_of(index), "time": 1000 * self._clicks}
        rows.surface.event_generate("<Button-1>", **place)

    def problems(self):
        self.wait(lambda: self.space.checks.up_to_date and self.space.checks.verdict.complete)
        self.view.refresh()
        return self.view.side.problems.text.get("1.0", "end")

    def banner(self):
        self.wait(self.view.banner.winfo_ismapped)
        return self.view.banner

    def answer(self, *answers, tries=_PATIENCE):
        """One for each of the next dialogs: a button's label, or a function that returns one."""
        shown = (w for w in self.root.winfo_children() if isinstance(w, Dialog))
        dialog = next((w for w in shown if w.winfo_viewable() and w not in self._answered), None)
        if dialog is None:
            assert tries, "the dialog never came"
            self.root.after(10, lambda: self.answer(*answers, tries=tries - 1))
            return
        self._answered.append(dialog)
        self.asked.append(dialog.title())
        labels = (w for w in dialog.body.winfo_children() if w.winfo_class() == "TLabel")
        self.texts.append(" ".join(str(label["text"]) for label in labels))
        if answers[1:]:
            self.root.after(10, lambda: self.answer(*answers[1:]))
        try:
            dialog.buttons[answers[0](dialog) if callable(answers[0]) else answers[0]].invoke()
        except Exception:
            dialog.destroy()
            raise

    def _close_stuck_dialogs(self, open_before):
        """So that a question which nobody expected fails the test, and does not hang it."""
        dialogs = {w for w in self.root.winfo_children() if isinstance(w, Dialog)}
        self.root.after(20_000, self._close_stuck_dialogs, dialogs)
        for dialog in dialogs & open_before:
            self.errors.append(f"'{dialog.title()}' stayed open: {dialog.error['text']}")
            dialog.destroy()

    def screen_is_current(self):
        self.problems()
        self.root.update()
        space, view = self.space, self.space.viewport
        painter = Painter(space.skin, view.tile_size)
        marks = space.shading.shown.marks
        slots = painter.slots(space.document.codes, view.visible(), marks, view.stride)
        pixels, image = painter.pixels(slots), self.view.canvas.image
        height, width, _ = pixels.shape
        left, top, _, _ = view.box(view.visible())
        assert image.width() == width or left + width >= view.width, "old pixels show"
        assert image.height() == height or top + height >= view.height, "old pixels show"
        shown = self.root.tk.call(image, "data", "-format", "ppm", "-from", 0, 0, width, height)
        return shown.endswith(pixels.tobytes())
