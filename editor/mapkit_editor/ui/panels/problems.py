"""The list of the problems of all levels of a file."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from itertools import islice
from tkinter import ttk

from mapkit.check.findings import Finding
from mapkit.core.words import sentence
from mapkit_editor.model import edits, fixing
from mapkit_editor.model.problems import FileVerdict, Problem, with_lines_labelled
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import Event
from mapkit_editor.ui.dialogs.help import show_rules
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Dispatch, small_button
from mapkit_editor.ui.widgets.rich_text import RichText

_MOST_LISTED = 100


class ProblemList(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        super().__init__(parent)
        self.buttons: dict[int, ttk.Button] = {}
        self.option_buttons: dict[int, ttk.Button] = {}
        self._theme, self._space, self._dispatch = theme, space, dispatch
        self._shown: object = None
        self._places: list[fixing.Place] = []
        self._offers_fix_all = False
        heading = ttk.Label(self, text="Problems", style="Heading.TLabel")
        heading.pack(anchor="w", padx=theme.px(12), pady=(theme.px(6), 0))
        self.text = RichText(self, theme)
        self.text.tag_configure("elsewhere", foreground=theme.colours.accent)
        self.text.tag_configure("pending", foreground=theme.colours.muted, spacing1=theme.px(12))
        self.text.pack(fill="both", expand=True)
        self.fix_all = small_button(
            self, "Fix all", lambda: dispatch(partial(fixing.fix_all, space))
        )
        self.text.bind("<Button-1>", self._clicked)
        for sequence in ("<B1-Motion>", "<Double-1>", "<Triple-1>"):
            self.text.bind(sequence, lambda event: "break")

    def refresh(self) -> None:
        if self._offers_fix_all != bool(self._space.checks.can_fix_all):
            self._offers_fix_all = not self._offers_fix_all
            self.fix_all.place(relx=1, x=-self._theme.px(12), y=self._theme.px(4), anchor="ne")
            if not self._offers_fix_all:
                self.fix_all.place_forget()

    def show(self, verdict: FileVerdict) -> None:
        document, text = self._space.document, self.text
        listed = list(islice(fixing.problems_by_place(self._space).items(), _MOST_LISTED))
        is_checking = not (listed or verdict.complete)
        if is_checking and document.level_count == 1 and not self._places:
            return  # the check of a single level ends in a moment, and the text should not flicker
        summary = [(place, p.finding.rule, _wording(p.finding)) for place, p in listed]
        more = len(verdict.problems) - len(listed)
        if (state := (summary, more, document.index, is_checking)) == self._shown:
            return
        self._shown, self._places = state, [place for place, _ in listed]
        for buttons in (self.buttons, self.option_buttons):
            while buttons:
                buttons.popitem()[1].destroy()
        text.clear()
        for row, (place, problem) in enumerate(listed):
            self._add(row, place, problem)
        if more:
            text.add(f"And {more:,} more.\n", "muted")
        if is_checking:
            text.add("Checking...", "pending")
        elif not listed:
            text.add("No problems\n", "good")
            if document.game.engine:
                text.add("Press F5 to play the level.", "muted")

    def _add(self, row: int, place: fixing.Place, problem: Problem) -> None:
        space, text, finding, tag = self._space, self.text, problem.finding, f"fault-{row}"
        is_here = place[0] == space.document.index
        text.add(problem.fault.rule.heading, finding.severity, tag)
        text.add(f"  {finding.rule}\n", "fine", tag)
        if not is_here:
            text.add(f"In level {place[0] + 1}\n", "elsewhere", tag)
        elif problem.place:
            text.add(f"{problem.place}\n", "muted", tag)
        text.add(f"{sentence(with_lines_labelled(finding.message))}\n", tag)
        if finding.hint:
            text.add(
                f"{sentence(with_lines_labelled(problem.fault.hint_with_option))} ", "muted", tag
            )
        text.add("Why?", "link", tag)
        if finding.fix and is_here and not space.document.shows_placeholder:
            text.add("  ")
            self.buttons[row] = self._inline("Fix", partial(fixing.fix_one, space, place[1]))
        text.add("\n")
        if setting := problem.fault.setting:
            action = partial(edits.set_option, space, *setting)
            self.option_buttons[row] = self._inline("Set {} to {}".format(*setting), action)
            text.add("\n")

    def _inline(self, label: str, action: Callable[[], object]) -> ttk.Button:
        button = small_button(self.text, label, partial(self._dispatch, action))
        self.text.window_create("end", window=button)
        return button

    def _clicked(self, event: Event) -> str:
        tags = self.text.tag_names(f"@{event.x},{event.y}")
        for tag in (tag for tag in tags if tag.startswith("fault-")):
            place = self._places[int(tag.removeprefix("fault-"))]
            self._dispatch(partial(fixing.go_to, self._space, place))
        if "link" in tags:
            self._dispatch(partial(show_rules, self._theme, self._space))
        return "break"


def _wording(finding: Finding) -> object:
    """The parts of a finding that the list shows."""
    return finding.message, finding.hint, finding.cells[:1], finding.fix
