"""The list of what is wrong with the map."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from mapkit.check.verdict import finding_of
from mapkit.core.words import sentence
from mapkit_editor.model import edits, fixing
from mapkit_editor.model.inspection import Inspection
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import Event
from mapkit_editor.ui.dialogs.help import show_rules
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.perform import Perform
from mapkit_editor.ui.widgets.prose import Prose

_MOST_LISTED = 100


class ProblemList(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, perform: Perform) -> None:
        super().__init__(parent)
        self.buttons: dict[int, ttk.Button] = {}
        self.option_buttons: dict[int, ttk.Button] = {}
        self._theme, self._space, self._perform = theme, space, perform
        self._shown: object = None
        self._offers_fix_all = False
        heading = ttk.Label(self, text="PROBLEMS", style="Heading.TLabel")
        heading.pack(anchor="w", padx=theme.px(12), pady=(theme.px(10), theme.px(2)))
        self.text = Prose(self, theme)
        self.text.pack(fill="both", expand=True)
        self.fix_all = self._button(self, "Fix all", partial(fixing.fix_all, space))
        self.text.bind("<Button-1>", self._clicked)
        for sequence in ("<B1-Motion>", "<Double-1>", "<Triple-1>"):
            self.text.bind(sequence, lambda event: "break")

    def refresh(self) -> None:
        if self._offers_fix_all != bool(self._space.inspector.can_fix_all):
            self._offers_fix_all = not self._offers_fix_all
            self.fix_all.place(relx=1, x=-self._theme.px(12), y=self._theme.px(4), anchor="ne")
            if not self._offers_fix_all:
                self.fix_all.place_forget()

    def show(self, result: Inspection) -> None:
        space, text, faults = self._space, self.text, result.faults[:_MOST_LISTED]
        findings = [finding_of(fault, result.level) for fault in faults]
        summary = [(f.rule, f.message, f.hint, f.cells[:1], f.fix) for f in findings]
        if summary == self._shown:
            return
        self._shown = summary
        for buttons in (self.buttons, self.option_buttons):
            while buttons:
                buttons.popitem()[1].destroy()
        text.clear()
        if not findings:
            text.add("No problems\n", "good")
            text.add("Press F5 to play the level." * bool(space.document.game.engine), "muted")
        for index, (fault, finding) in enumerate(zip(faults, findings, strict=True)):
            tag = f"fault-{index}"
            text.add(finding.rule, finding.severity, tag)
            text.add(f"  {finding.line}:{finding.column}  " if finding.line else "  ", "muted", tag)
            if finding.fix:
                self.buttons[index] = self._inline("Fix", partial(fixing.fix_one, space, index))
            text.add(f"\n{sentence(finding.message)}\n", tag)
            text.add(f"{sentence(finding.hint)} " * bool(finding.hint), "muted", tag)
            text.add("Why?", "link", tag)
            text.add("\n")
            if fault.setting:
                label, action = "Set {} to {}", partial(edits.set_option, space, *fault.setting)
                self.option_buttons[index] = self._inline(label.format(*fault.setting), action)
                text.add("\n")
        if more := len(result.faults) - len(faults):
            text.add(f"And {more:,} more.", "muted")

    def _button(self, parent: tk.Misc, label: str, action: Callable[[], object]) -> ttk.Button:
        button = ttk.Button(parent, text=label, style="Small.TButton", takefocus=False)
        button.configure(command=partial(self._perform, action))
        return button

    def _inline(self, label: str, action: Callable[[], object]) -> ttk.Button:
        button = self._button(self.text, label, action)
        self.text.window_create("end", window=button)
        return button

    def _clicked(self, event: Event) -> str:
        tags = self.text.tag_names(f"@{event.x},{event.y}")
        for tag in (tag for tag in tags if tag.startswith("fault-")):
            self._perform(partial(fixing.go_to, self._space, int(tag.removeprefix("fault-"))))
        if "link" in tags:
            self._perform(partial(show_rules, self._theme, self._space))
        return "break"
