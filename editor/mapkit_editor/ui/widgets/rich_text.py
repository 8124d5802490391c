"""A read-only text widget with headings and colours."""

import tkinter as tk
from tkinter import ttk

from mapkit_editor.ui.theme import Theme


class RichText(tk.Text):
    """The tags of `add`: heading, muted, fine, fixed, link, error, warning and good."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        c, px = theme.colours, theme.px
        super().__init__(parent, width=1, height=1, wrap="word", font=theme.body, cursor="arrow")
        self.configure(borderwidth=0, highlightthickness=0, padx=px(12), takefocus=False)
        self.configure(background=c.panel, foreground=c.text, state="disabled")
        self.configure(selectbackground=c.chosen, selectforeground=c.text)
        self._bar = ttk.Scrollbar(parent, command=self.yview)
        self.configure(yscrollcommand=self._scrolled)
        for tag, colour in (
            ("heading", c.text),
            ("error", c.error),
            ("warning", c.warning),
            ("good", c.good),
        ):
            self.tag_configure(tag, foreground=colour, font=theme.bold, spacing1=px(12))
        self.tag_configure("muted", foreground=c.muted)
        self.tag_configure("fine", foreground=c.muted, font=theme.fine)
        self.tag_configure("link", foreground=c.accent)
        self.tag_configure("fixed", font=theme.fixed)

    def clear(self) -> None:
        self.configure(state="normal")
        self.delete("1.0", "end")
        self.configure(state="disabled")

    def add(self, text: str, *tags: str) -> None:
        self.configure(state="normal")
        self.insert("end", text, tags)
        self.configure(state="disabled")

    def _scrolled(self, first: float, last: float) -> None:
        """Show or hide the scrollbar. It overlaps the margin, so the text never re-wraps."""
        self._bar.set(first, last)
        if float(last) - float(first) < 1:
            self._bar.place(in_=self, relx=1, relheight=1, anchor="ne", bordermode="outside")
        else:
            self._bar.place_forget()
