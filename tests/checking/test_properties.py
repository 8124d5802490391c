"""What holds for any input."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mapkit
from mapkit.core.grid import Grid
from mapkit.core.parts import samples_of
from mapkit.core.style import Style
from mapkit.files.writer import level_bytes
from mapkit.lint.check import check
from mapkit.lint.fix import fix
from mapkit.lint.reports import as_text
from mapkit.lint.verdict import judge
from mapkit.search.flood import flood, flood_by_walking
from mapkit.search.runs import flood_by_runs
from tests.support import every_game, level_of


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


@st.composite
def damaged(draw, game):
    """A good map after a few slips of the hand."""
    text = list(samples_of(game).good.text)
    for _ in range(draw(st.integers(0, 6))):
        at = draw(st.integers(0, len(text) - 1))
        text[at] = draw(st.sampled_from(SLIPS)) + draw(st.sampled_from(["", "", text[at]]))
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
        assert level_bytes(once.map._file.level) == level_bytes(before._file.level)
    # The level changes only under repair, and then it is valid.
    if once.map.rows != before.rows:
        assert repair
        assert mapkit.validate(once.map).valid


@pytest.mark.parametrize("options", [{}, {"exit_blocks": True}])
def test_any_room_can_be_repaired(options):
    chance = random.Random(5)
    for _ in range(400):
        width, height = chance.randint(5, 12), chance.randint(3, 9)
        rows = [
            "".join(chance.choices("10CEP", [12, 8, 1, 0.5, 0.5], k=width)) for _ in range(height)
        ]
        level = fix(level_of("/".join(rows), **options), repair=True).level
        assert not any(problem.is_error for problem in check(level)), rows
