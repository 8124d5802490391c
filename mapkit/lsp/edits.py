"""The smallest edits that turn a buffer into another text."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from lsprotocol import types

from mapkit.core.text import Position, Text
from mapkit.lsp.buffer import Buffer

_MAX_MATCHED_LINES = 300
"""Matching lines takes up to cubic time, so a longer stretch is replaced by one edit."""

Hunk = tuple[int, int, int, int]
"""The start and stop of some old lines, and of the new lines that replace them."""


def edits_to(buffer: Buffer, data: bytes) -> list[types.TextEdit]:
    """The edits leave the BOM, the line ends and the last newline alone: editors drop such."""
    typed = buffer.typed
    if typed.count("\r") != typed.count("\r\n"):  # editors disagree on whether a CR ends a line
        return []
    old, new = buffer.string.removesuffix("\n").split("\n"), Text.decode(data).lines
    newline = "\r\n" if "\r\n" in typed else "\n"
    edits = []
    for hunk in _hunks(old, new):
        start, end, text = _narrowed(old, new, hunk)
        edits.append(types.TextEdit(buffer.range(start, end), text.replace("\n", newline)))
    return edits


def _hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    if len(old) == len(new):
        yield from ((n, n + 1, n, n + 1) for n in range(len(old)) if old[n] != new[n])
        return
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(before), len(after)) > _MAX_MATCHED_LINES:
        yield head, head + len(before), head, head + len(after)
        return
    for kind, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind != "equal":
            yield head + a, head + b, head + c, head + d


def _narrowed(old: Sequence[str], new: Sequence[str], hunk: Hunk) -> tuple[Position, Position, str]:
    """The start and end of the characters that differ in a hunk, and their replacement."""
    first, stop, new_first, new_stop = hunk
    before, after = (
        "".join(f"{line}\n" for line in lines)
        for lines in (old[first:stop], new[new_first:new_stop])
    )
    origin = (first + 1, 1)
    if stop == len(old) and not (before and after):  # the last line takes the newline before it
        origin = (first, len(old[first - 1]) + 1)
        before, after = f"\n{before}"[:-1], f"\n{after}"[:-1]
    tail = _common_length(before[::-1], after[::-1])
    before, after = before[: len(before) - tail], after[: len(after) - tail]
    head = _common_length(before, after)
    return _after(origin, before[:head]), _after(origin, before), after[head:]


def _common_length(first: Sequence[str], second: Sequence[str]) -> int:
    differences = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def _after(start: Position, text: str) -> Position:
    """The position just after a text that begins at `start`."""
    line, column = start
    if "\n" in text:
        return line + text.count("\n"), len(text) - text.rindex("\n")
    return line, column + len(text)
