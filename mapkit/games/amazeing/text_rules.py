"""Rules about how a maze is typed and saved."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mapkit.check.rules.confusables import unknown_codes
from mapkit.check.rules.unknown_tiles import Advice, stray_words, unknown_cells
from mapkit.core.level import Level, per_level
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Rule
from mapkit.core.words import counted
from mapkit.formats.level_io import retyped
from mapkit.games.amazeing.footer import missing_parts
from mapkit.games.amazeing.sniff import is_config
from mapkit.games.amazeing.solution import footer_of, shortest_path, with_shortest_path
from mapkit.games.amazeing.source import MazeSource, typed_maze

_FOOTER = "after the grid write an empty line, the entry as x,y, the exit as x,y, and the path"
_MAX_FOOTER_LINES = 6
"""A repair deletes a remark or two after the path, but not what may be another maze."""


@per_level
def is_readable(level: Level) -> bool:
    """Whether the level is a grid of digits, without which its walls mean nothing."""
    faults = (*not_rectangular(level), *unknown_tile(level))
    return bool(level.grid.cells) and not faults


def not_rectangular(level: Level) -> Iterator[Fault]:
    source = typed_maze(level)
    if source is None or source.foreign or len(lengths := Counter(map(len, source.rows))) < 2:
        return
    usual = lengths.most_common(1)[0][0]
    odd = [row for row, typed in enumerate(source.rows) if len(typed) != usual]
    first = counted(len(source.rows[odd[0]]), "cell")
    yield Fault(
        f"{len(odd):,} rows differ in length from the others, which have {counted(usual, 'cell')}"
        if odd[1:]
        else f"this row has {first}, but the others have {usual:,}",
        "write one hexadecimal digit for each cell, and as many in every row",
        positions=[source.position(r, min(usual, len(source.rows[r]))) for r in odd[:MAX_MARKS]],
        extent="word" if len(source.rows[odd[0]]) > usual else "blanks",
        total=len(odd),
    )


def unknown_tile(level: Level) -> Iterator[Fault]:
    source = typed_maze(level)
    if source and source.foreign and is_config(source.text.string):
        yield Fault("this is a configuration, not a maze", "give OUTPUT_FILE a name of its own")
        return
    yield from stray_words(level)
    if codes := unknown_codes(level):
        hint = "use only the hexadecimal digits 0 to 9 and A to F"
        if set(codes) <= set(b" \t,;"):
            hint = "write the digits side by side, with nothing between them"
        yield unknown_cells(level, codes, Advice(hint))


def bad_footer(level: Level) -> Iterator[Fault]:
    source, footer = typed_maze(level), footer_of(level)
    if source and source.foreign:
        return
    # The path can be found again, but the entry and the exit would be a guess.
    can_repair = bool(footer.entry and footer.exit) and is_readable(level)
    if source and (slips := source.footer.slips):
        can_repair &= len(source.footer.lines) <= _MAX_FOOTER_LINES
        yield Fault(
            "; ".join(slip.message for slip in slips),
            _FOOTER,
            positions=[slip.position for slip in slips],
            extent=slips[0].extent,
            repair=partial(_retype_footer, source) if can_repair else None,
        )
    elif missing := [name for name in ("entry", "exit", "path") if not getattr(footer, name)]:
        yield Fault(missing_parts(missing), _FOOTER, repair=write_path if can_repair else None)


def write_path(level: Level) -> Iterator[Fix]:
    if path := shortest_path(level):
        yield Fix(
            with_shortest_path(level), f"wrote the shortest path, of {counted(len(path), 'step')}"
        )


def _retype_footer(source: MazeSource, level: Level) -> Iterator[Fix]:
    if shortest_path(level):
        last = source.last_line
        among_rows = [n for n in range(source.lines[0], last) if not source.text.line(n).strip()]
        dropped = [*among_rows, *range(last, source.text.last_line + 1)]
        edits: dict[int, list[str]] = {line: [] for line in dropped}
        edits[last] = [source.text.line(last), "", *footer_of(with_shortest_path(level)).lines()]
        yield Fix(retyped(level, edits), "wrote the footer again, with the shortest path")


def final_newline(level: Level) -> Iterator[Fault]:
    if not level.layout.final_newline:
        yield Fault(
            "the last line does not end in a newline",
            "write a newline after every line, the path too",
            safe_fix=_add_final_newline,
        )


def _add_final_newline(level: Level) -> Iterator[Fix]:
    layout = level.layout._replace(final_newline=True)
    yield Fix(replace(level, layout=layout), "added a final newline")


def saving_rule(shared: Rule, explanation: str) -> Rule:
    """A shared rule about how a file was saved, with its remark about C programs cut off."""

    def check(level: Level) -> Iterator[Fault]:
        for fault in shared.check(level):
            fault.message = fault.message.partition(";")[0]
            yield fault

    return replace(shared, explanation=explanation, check=check)
