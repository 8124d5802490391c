"""Where a file's levels stand in its text, with the outline and each level's verdict."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from lsprotocol import types

from mapkit.check.findings import Finding
from mapkit.check.verdict import is_valid
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.text import Position
from mapkit.core.words import counted
from mapkit.formats.level_io import title_of
from mapkit.lsp.checking import Checked


def file_at(checked: Checked, position: Position) -> MapFile | None:
    """The map file, with the level at a position as its current one."""
    file = checked.map
    return file and file.at(max(1, bisect_right(file.levels, position, key=_start)))


def _start(level: Level) -> Position:
    assert level.source
    return level.source.text.first_line, level.source.text.first_column


def top_line(file: MapFile) -> int:
    """The line above which to show the current level's lenses."""
    source = file.level.source
    assert source
    is_one_of_many = len(file.levels) > 1 or file.game.embedded
    return source.lines[0] if is_one_of_many and source.lines else source.text.first_line


def name_of(file: MapFile) -> str:
    title = title_of(file.level).strip()
    return f"Level {file.index + 1}" + (f": {title}" if title else "")


def outline(checked: Checked) -> list[types.DocumentSymbol] | None:
    if checked.map is None or len(checked.map.levels) < 2:
        return None
    symbols, buffer = [], checked.buffer
    for number, level in enumerate(checked.map.levels, 1):
        assert level.source
        file, last = checked.map.at(number), level.source.text.last_line
        whole = buffer.range(_start(level), (last, len(buffer.line(last)) + 1))
        top = buffer.to_client(max(_start(level), (top_line(file), 1)))
        detail = f"{level.grid.width}×{level.grid.height} · {verdict_of(checked, file)}"
        kind = types.SymbolKind.Module
        symbols.append(
            types.DocumentSymbol(name_of(file), kind, whole, types.Range(top, top), detail)
        )
    return symbols


def findings_of(checked: Checked, file: MapFile) -> Sequence[Finding]:
    """The findings of the file's current level."""

    def by_level() -> dict[int, list[Finding]]:
        groups = defaultdict(list)
        for finding in checked.verdict.report.findings if checked.verdict else ():
            groups[finding.level or 1].append(finding)
        return groups

    return checked.cached("findings by level", by_level)[file.index + 1]


def verdict_of(checked: Checked, file: MapFile) -> str:
    """A few words on the file's current level, such as `Invalid: 1 error, 2 warnings`."""
    assert checked.verdict
    report, findings = checked.verdict.report, findings_of(checked, file)
    if report.expected != "valid":
        return "Broken as expected" if report.ok else "Not broken as expected"
    severities = [finding.severity for finding in findings]
    counts = [counted(severities.count(kind), kind) for kind in sorted(set(severities))]
    word = "Valid" if is_valid(findings, file.settings.strict) else "Invalid"
    return f"{word}: {', '.join(counts)}" if counts else word
