"""Colour for reports. Plain escape codes, since importing Rich would slow every run."""

import os
from typing import TextIO

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "1;33", "cyan": "36"}


class Style:
    def __init__(self, coloured: bool = False) -> None:
        self._coloured = coloured

    @classmethod
    def of(cls, stream: TextIO) -> "Style":
        refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        return cls(not refused and stream.isatty())

    def __call__(self, colour: str, text: str) -> str:
        return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if self._coloured and text else text
