"""What holds for any input."""

import random
import re
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import mapkit
from mapkit.check.checker import check
from mapkit.check.fixer import fix
from mapkit.check.reports import as_text
from mapkit.check.verdict import judge
from mapkit.core.grid import Grid
from mapkit.core.parts import format_of, samples_of
from mapkit.core.style import Style
from mapkit.formats import row_finder
from mapkit.formats.level_io import level_bytes, map_bytes
from mapkit.formats.row_finder import RowSource
from mapkit.search.flood import flood, flood_as_one_number, flood_by_walking
from mapkit.search.run_length_flood import flood_by_runs
from tests.support import every_game, games_with, level_of


def naive_flood(grid, passable, seeds):
    seen, todo = set(), [divmod(seed, grid.width) for seed in seeds]
    while todo:
        row, column = here = todo.pop()
        if here not in seen:
            seen.add(here)
            for r, c in (
                (row - 1, column),
                (row + 1, column),
                (row, column - 1),
                (row, column + 1),
            ):
                if 0 <= r < grid.height and 0 <= c < grid.width and grid.row(r)[c] in passable:
                    todo.append((r, c))
    return bytes(0 if divmod(i, grid.width) in seen else code for i, code in enumerate(grid.cells))


def random_grid(chance, width, height):
    walls = chance.choice([0.1, 0.3, 0.45, 0.6])
    cells = chance.choices(b"10C", [walls, 1 - walls, 0.05], k=width * height)
    return Grid(width, height, bytes(cells))


@pytest.mark.parametrize("seed", range(6))
def test_both_floods_agree_with_a_naive_search(seed):
    chance = random.Random(seed)
    for _ in range(100):
        grid = random_grid(chance, chance.randint(1, 24), chance.randint(1, 24))
        seeds = chance.choices(range(len(grid.cells)), k=chance.randint(1, 2))
        expected = naive_flood(grid, b"0C", seeds)
        assert flood_by_walking(grid, b"0C", seeds) == expected
        assert flood_as_one_number(grid, b"0C", seeds) == expected
        assert flood_by_runs(grid, b"0C", seeds, chance.choice([1, 50, 10_000])) == expected


def test_a_large_flood_agrees_with_walking():
    grid = Grid(700, 700, bytes(random.Random(1).choices(b"10", [0.3, 0.7], k=490_000)))
    seeds = [350 * 700 + 350]
    left = flood(grid, b"0", seeds)
    assert left.count(0) > 300_000
    assert left == flood_by_walking(grid, b"0", seeds)
    pocket = [left.find(b"0")]
    assert flood(grid, b"0", pocket) == flood_by_walking(grid, b"0", pocket)


SLIPS = [*"0011PCEcpeX#.JGT24F ,\t\n\n\r", "\r\n", "é", "\ufeff", "\udcff", "title\n", ""]
SLIPS += [" // collect coins", "# a note\n", " <- exit"]


@st.composite
def damaged(draw, game):
    """A good map after a few slips of the hand."""
    text = list(samples_of(game).good.text)
    slips = [*SLIPS, *sorted(set(text))]
    for _ in range(draw(st.integers(0, 6))):
        at = draw(st.integers(0, len(text) - 1))
        text[at] = draw(st.sampled_from(slips)) + draw(st.sampled_from(["", "", text[at]]))
    return "".join(text).encode("utf-8", "surrogateescape")


def any_file(game):
    typed = st.lists(st.sampled_from(SLIPS), max_size=60).map("".join)
    return damaged(game) | typed.map(lambda text: text.encode("utf-8", "surrogateescape"))


@every_game
@settings(max_examples=300)
@given(data=st.data())
def test_any_bytes_give_findings_and_a_printable_report(game, data, write):
    path = write("map", data.draw(any_file(game) | st.binary(max_size=80)))
    report = mapkit.validate(path, game=game.name)
    assert report.valid == all(finding.severity == "warning" for finding in report.findings)
    if report.findings and report.findings[0].rule != "unreadable":
        verdict = judge(mapkit.load(path, game=game.name)._file)
        assert all(line.isprintable() for line in as_text(verdict, Style()))


@every_game
@pytest.mark.parametrize("repair", [False, True])
@settings(max_examples=300)
@given(data=st.data(), final_newline=st.sampled_from([None, True, False]))
def test_fixing_twice_equals_fixing_once(game, repair, data, final_newline):
    before = mapkit.loads(data.draw(any_file(game)), game=game.name)
    once = mapkit.fix(before, repair=repair, final_newline=final_newline)
    assert mapkit.fix(once.map, repair=repair, final_newline=final_newline).changes == ()
    if not once.changes:
        assert map_bytes(once.map._file) == map_bytes(before._file)
    # A level changes only under repair, and then it is valid.
    for old, new in zip(before._file.levels, once.map._file.levels, strict=True):
        if old.grid != new.grid:
            assert repair
            assert not any(fault.is_error for fault in check(new))


@every_game
@settings(max_examples=60)
@given(data=st.data())
def test_validate_offers_the_fixes_that_fix_makes(game, data):
    before = mapkit.loads(data.draw(damaged(game)), game=game.name)
    offers = {finding.fix for finding in mapkit.validate(before).findings}
    safe, repaired = mapkit.fix(before), mapkit.fix(before, repair=True)
    assert safe.changes or "safe" not in offers
    assert ("repair" in offers) == (map_bytes(repaired.map._file) != map_bytes(safe.map._file))


def saved_somehow(game):
    """With line ends of every kind in one file, and in any encoding."""

    @st.composite
    def saved(draw):
        lines = draw(any_file(game)).decode("utf-8", "surrogateescape").split("\n")
        ends = st.sampled_from(["\n", "\r\n"])
        text = "".join(line + draw(ends) for line in lines[:-1]) + lines[-1]
        if "\udcff" in text or draw(st.booleans()):
            return text.encode("utf-8", "surrogateescape")
        return ("\ufeff" + text).encode(draw(st.sampled_from(["utf-16-le", "utf-16-be"])))

    return saved()


@every_game
@settings(max_examples=200)
@given(data=st.data())
def test_any_bytes_survive_reading_and_writing(game, data):
    content = data.draw(saved_somehow(game) | st.binary(max_size=80))
    try:
        file = mapkit.loads(content, game=game.name)._file
    except mapkit.LoadError:
        assert b"\0" in content or content[:2] in (b"\xff\xfe", b"\xfe\xff")
        return
    assert map_bytes(file) == content
    for level in file.levels:  # and not only because nothing was touched
        text = level.source.text
        every_line = dict(enumerate(([line] for line in text.lines), text.first_line))
        assert text.edited(every_line).data == text.data


@games_with(where=lambda game: game.thin_walls is None)
@settings(max_examples=200)
@given(data=st.data())
def test_a_one_cell_edit_changes_one_cell_of_the_file(game, data):
    level = mapkit.loads(data.draw(saved_somehow(game)), game=game.name)._file.level
    assume(level.grid.cells)
    cell = data.draw(st.integers(0, len(level.grid.cells) - 1))
    tile = data.draw(st.sampled_from([t for t in level.tiles if t.symbol != " "]))
    line, column = level.position(cell)
    assume(level.grid.cells[cell] != tile.code and holds_a_typed_tile(level, cell))

    after = level_bytes(level.edited(level.grid.edited({cell: tile.code})))
    before, after = (
        re.split("(\r\n|\r|\n)", content.decode(level.layout.encoding, "surrogateescape"))
        for content in (level.source.text.data, after)
    )
    at = 2 * (line - level.source.text.first_line)
    start = column - 1 + (len(before[0]) - len(before[0].lstrip("\ufeff")) if at == 0 else 0)
    old = before[at]
    assume(game.name != "sokoban" or not re.search("[1-9|(]", old))  # a run is many cells
    stop = start + 1
    if not format_of(game).one_character_tiles:
        typed = level.source.row(cell // level.grid.width).typed
        stop = start + len(re.match('[^ \t,;"]*', typed[column - 1 :])[0])
    symbol = level.layout.floor if tile == level.tiles.floor and level.layout.floor else tile.symbol
    before[at] = old[:start] + symbol + old[stop:]
    if game.name == "sokoban":  # its pieces have two spellings, and test_sok.py says which is used
        for lines in (before, after):
            lines[at] = lines[at].translate(str.maketrans("pPbB", "@+$*"))
    assert after == before


def holds_a_typed_tile(level, cell):
    """Not one that only fills out a short row."""
    row, column = divmod(cell, level.grid.width)
    if isinstance(level.source, RowSource):
        return column < level.source.length(row)
    line, column = level.position(cell)
    note = getattr(level.source, "notes", {}).get(line, "")
    return column <= len(level.source.text.line(line)) - len(note)


@every_game
@settings(max_examples=200)
@given(data=st.data())
def test_a_safe_fix_changes_neither_the_level_nor_any_words(game, data):
    def words(level):
        source = level.source
        notes = [source.note(row) for row in range(level.grid.height)]
        return notes, [source.text.line(line) for line in source.prose_lines]

    before = mapkit.loads(data.draw(any_file(game)), game=game.name)._file.level
    after = fix(before).level
    assert (after.grid, words(after)) == (before.grid, words(before))


@every_game
@settings(max_examples=150)
@given(data=st.data())
def test_a_repair_is_offered_only_if_it_succeeds(game, data):
    before = mapkit.loads(data.draw(any_file(game)), game=game.name)
    offered = {f.level or 1 for f in mapkit.validate(before).findings if f.fix == "repair"}
    after = mapkit.fix(before, repair=True).map
    left = {f.level or 1 for f in mapkit.validate(after).findings if f.severity == "error"}
    assert not offered & left


@pytest.mark.parametrize("options", [{}, {"exit_blocks": True}])
def test_any_room_can_be_repaired(options):
    chance = random.Random(5)
    for _ in range(400):
        width, height = chance.randint(5, 12), chance.randint(3, 9)
        rows = [
            "".join(chance.choices("10CEP", [12, 8, 1, 0.5, 0.5], k=width)) for _ in range(height)
        ]
        before = level_of("/".join(rows), **options)
        left = {fault.rule.name for fault in check(fix(before, repair=True).level)}
        # A way around the exit can always be opened, or else the exit moved.
        assert left <= {"exit-in-the-way"} & {fault.rule.name for fault in check(before)}, rows


@settings(max_examples=300)
@given(st.lists(st.text("01PCE \t", max_size=7), max_size=8), st.sampled_from([4, 1 << 16]))
def test_rows_found_by_their_shape_are_those_found_line_by_line(lines, chunk):
    def read():
        source = level_of("/".join(lines * 2)).source
        rows = [source.row(row) for row in range(source.grid.height)]
        return source.grid, list(source.lines), rows, source.prose_lines

    with patch.object(row_finder, "_CHUNK", chunk):
        by_shape = read()
    with patch.object(row_finder, "_find_by_shape", lambda *_: None):
        assert read() == by_shape
