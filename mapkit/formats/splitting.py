"""Split a typed row into words, one for each cell, and change some without moving the rest."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal

BLANKS = " \t"

Span = tuple[int, int]
"""The index of a text's first character, and the index after its last."""
Alignment = Literal["left", "right"] | None
"""The side on which the words of a column line up, if they are padded to do so."""
Changes = Sequence[str | None]
"""The new word for each cell of a row, or None for a cell that stays as it was typed."""

_SAMPLED_ROWS = 200


class Splitter(ABC):
    """One way to spell a row of cells."""

    gap = ""
    """What stands between the cells of a new row."""

    @abstractmethod
    def spans(self, typed: str) -> list[Span]:
        """Where each cell of the row stands."""

    def words(self, typed: str) -> list[str]:
        return [typed[start:stop] for start, stop in self.spans(typed)]

    def word_for(self, symbol: str) -> str:
        """The word that a cell gives when it holds this tile."""
        return symbol

    def joined(self, words: Iterable[str]) -> str:
        return self.gap.join(words)

    def respelled(self, typed: str, changes: Changes, alignment: Alignment = None) -> str:
        return respelled(typed, self.spans(typed), changes, alignment, self.gap)


@dataclass(frozen=True)
class Separated(Splitter):
    """Cells between separators. A space stands for any run of white space."""

    gap: str = ","
    has_empty_cells: bool = False
    """Whether an empty word is a tile. If not, separators at the end of a row are passed over."""

    def spans(self, typed: str) -> list[Span]:
        if self.gap == " ":
            return [word.span() for word in re.finditer(r"\S+", typed)]
        spans, start = [], 0
        for field, word in zip(typed.split(self.gap), self.words(typed), strict=False):
            at = start + field.find(word, 1 if _is_quoted(field.strip(BLANKS)) else 0)
            spans.append((at, at + len(word)) if word or '"' in field else (at, at + len(field)))
            start += len(field) + 1
        return spans

    def words(self, typed: str) -> list[str]:
        if self.gap == " ":
            return typed.split()
        words = typed.split(self.gap)
        if any(char in typed for char in ' \t"' if char != self.gap):
            words = [word.strip(BLANKS) for word in words]
            words = [word[1:-1] if _is_quoted(word) else word for word in words]
        while words and not words[-1] and not self.has_empty_cells:
            words.pop()
        return words

    def word_for(self, symbol: str) -> str:
        return symbol.strip(BLANKS)


def _is_quoted(word: str) -> bool:
    """Whether the word is in quotes, as a spreadsheet may save it."""
    return len(word) > 1 and word[0] == word[-1] == '"'


@dataclass(frozen=True)
class FixedWidth(Splitter):
    """Cells of a fixed number of characters. A shorter word is filled out with spaces."""

    width: int = 1
    has_blank_cells: bool = True
    """Whether spaces are a tile. If not, those at the end of a row are passed over."""

    def spans(self, typed: str) -> list[Span]:
        end = len(typed if self.has_blank_cells else typed.rstrip(BLANKS))
        return [(at, min(at + self.width, len(typed))) for at in range(0, end, self.width)]

    def words(self, typed: str) -> list[str]:
        if self.width == 1:
            return list(typed if self.has_blank_cells else typed.rstrip(BLANKS))
        return list(map(self.word_for, super().words(typed)))

    def word_for(self, symbol: str) -> str:
        return symbol.rstrip(" ") or " "

    def joined(self, words: Iterable[str]) -> str:
        return "".join([word.ljust(self.width) for word in words])

    def respelled(self, typed: str, changes: Changes, alignment: Alignment = None) -> str:
        spans = self.spans(typed)
        words = (typed[slice(*spans[n])] if new is None else new for n, new in enumerate(changes))
        row, end = self.joined(words), spans[-1][1] if spans else 0
        if lacking := -end % self.width:  # the last cell was typed without its padding
            return row[:-lacking] + row[-lacking:].rstrip(" ")
        return row + typed[end:]


def respelled(
    typed: str, spans: Sequence[Span], changes: Changes, alignment: Alignment, gap: str
) -> str:
    """The text with new words at its spans. Further cells copy the last gap, or else take `gap`."""
    if not spans:
        return gap.join(word or "" for word in changes)
    count, words = len(changes), [typed[start:stop] for start, stop in spans]
    gaps = [typed[: spans[0][0]], *(typed[left[1] : right[0]] for left, right in pairwise(spans))]
    added = count - len(spans)
    gaps = [*gaps, *[gaps[-1] if len(spans) > 1 else gap] * added][:count]
    gaps.append(typed[spans[-1][1] :])
    words = [*words, *[words[-1]] * added][:count]
    if alignment == "left" and added > 0 and len(spans) > 1:  # the copied gap padded another word
        shrunk = len(words[len(spans) - 2]) - len(words[-1])
        gaps[len(spans) : count] = [_widened(gaps[len(spans)], shrunk)] * added
    for index, new in enumerate(changes):
        if new is None:
            continue
        shrunk, words[index] = len(words[index]) - len(new), new
        if alignment == "right":
            gaps[index] = _widened(gaps[index], shrunk, may_vanish=index == 0)
        elif alignment == "left" and (index + 1 < count or gaps[-1].startswith(" ")):
            gaps[index + 1] = _widened(gaps[index + 1], shrunk)
    return "".join(map(str.__add__, gaps, [*words, ""]))


def _widened(gap: str, spaces: int, may_vanish: bool = False) -> str:
    """The gap with more spaces, or with fewer as far as it has them."""
    if gap.startswith(" ") and not gap.endswith(" "):
        return _widened(gap[::-1], spaces)[::-1]
    ink = gap.rstrip(" ")
    return ink.ljust(max(len(gap) + spaces, 0 if may_vanish else 1))


def alignment_of(rows: Iterable[Sequence[Span]]) -> Alignment:
    """The side on which the words line up, given the spans of each row within its line."""
    sample = list(islice(rows, _SAMPLED_ROWS))
    gaps = {right[0] - left[1] for row in sample for left, right in pairwise(row)}
    if len(gaps) < 2 and max(gaps, default=0) < 3:  # no word is padded
        return None
    columns = list(zip(*sample, strict=False))
    if all(len({stop for _, stop in column}) == 1 for column in columns):
        return "right"
    return "left" if all(len({start for start, _ in column}) == 1 for column in columns) else None
