"""A dialog with a preview, whose slow work runs on a worker so that it stays responsive."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from tkinter import ttk
from typing import Any, Generic, TypeVar

from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.words import sentence
from mapkit_editor.model.background import in_background
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import PictureBox, Timer

T = TypeVar("T")

_PREVIEW = (380, 270)
_PAUSE_MS = 200
_POLL_MS = 20


class PreviewDialog(Dialog, ABC, Generic[T]):
    """The form goes into `left`, and whatever belongs under the preview into `right`."""

    def __init__(self, theme: Theme, title: str, buttons: Sequence[str]) -> None:
        super().__init__(theme, title, buttons)
        self.left, self.right = ttk.Frame(self.body), ttk.Frame(self.body)
        self.left.pack(side="left", fill="y", padx=(0, theme.px(20)))
        self.right.pack(side="left", anchor="n")
        self.preview = PictureBox(self.right, theme, (theme.px(_PREVIEW[0]), theme.px(_PREVIEW[1])))
        self.preview.pack()
        self._job: Future[tuple[T, Image.Image]] | None = None
        self._awaited: Future[Any] | None = None
        self._preview_timer = Timer(self, self._show_preview)
        self._accept_timer = Timer(self, self._accept_if_done)

    @abstractmethod
    def preview_job(self) -> Callable[[], tuple[T, Image.Image]]:
        """Read the form, and return the job that makes the result and its picture on a worker."""

    def on_preview(self, result: T) -> None:
        """Called with each new result, after its picture is shown."""

    def changed(self, delay: int = _PAUSE_MS) -> None:
        """Drop the result, and make a new one once the form has been still for `delay` ms."""
        if self._awaited is self._job:
            self._accept_timer.cancel()
        self._job = None
        self._preview_timer.start(delay)

    def wait_for(self, job: Future[Any]) -> bool:
        """Return True if the job is done. If not, the default button is pressed when it is."""
        if job.done():
            self._accept_timer.cancel()
            return True
        self._awaited = job
        self._accept_timer.start(_POLL_MS)
        return False

    def is_ready(self) -> bool:
        """A check for `run`: waits for the result, and raises the error of a job that failed."""
        if not self.wait_for(job := self._current_job()):
            return False
        self._show_preview()
        job.result()
        return True

    def result(self) -> T:
        return self._current_job().result()[0]

    def _current_job(self) -> Future[tuple[T, Image.Image]]:
        self._job = self._job or in_background(self.preview_job())
        return self._job

    def _accept_if_done(self) -> None:
        if self._awaited and self.wait_for(self._awaited):
            self.default_button.state(["!disabled"])
            self.default_button.invoke()

    def _show_preview(self) -> None:
        self._preview_timer.cancel()
        try:
            if not (job := self._current_job()).done():
                self.preview.configure(text="" if self.preview.picture else "Working...")
                self._preview_timer.start(_POLL_MS)
                return
            result, picture = job.result()
            self.preview.show(picture)
            self.on_preview(result)
            self.error.configure(text="")
        except MapkitError as error:
            self.preview.show(None)
            self.error.configure(text=sentence(error))
