"""Rules about slips of the hand: blank lines, padding and letter case."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter

from mapkit.core.grid import find_all
from mapkit.core.level import Level
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Rule, first_marks
from mapkit.core.words import counted, listed
from mapkit.formats.level_io import retyped
from mapkit.formats.row import BLANKS, Row
from mapkit.formats.row_finder import RowSource, row_source


def _empty_file(level: Level) -> Iterator[Fault]:
    if not level.grid.cells:
        yield Fault("the file is empty", "draw a level with `mapkit edit` or `mapkit generate`")


def _blank_line(level: Level) -> Iterator[Fault]:
    source = row_source(level)
    if not (source and (total := source.blank_count)):
        return

    def remove(level: Level) -> Iterator[Fix]:
        edits = dict.fromkeys(source.blank_lines(), ())
        yield Fix(retyped(level, edits), f"removed {counted(total, 'blank line')}")

    blanks, lines = first_marks(source.blank_lines()), source.lines
    places = dict.fromkeys(
        "before" if blank < lines[0] else "after" if blank > lines[-1] else "inside"
        for blank in blanks
    )
    yield Fault(
        f"{counted(total, 'blank line')} {listed(list(places))} the map",
        f"delete line {blanks[0]}" if total == 1 else "delete the blank lines",
        positions=[(line, 1) for line in blanks],
        total=total,
        safe_fix=remove,
    )


def _whitespace(level: Level) -> Iterator[Fault]:
    source = row_source(level)
    if not (source and (padded := source.rows_where(attrgetter("padded_at")))):
        return

    def fits(row: Row) -> bool:
        return len(row.tiles) == source.common_length and not row.filled

    safe = all(fits(row) for row in source.distinct if row.padded_at)
    place = "between the tiles of" if source.shape(padded[0]).spaced else "around"
    yield Fault(
        f"spaces or tabs {place} {counted(len(padded), 'row')}",
        "delete them" if safe else f"make each row {source.common_length} tiles with no spaces",
        positions=[(source.lines[row], source.shape(row).padded_at) for row in padded[:MAX_MARKS]],
        extent="blanks",
        total=len(padded),
        safe_fix=partial(_unpad, source, fits),
        repair=None if safe else partial(_unpad, source, lambda row: True),
    )


def _unpad(source: RowSource, chosen: Callable[[Row], bool], level: Level) -> Iterator[Fix]:
    rows = {
        source.lines[row]: source.row(row)
        for row in source.rows_where(lambda row: row.padded_at and chosen(row))
    }
    changes = []
    if filled := sum(row.filled for row in rows.values()):
        changes.append(f"put walls in place of the white space in {counted(filled, 'row')}")
    if len(rows) > filled:
        changes.append(f"removed the white space in {counted(len(rows) - filled, 'row')}")
    edits = {
        line: [
            (row.typed.strip(BLANKS) if row.separated else row.tiles) + source.notes.get(line, "")
        ]
        for line, row in rows.items()
    }
    if edits:
        yield Fix(retyped(level, edits), listed(changes))


def _letter_case(level: Level) -> Iterator[Fault]:
    source = row_source(level)
    if not (source and (folds := source.folds)):
        return
    typed, total = source.unfolded, sum(folds.values())

    def capitalise(level: Level) -> Iterator[Fix]:
        # Against the cells as they were typed, the capitals are an edit like any other.
        as_typed = replace(source, grid=level.grid.with_cells(typed))
        yield Fix(replace(level, source=as_typed), f"capitalised {counted(total, 'letter')}")

    each = (islice(find_all(typed, code), min(count, MAX_MARKS)) for code, count in folds.items())
    small = [f"'{chr(code)}'" for code in folds]
    yield Fault(
        f"{listed(small)} must be in upper case",
        f"write {listed([letter.upper() for letter in small])}",
        first_marks(sorted(chain(*each))),
        total=total,
        safe_fix=capitalise,
    )


EMPTY_FILE = Rule(
    "empty-file",
    "The file holds nothing but white space.",
    _empty_file,
    title="The file is empty",
    halts=True,
)
BLANK_LINE = Rule(
    "blank-line",
    "An empty line stands before, inside or after the map. "
    "Programs read it as a row of the wrong length. One newline after the last row is fine.",
    _blank_line,
    title="Stray blank line",
)
WHITESPACE = Rule(
    "whitespace",
    "Spaces or tabs pad a row, or separate all of its tiles. "
    "They are hard to see, and programs read them as tiles.",
    _whitespace,
    title="Stray spaces or tabs",
)
LETTER_CASE = Rule(
    "letter-case",
    "A piece is in lower case. mapkit reads it as the capital, but programs do not.",
    _letter_case,
    title="Lower-case letter",
)
