"""A dialog with a preview, whose slow work runs on a thread so that Cancel always answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from tkinter import ttk
from typing import Generic, TypeVar

from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.words import sentence
from mapkit_editor.model.background import in_background
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.picture_box import PictureBox

T = TypeVar("T")

_PREVIEW = (380, 270)
_PAUSE_MS = 200
_POLL_MS = 20


class DraftingDialog(Dialog, ABC, Generic[T]):
    """The form goes into `left`, and whatever belongs under the preview into `right`."""

    def __init__(self, theme: Theme, title: str, buttons: Sequence[str]) -> None:
        super().__init__(theme, title, buttons)
        self.left, self.right = ttk.Frame(self.body), ttk.Frame(self.body)
        self.left.pack(side="left", fill="y", padx=(0, theme.px(20)))
        self.right.pack(side="left", anchor="n")
        self.preview = PictureBox(self.right, theme, (theme.px(_PREVIEW[0]), theme.px(_PREVIEW[1])))
        self.preview.pack()
        self._draft: Future[tuple[T, Image.Image | None]] | None = None
        self._job: str | None = None
        self._accept_when_drafted = False

    @abstractmethod
    def drafting(self) -> Callable[[], tuple[T, Image.Image | None]]:
        """Reads the form, and gives the work that makes the result and its picture."""

    def drafted(self, result: T) -> None:
        """Hears of each new draft."""

    def destroy(self) -> None:
        self._schedule(None)
        super().destroy()

    def changed(self, delay: int = _PAUSE_MS) -> None:
        self._draft, self._accept_when_drafted = None, False
        self._schedule(delay)

    def is_drafted(self) -> bool:
        """For `run`. If not, the default button is pressed again once it is."""
        if not (draft := self._drafted()).done():
            self._accept_when_drafted = True
            self._schedule(0)
            return False
        draft.result()
        return True

    def result(self) -> T:
        return self._drafted().result()[0]

    def _drafted(self) -> Future[tuple[T, Image.Image | None]]:
        self._draft = self._draft or in_background(self.drafting())
        return self._draft

    def _schedule(self, delay: int | None) -> None:
        if self._job:
            self.after_cancel(self._job)
        self._job = None if delay is None else self.after(delay, self._show_draft)

    def _show_draft(self) -> None:
        try:
            if not (draft := self._drafted()).done():
                self.preview.configure(text="" if self.preview.picture else "Working...")
                self._schedule(_POLL_MS)
                return
            self.preview.show(draft.result()[1])
            self.drafted(draft.result()[0])
            self.error.configure(text="")
        except MapkitError as error:
            self.preview.show(None)
            self.error.configure(text=sentence(error))
            self._accept_when_drafted = False
        if self._accept_when_drafted:
            self._accept_when_drafted = False
            next(iter(self.buttons.values())).invoke()
