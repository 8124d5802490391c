"""`stats`, and `solve` on a folder."""

import csv
import io

import pytest


@pytest.fixture
def maps(write):
    write("maps/level10.ber", "11111/1PCE1/11111")
    write("maps/level2.ber", "1111111/1P0C0X1/1010111/1E10001/1111111")
    write("maps/open.ber", "11011/1PCE1/11111")
    write("mapkit.toml", b'[so_long]\nenemies = "X"')


def test_the_figures(cli, maps):
    result = cli("stats", "maps", "--format=json")
    two, ten, broken = result.json["files"]
    assert result.status == 0
    assert two == {
        "path": "maps/level2.ber",
        "width": 7,
        "height": 5,
        "valid": True,
        "open_cells": 11,
        "pieces": 4,
        "shortest": 6,
        "optimal": True,
        "dead_ends": 3,
        "difficulty": round(6 * (1 + (3 + 2 * 1) / 11), 1),
        "game": "so_long",
        "level": None,
    }
    assert (ten["shortest"], broken["valid"], broken["shortest"]) == (2, False, None)


def test_sorting_puts_the_unknown_last(cli, maps):
    lines = cli("stats", "maps", "--sort", "shortest").out.splitlines()
    assert [line.split()[0] for line in lines[1:]] == [
        f"maps/{name}.ber" for name in ("level10", "level2", "open")
    ]
    assert "did you mean 'shortest'" in cli("stats", "maps", "--sort", "shortst").err


@pytest.mark.parametrize("name", ["=1+1.ber", "+a.ber", "@a.ber", "-a.ber", ' =a,"b".ber'])
def test_a_name_never_becomes_a_formula(cli, write, name):
    write(name, "11111/1PCE1/11111")
    (row,) = csv.DictReader(io.StringIO(cli("stats", "--format=csv", "--", name).out))
    assert (row["path"], row["valid"], row["shortest"]) == (f"'{name}", "true", "2")


def test_an_unreadable_file_stops_no_other(cli, maps, write):
    write("maps/binary.ber", b"\0")
    for command in ("stats", "solve"):
        result = cli(command, "maps", "--format=json")
        assert (result.status, len(result.json["files"])) == (2, 4)


def test_solve_gives_a_row_for_each_map(cli, maps, write):
    result = cli("solve", "maps", "--format=json")
    rows = [(row["path"], row["solvable"], row["length"]) for row in result.json["files"]]
    assert rows == [
        ("maps/level2.ber", True, 6),
        ("maps/level10.ber", True, 2),
        ("maps/open.ber", False, None),
    ]
    assert result.status == 1
    write(
        "maps/mapkit.toml",
        b'extends = "../mapkit.toml"\n[[files]]\nmatch = "open*"\nexpect = "invalid"',
    )
    result = cli("solve", "maps")
    assert (result.status, result.out.splitlines()[-1]) == (
        0,
        "Solved 2 of 3 levels, 2 proven shortest.",
    )
