"""The list of what is wrong with the map."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from mapkit.core.level import Level
from mapkit.core.rule import Fault
from mapkit.core.words import sentence
from mapkit.lint.verdict import finding_of
from mapkit_editor.ui.compat import Event
from mapkit_editor.ui.theme import Theme


class ProblemList(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        jump: Callable[[int], None],
        mend: Callable[[int], None],
        set_option: Callable[[str, str], None],
    ) -> None:
        """`jump` and `mend` get a problem's place in the list."""
        super().__init__(parent)
        self.buttons: dict[int, ttk.Button] = {}
        self._theme, self._jump, self._mend = theme, jump, mend
        self.option_buttons: dict[int, ttk.Button] = {}
        self._set_option = set_option
        self._shown: object = None
        heading = ttk.Label(self, text="PROBLEMS", style="Heading.TLabel")
        heading.pack(anchor="w", padx=theme.px(12), pady=(theme.px(10), 0))
        self.text = tk.Text(self, width=1, height=1, wrap="word", font=theme.body, cursor="arrow")
        self.text.configure(borderwidth=0, highlightthickness=0, padx=theme.px(12), takefocus=False)
        self._bar = ttk.Scrollbar(self, command=self.text.yview)
        self.text.configure(yscrollcommand=self._scrolled)
        self.text.pack(fill="both", expand=True)
        self.text.bind("<Button-1>", self._clicked)
        for sequence in ("<B1-Motion>", "<Double-1>", "<Triple-1>"):
            self.text.bind(sequence, lambda event: "break")

    def restyle(self) -> None:
        theme, c = self._theme, self._theme.colours
        self.text.configure(background=c.panel, foreground=c.text)
        for tag, colour in (("error", c.error), ("warning", c.warning), ("good", c.good)):
            self.text.tag_configure(tag, foreground=colour, font=theme.bold, spacing1=theme.px(12))
        self.text.tag_configure("muted", foreground=c.muted)

    def show(self, level: Level, problems: list[Fault]) -> None:
        findings = [finding_of(problem, level) for problem in problems]
        summary = [(f.rule, f.message, f.hint, f.cells[:1], f.fix) for f in findings]
        if summary == self._shown:
            return
        self._shown = summary
        for buttons in (self.buttons, self.option_buttons):
            while buttons:
                buttons.popitem()[1].destroy()
        text = self.text
        text.configure(state="normal")
        text.delete("1.0", "end")
        if not findings:
            text.insert("end", "No problems\n", "good", "Press F5 to play the level.", "muted")
        for index, finding in enumerate(findings):
            tag = f"problem-{index}"
            place = f"  {finding.line}:{finding.column}" if finding.line else ""
            text.insert("end", finding.rule, (finding.severity, tag), f"{place}  ", ("muted", tag))
            if finding.fix:
                self.buttons[index] = self._button("Fix", partial(self._mend, index))
            text.insert("end", f"\n{sentence(finding.message)}\n", tag)
            text.insert("end", f"{sentence(finding.hint)}\n", ("muted", tag))
            if setting := problems[index].setting:
                label, action = "Set {} to {}".format(*setting), partial(self._set_option, *setting)
                self.option_buttons[index] = self._button(label, action)
                text.insert("end", "\n")
        text.configure(state="disabled")

    def _button(self, label: str, action: Callable[[], None]) -> ttk.Button:
        button = ttk.Button(self.text, text=label, style="Small.TButton", takefocus=False)
        button.configure(command=action)
        self.text.window_create("end", window=button)
        return button

    def _scrolled(self, first: float, last: float) -> None:
        """The bar lies over the margin, so that its coming and going re-wraps nothing."""
        self._bar.set(first, last)
        if float(last) - float(first) < 1:
            self._bar.place(in_=self.text, relx=1, relheight=1, anchor="ne", bordermode="outside")
        else:
            self._bar.place_forget()

    def _clicked(self, event: Event) -> str:
        for tag in self.text.tag_names(f"@{event.x},{event.y}"):
            if tag.startswith("problem-"):
                self._jump(int(tag.removeprefix("problem-")))
        return "break"
