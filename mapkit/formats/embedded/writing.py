"""Change the rows of a literal in the manner of those that it has, or write a new one."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from mapkit.formats.embedded.literals import Cell, LevelLiteral, LiteralRow
from mapkit.formats.embedded.strings import Quoting
from mapkit.formats.splitting import Alignment, Changes, Splitter, alignment_of, respelled

Splice = tuple[int, int, str]
"""The start and the stop of some text, and what replaces it."""

_COMMENT = r"[ \t]*(?://|#|--).*"
_AFTER_ROW = re.compile(rf"(?P<comma>[ \t]*,|)(?P<comment>{_COMMENT}|)")
_NUMBER = re.compile(r"-?[0-9][\w.]*")
_NAME = re.compile(r"[^\W\d][\w.:]*")
_TYPED_LANGUAGES = ("c", "cpp", "csharp", "java")


@dataclass
class LiteralWriter:
    text: str
    """The text in which the offsets of the literal count."""
    literal: LevelLiteral
    language: str
    splitter: Splitter

    def spliced(self, splices: Sequence[Splice]) -> str:
        parts, done = [], 0
        for start, stop, new in sorted(splices, key=lambda splice: splice[:2]):
            parts += [self.text[done:start], new]
            done = stop
        return "".join(parts) + self.text[done:]

    def changed(self, index: int, changes: Changes) -> Splice:
        row = self.literal.rows[index]
        return row.start, row.stop, self._respelled(row, changes)

    def inserted(self, index: int, rows: Sequence[Changes]) -> Iterator[Splice]:
        """Put new rows before the one at `index`, or after the last. Each copies its neighbour."""
        old = self.literal.rows
        neighbour, gap = old[min(index, len(old) - 1)], self._gap(index)
        new = gap.join(self._respelled(neighbour, words) for words in rows)
        after = self._after(neighbour)
        if index < len(old):
            yield neighbour.start, neighbour.start, new + gap
        elif after["comment"] and "\n" in gap:  # the comment stays with its row
            yield neighbour.stop, neighbour.stop, "" if after["comma"] else ","
            yield after.end(), after.end(), gap[1:] + new + after["comma"]
        else:
            yield neighbour.stop, neighbour.stop, gap + new

    def removed(self, first: int, stop: int) -> Iterator[Splice]:
        """Take out the rows from `first` up to `stop`, with the comments that follow them."""
        rows = self.literal.rows
        if stop < len(rows):
            yield rows[first].start, rows[stop].start, ""
            return
        kept, last = self._after(rows[first - 1]), self._after(rows[-1])
        if not kept["comment"]:
            yield kept.start(), last.start(), ""
            yield *last.span("comment"), ""
            return
        yield kept.end(), last.end(), "" if self.text.startswith("\n", last.end()) else "\n"
        if not last["comma"]:
            yield *kept.span("comma"), ""

    def _after(self, row: LiteralRow) -> re.Match[str]:
        """The comma and the comment after a row of a list."""
        end = row.stop if self.literal.form == "text" else self.literal.stop
        found = _AFTER_ROW.match(self.text, row.stop, end)
        assert found
        return found

    def _gap(self, index: int) -> str:
        """What stands between the two rows nearest to an index, without its comments."""
        rows = self.literal.rows
        if len(rows) < 2:
            return "\\n" if self.literal.form == "text" else ",\n"
        index = max(1, min(index, len(rows) - 1))
        gap = self.text[rows[index - 1].stop : rows[index].start]
        gap = re.sub(rf"(?s:/\*.*?\*/)|{_COMMENT}", "", gap)
        if self.literal.form == "text" or "\n" not in gap:
            return gap
        return ",\n" + gap.rpartition("\n")[2].replace(",", " ")

    def _respelled(self, row: LiteralRow, changes: Changes) -> str:
        if row.characters is not None:
            return self._respelled_string(row, changes)
        spans = [(cell.start - row.start, cell.stop - row.start) for cell in row.cells]
        words = [
            None if word is None else self._spelling(word, row.cells[min(index, len(spans) - 1)])
            for index, word in enumerate(changes)
        ]
        return respelled(self.text[row.start : row.stop], spans, words, self._alignment, ", ")

    def _respelled_string(self, row: LiteralRow, changes: Changes) -> str:
        """Only the characters between the first and the last that differ are typed anew."""
        assert row.quoting
        chars, old = row.characters or (), row.typed
        new = self.splitter.respelled(old, changes, self._alignment)
        head = _common_start(old, new)
        tail = _common_start(old[head:][::-1], new[head:][::-1])
        if head < len(old):
            start = chars[head].start
        elif chars:
            start = chars[-1].stop
        else:
            opening = self.text.find(row.quoting.opening, row.start, row.stop)
            start = row.start if opening < 0 else opening + len(row.quoting.opening)
        stop = chars[len(old) - tail - 1].stop if head + tail < len(old) else start
        typed = row.quoting.escaped(new[head : len(new) - tail]).translate(self._escapes)
        return self.text[row.start : start] + typed + self.text[stop : row.stop]

    @cached_property
    def _escapes(self) -> dict[int, str]:
        """How the literal types its characters beyond ASCII, such as JSON's `\\u2588`."""
        chars = (char for row in self.literal.rows for char in row.characters or ())
        return {ord(c.value): self.text[c.start : c.stop] for c in chars if not c.value.isascii()}

    @cached_property
    def _alignment(self) -> Alignment:
        rows = self.literal.rows
        if rows[0].characters is not None:
            return alignment_of(self.splitter.spans(row.typed) for row in rows)
        if "\n" in self.text[rows[0].start : rows[0].stop]:
            return None
        return alignment_of(
            [(c.start - row.start, c.stop - row.start) for c in row.cells] for row in rows
        )

    @cached_property
    def _cells(self) -> dict[str, Cell]:
        """A cell for each word that the literal has."""
        return {cell.word: cell for row in self.literal.rows for cell in row.cells}

    def _spelling(self, word: str, old: Cell) -> str:
        """A word as the list types it elsewhere, or else in quotes if its neighbours have them."""
        twin = self._cells.get(word)
        if twin and not (twin.quoting and old.quoting and word.isascii()):
            return self.text[twin.start : twin.stop]
        bare = [cell.word for cell in self._cells.values() if not cell.quoting]
        if not twin and any(
            kind.fullmatch(word) and any(map(kind.fullmatch, bare)) for kind in (_NUMBER, _NAME)
        ):
            return word
        quoting = old.quoting or next(filter(None, (c.quoting for c in self._cells.values())), None)
        if quoting is None and _NUMBER.fullmatch(word):
            return word
        quote = "'" if self.language in _TYPED_LANGUAGES else '"'
        quoting = quoting or Quoting(quote, quote)
        return quoting.opening + quoting.escaped(word) + quoting.closing


def _common_start(first: str, second: str) -> int:
    differing = (
        n for n, (one, other) in enumerate(zip(first, second, strict=False)) if one != other
    )
    return next(differing, min(len(first), len(second)))


_NEW_FILES = {
    "json": ('{{\n  "{name}": [\n', "\n  ]\n}}"),
    "python": ("{name} = [\n", "\n]"),
    "javascript": ("const {name} = [\n", "\n];"),
    "lua": ("{name} = {{\n", "\n}}"),
    "c": ("const {type} {name}[]{size} = {{\n", "\n}};"),
    "cpp": ("const {type} {name}[]{size} = {{\n", "\n}};"),
    "csharp": ("static class Levels {{\n  public static {type}{rank} {name} = {{\n", "\n  }};\n}}"),
    "java": ("class Levels {{\n  static {type}{rank} {name} = {{\n", "\n  }};\n}}"),
}
"""The text before and after the rows of a new file."""
_STRING_TYPES = {"csharp": "string", "java": "String"}


def new_file(rows: Sequence[str] | Sequence[Sequence[str]], name: str, language: str) -> list[str]:
    """The lines of a file that holds one level. Each row is a string or a list of words."""
    before, after = _NEW_FILES[language]
    is_nested = not all(isinstance(row, str) for row in rows)
    words = {word for row in rows for word in row}
    is_numeric = is_nested and all(re.fullmatch("0|-?[1-9][0-9]*", word) for word in words)
    brackets = "{}" if language in (*_TYPED_LANGUAGES, "lua") else "[]"

    def typed(value: str | Sequence[str]) -> str:
        if isinstance(value, str):
            return value if is_numeric else json.dumps(value, ensure_ascii=False)
        return brackets[0] + ", ".join(map(typed, value)) + brackets[1]

    head = before.format(
        name=name,
        type="int" if is_numeric else _STRING_TYPES.get(language, "char *"),
        size=f"[{len(rows[0])}]" if is_nested else "",
        rank=("[,]" if language == "csharp" else "[][]") if is_nested else "[]",
    )
    return (head + ",\n".join(f"    {typed(row)}" for row in rows) + after.format()).split("\n")
