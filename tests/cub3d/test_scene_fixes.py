"""Fixes, repairs and saves change what they must and nothing else."""

import random
from itertools import combinations

import pytest

import mapkit
from mapkit.check.checker import check
from mapkit.check.fixer import fix
from mapkit.core.grid import Grid
from mapkit.formats.level_io import as_saved, level_bytes, read_level
from mapkit.games.cub3d.closing import closed
from mapkit.games.cub3d.header import with_value
from mapkit.games.cub3d.leaks import find_leaks
from tests.cub3d.scenes import GAME, HEADER, ROOM, changed, level, text
from tests.support import table


def fixed(string, repair=False, **options):
    return level_bytes(fix(level(string, **options), repair=repair).level).decode()


@pytest.mark.parametrize(
    "string",
    [
        "\ufeff" + text().replace("\n", "\r\n"),
        changed("NO", "no").replace("F ", "f "),
        changed("F 1,2,3\nC 4,5,6\n", "") + "\nF 1,2,3\n\nC 4,5,6\n",
        text(ROOM, "") + "\n" + HEADER[:-1],
        changed("C 4,5,6\n\n11111\n", "\n11111\nc 4,5,6\n"),
    ],
    ids=["saving", "case", "late", "map first", "inside"],
)
def test_safe_fixes(string):
    assert fixed(string) == text()


@pytest.mark.parametrize(
    ("string", "repaired"),
    [
        (changed("1,2,3", "-1,  2,300"), changed("1,2,3", "0,2,255")),
        (changed("1,2,3", "1 2 3"), text()),
        (changed("1,2,3", "1,,2,3,"), text()),
        (changed("1,2,3", "#010203"), text()),
        (changed("F 1,2,3", "1,2,3"), text()),
        (changed("NO", "NORTH").replace("C ", "Ceiling: "), text()),
        (changed("\nSO", " SO").replace("\nWE", " WE").replace("\nC", " C"), text()),
        (changed("0N0", "P00"), changed("0N0", "N00")),
        (changed("10N01", "10N01 // hall 1"), text()),
        (changed("10N01", "10N01\tstart here"), text()),
        (changed("10N01", "# Hall\n10N01<- you"), text()),
        (changed("F ", "NO other.xpm\nF "), text()),
        (changed("C 4,5,6\n", ""), changed("4,5,6", "140,180,220")),
        (changed("EA ", "DA "), text()),
        (changed("NO ", "NO"), text()),
        (changed("N0", "NS"), text()),
        (changed("0N0", "000"), text()),
        (changed("0N0", "On0"), text()),
        (changed("10N01\n", "10N01\n\n"), text()),
        (changed("10N01", "10N01\t"), text()),
        (changed("11111", "11 11"), text()),
        (changed("11111", "11011"), text()),
        (changed("10N01", "10N0"), text()),
        (text("1N1/111"), text("111/1N1/111")),
        (text("11/N1/11"), text("111/1N1/111")),
    ],
    ids=range(25),
)  # fmt: skip
def test_repairs(string, repaired):
    assert fixed(string) == string
    assert fixed(string, repair=True) == repaired


def test_a_scene_with_no_header_gets_the_default_one():
    repaired = fixed(text(ROOM, ""), repair=True)
    assert repaired.endswith("\n\n" + text(ROOM, ""))
    assert check(level(repaired)) == []


def test_leaks_are_closed_with_the_fewest_walls():
    chance = random.Random(3)
    for _ in range(150):
        grid = Grid(4, 4, bytes(chance.choices(b"01 ", [4, 1, 2], k=16)))
        if find_leaks(grid, b"0").blank_rows:
            continue
        after, walls = closed(grid, b"0")
        assert not find_leaks(after, b"0").beside.rows
        assert after.cells.count(b"1") - grid.cells.count(b"1") == walls
        forced = [cell for cell in grid.find(48) if grid.on_border(cell)]
        free = [cell for cell in range(16) if grid.cells[cell] != 49 and cell not in forced]
        for fewer in combinations(free, walls - len(forced) - 1) if walls > len(forced) else ():
            assert find_leaks(grid.edited(dict.fromkeys([*forced, *fewer], 49)), b"0").beside.rows


def test_any_map_is_repaired():
    chance = random.Random(4)
    for _ in range(200):
        rows = [
            "1" + "".join(chance.choices("01 NX\t", [20, 9, 5, 1, 1, 1], k=chance.randint(0, 12)))
            for _ in range(chance.randint(1, 8))
        ]
        repaired = fixed(text("/".join(row[:: chance.choice((1, -1))] for row in rows)), True)
        assert not any(fault.is_error for fault in check(level(repaired))), rows


def test_a_save_changes_only_the_edited_lines():
    typed = "  no\tn.xpm  \r\nF 1 ,2, 3\n\nC 4,5,6\n# note\n 1111  \r\n10N01\n111\n\n"
    scene = level(typed)
    assert level_bytes(with_value(scene, "NO", "m.xpm")).decode() == typed.replace("n.x", "m.x")
    assert level_bytes(with_value(scene, "EA", "e")).decode() == typed.replace("6\n", "6\nEA e\n")
    painted = scene.edited(scene.grid.edited({0: ord("1"), 12: ord(" ")}))
    expected = typed.replace(" 1111  ", "11111  ").replace("\n111\n", "\n11\n")
    assert level_bytes(painted).decode() == expected


def test_a_note_is_no_part_of_the_map_and_outlives_an_edit():
    typed = changed("10N01", "# hall\n10N01  // start")
    scene = level(typed)
    assert scene.grid == level(text()).grid
    painted = scene.edited(scene.grid.edited({6: ord("1")}))
    assert level_bytes(painted).decode() == typed.replace("10N", "11N")
    shorter = scene.edited(scene.grid.edited({9: ord(" ")}))
    assert level_bytes(shorter).decode() == typed.replace("10N01", "10N0 ")
    walls = scene.edited(Grid.filled(5, 2, ord("1"), ord("1")))
    assert level_bytes(walls).decode() == typed.replace("10N01  ", "")


@pytest.mark.parametrize("typed", ["", "F 1,2,3", "F 1,2,3\n\n", "hello\n"])
def test_a_header_and_a_map_can_be_added_at_once(typed):
    scene = with_value(with_value(level(typed), "F", "9,9,9"), "C", "0,0,0")
    scene = scene.edited(level(text()).grid)
    saved = as_saved(scene)
    assert (saved.header, saved.grid) == (scene.header, scene.grid)
    assert "map-not-last" not in [fault.rule.name for fault in check(saved)]


def test_real_scenes_are_written_back_and_repaired(corpus):
    leaking = 0
    for row in table(corpus / "cub.tsv"):
        data = (corpus / "cub" / row["file"]).read_bytes()
        scene = read_level(data, GAME, GAME.configure())
        assert level_bytes(scene) == data
        faults, after = check(scene), fix(scene, repair=True)
        errors = {fault.rule.name for fault in faults if fault.is_error}
        if row["errors"] == "-":
            assert level_bytes(after.level) == data, row["file"]
        if errors == {"open-map"}:
            leaking += 1
            assert not any(fault.is_error for fault in after.faults), row["file"]
            above = scene.source.lines[0] - 1
            assert after.level.source.text.lines[:above] == scene.source.text.lines[:above]
            assert after.level.header == scene.header
    assert leaking >= 64


@pytest.mark.parametrize(
    ("rows", "before", "after"),
    [
        (["111 1", "10001", "1N001", "11111"], ["open-map"], []),
        (["111", "10000", "1N000", "10000", "111"], ["open-map"], []),
        ([" 1111", "10001", "1N001", "11011"], ["open-map", "diagonal-gap"], ["diagonal-gap"]),
    ],
)
def test_closing_a_leak_brings_no_diagonal_gap_and_leaves_an_older_one(rows, before, after):
    header = "".join(f"{side} a.xpm\n" for side in ("NO", "SO", "WE", "EA")) + "F 0,0,0\nC 0,0,0\n"
    scene = mapkit.loads(header + "\n".join(rows), game="cub3d")
    maps = scene, mapkit.fix(scene, repair=True).map
    assert [[f.rule for f in mapkit.validate(each).findings] for each in maps] == [before, after]
