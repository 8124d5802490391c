"""The dialog that asks for a level's title."""

from functools import partial

from mapkit_editor.model import levels
from mapkit_editor.model.document import Document
from mapkit_editor.ui.dialogs.dialog import ask_name
from mapkit_editor.ui.theme import Theme


def ask_title(theme: Theme, document: Document) -> None:
    title, heading = (
        levels.title(document.file(), document.index),
        f"Retitle level {document.index + 1}",
    )
    ask_name(theme, heading, title, "Retitle", partial(levels.retitle, document))
