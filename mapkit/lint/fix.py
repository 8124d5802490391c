"""Mend a map: safely, by its text alone, or by repairs that change the level."""

from collections.abc import Collection
from typing import NamedTuple

from mapkit.core.level import Level
from mapkit.core.source import Layout, Source
from mapkit.core.words import counted
from mapkit.files.encoding import encode
from mapkit.files.reader import read_level
from mapkit.files.writer import level_bytes
from mapkit.lint.check import Problem, check
from mapkit.rules.row_lengths import even_rows

_MAX_REPAIRS = 64


class Mended(NamedTuple):
    level: Level
    changes: list[str]


def fix(
    level: Level,
    *,
    repair: bool = False,
    final_newline: bool | None = None,
    ignore: Collection[str] = (),
) -> Mended:
    """A repair is all or nothing: a level is never changed and then left invalid."""
    level, changes = _fix_text(_with_text(level), final_newline, ignore)
    if repair and (repaired := _repair_level(level, ignore)) and repaired.changes:
        reread = _reread(level, level_bytes(repaired.level))
        if not any(problem.spoils_play for problem in check(reread, ignore)):
            return Mended(reread, changes + repaired.changes)
    return Mended(level, changes)


def _repair_level(level: Level, ignore: Collection[str] = ()) -> Mended | None:
    """Apply repairs until no error is left; None if that cannot be done."""
    changes: list[str] = []
    for _ in range(_MAX_REPAIRS):
        errors = [problem for problem in check(level, ignore) if problem.spoils_play]
        if not errors:
            return Mended(level, changes)
        if any(problem.rule.halts for problem in errors):
            return None
        mended = _repair_text(level) or next(
            filter(None, (_apply_repair(level, problem) for problem in errors)), None
        )
        if mended is None:
            return None
        level = mended.level
        changes += mended.changes
    return None


def mend_rule(level: Level, name: str) -> Mended | None:
    """Mend the faults of one rule, and no more than that needs; None if it cannot be done."""

    def faults() -> list[Problem]:
        return [problem for problem in check(level) if problem.rule.name == name]

    if (found := faults()) and all(problem.fault.fix == "safe" for problem in found):
        others = {rule.name for rule in level.game.rules} - {name}
        return _fix_text(_with_text(level), None, others)
    changes: list[str] = []
    while found and len(changes) < _MAX_REPAIRS:
        mended = _repair_text(level) or _apply_repair(level, found[0])
        if mended is None:
            break
        level, changes = mended.level, changes + mended.changes
        found = faults()
    return Mended(level, changes) if changes else None


def _with_text(level: Level) -> Level:
    return level if level.source else _reread(level, level_bytes(level))


def _apply_repair(level: Level, problem: Problem) -> Mended | None:
    repair = problem.rule.repair(level) if problem.rule.repair else None
    return Mended(level.edited(repair.grid), [repair.description]) if repair else None


def _repair_text(level: Level) -> Mended | None:
    """Faults outside the grid end when the grid is written out, so they are mended as one."""
    source = level.source
    if source is None:
        return None
    changes = []
    if source.prose_lines:
        changes.append(f"removed {counted(len(source.prose_lines), 'line')} of text")
    if source.separated_rows:
        changes.append("removed the separators between the cells")
    filled = sum(source.rows[row].filled for row in source.padded_rows)
    if filled:
        changes.append(f"put walls in place of the white space in {counted(filled, 'row')}")
    if dropped := len(source.padded_rows) - filled:
        changes.append(f"removed the white space in {counted(dropped, 'row')}")
    if evened := even_rows(level):
        return Mended(level.edited(evened.grid), [*changes, evened.description])
    return Mended(level.edited(level.grid), changes) if changes else None


def _fix_text(level: Level, final_newline: bool | None, ignore: Collection[str]) -> Mended:
    source = level.source
    assert source is not None
    raised = {problem.rule.name for problem in check(level, ignore)}
    text, changes = _tidy(source, raised)
    layout = level.layout
    if "encoding" in raised:
        layout = layout._replace(encoding=Layout().encoding, bom=False)
        changes.append("saved as plain UTF-8")
    if "line-endings" in raised:
        layout = layout._replace(newline="\n")
        changes.append("changed the line ends to LF")
    if "blank-line" in raised and source.last_line > source.lines[-1]:
        layout = layout._replace(final_newline=True)
    if final_newline is not None and level.grid.cells:
        bare = text.rstrip("\n")
        if final_newline != layout.final_newline or (not final_newline and text.endswith("\n\n")):
            changes.append(f"{'added a' if final_newline else 'removed the'} final newline")
            text, layout = bare, layout._replace(final_newline=final_newline)
    return Mended(_reread(level, encode(text, layout)) if changes else level, changes)


def _tidy(source: Source, raised: Collection[str]) -> tuple[str, list[str]]:
    """The text without those of its slips that were reported and cannot change the level."""
    if not {"letter-case", "whitespace", "blank-line"}.intersection(raised):
        return source.text, []
    lines, changes = source.text.split("\n"), []
    if "letter-case" in raised:
        rows = slice(source.lines[0] - 1, source.lines[-1])
        body = "\n".join(lines[rows])
        for code, count in source.folds.items():
            body = body.replace(chr(code), chr(code).upper(), count)
        lines[rows] = body.split("\n")
        changes.append(f"capitalised {counted(sum(source.folds.values()), 'letter')}")
    safe = list(filter(source.fits_without_padding, source.padded_rows))
    if "whitespace" in raised and safe:
        for row in safe:
            index = source.lines[row] - 1
            core = lines[index].strip(" \t")
            lines[index] = (
                core.replace(" ", "").replace("\t", "") if source.rows[row].spaced else core
            )
        changes.append(f"removed the white space in {counted(len(safe), 'row')}")
    if "blank-line" in raised:
        lines = [line for line in lines if line.strip(" \t")]
        changes.append(f"removed {counted(source.blank_count, 'blank line')}")
    return "\n".join(lines), changes


def _reread(level: Level, data: bytes) -> Level:
    return read_level(data, level.game, level.options, level.filename)
