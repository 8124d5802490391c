"""The help dialogs: the shortcuts, and the rules of the current game."""

from collections.abc import Mapping, Sequence
from functools import partial
from tkinter import ttk

from mapkit.core.parts import rules_of, samples_of
from mapkit.core.words import sentence, visible
from mapkit_editor.model import fixing
from mapkit_editor.model.problems import with_lines_labelled
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.rich_text import RichText

_WIDTH, _TALLEST, _FRAME_HEIGHT = 560, 560, 170


class HelpDialog(Dialog):
    def __init__(self, theme: Theme, title: str) -> None:
        super().__init__(theme, title, ("Close",))
        height = min(theme.px(_TALLEST), theme.root.winfo_height() - theme.px(_FRAME_HEIGHT))
        box = ttk.Frame(self.body, width=theme.px(_WIDTH), height=max(theme.px(200), height))
        box.pack_propagate(False)
        box.pack()
        self.text = RichText(box, theme)
        self.text.pack(fill="both", expand=True)
        for key, amount in (("Up", -2), ("Down", 2), ("Prior", -12), ("Next", 12)):
            self.bind(f"<{key}>", partial(self._scroll, amount))

    def _scroll(self, lines: int, event: object) -> None:
        self.text.yview_scroll(lines, "units")


def show_keys(theme: Theme, sections: Mapping[str, Sequence[tuple[str, str]]]) -> None:
    dialog = HelpDialog(theme, "Keys and mouse")
    dialog.text.configure(tabs=(theme.px(300),), spacing3=theme.px(2))
    for title, entries in sections.items():
        dialog.text.add(f"{title}\n", "heading")
        for label, keys in entries:
            dialog.text.add(f"{label}\t")
            dialog.text.add(f"{keys}\n", "muted")
    dialog.run()


def show_rules(theme: Theme, space: Workspace) -> None:
    """Show the game's rules, headed by an explanation of the chosen problem."""
    game, ignore = space.document.game, space.document.settings.ignore
    dialog = HelpDialog(theme, f"The rules of {game.title}")
    text = dialog.text
    if fault := fixing.chosen_fault(space):
        text.add(fault.rule.heading, fault.rule.severity)
        text.add(f"  {fault.rule.name}\n", "fine")
        text.add(
            with_lines_labelled(f"{sentence(fault.message)} {sentence(fault.hint_with_option)}\n\n")
        )
        text.add(f"{_plain(fault.rule.explanation)}\n")
        if sample := game.samples and samples_of(game).bad.get(fault.rule.name):
            text.add("\nA map that breaks this rule:\n", "muted")
            text.add("".join(f"  {visible(line)}\n" for line in sample.text.splitlines()), "fixed")
    text.add(f"{game.title}\n", "heading")
    text.add(f"{sentence(_plain(game.summary))}\n")
    for rule in rules_of(game).rules:
        text.add(rule.heading, rule.severity)
        ignored = ", ignored here" if rule.name in ignore else ""
        text.add(f"  {rule.name}, {rule.severity}{ignored}\n", "fine")
        text.add(f"{_plain(rule.explanation)}\n")
    dialog.run()


def _plain(text: str) -> str:
    return text.replace("`", "")
