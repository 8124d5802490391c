"""`mapkit fix`, and safe writes."""

import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from mapkit.check.fixer import fix
from mapkit.core.errors import MapkitError
from mapkit.core.rule import Fault, Fix, Rule, Rulebook
from mapkit.formats.disk import write_file, writing
from tests.support import MAPKIT, level_of, not_on_windows, text_of

CLEAN = "11111/1PCE1/11111/"


@pytest.mark.parametrize(
    "content",
    [
        "/11111//1PCE1/11111//",
        "11111\r/1PCE1\r/11111\r/",
        "\ufeff 11111/1 p c e 1/11111\t/",
        text_of(CLEAN).encode("utf-16"),
    ],
)
def test_safe_fixes(cli, write, content):
    path = write("a.ber", content)
    assert cli("fix", path).status == 0
    assert path.read_bytes() == text_of(CLEAN).encode()


@pytest.mark.parametrize("content", [CLEAN, CLEAN[:-1], "11111/1PCE1/1111 /", "11011/1PCE1/11111"])
def test_a_file_with_nothing_safe_to_fix_is_not_written(cli, write, content):
    path = write("a.ber", content)
    inode = path.stat().st_ino
    cli("fix", path)
    assert (path.read_text(), path.stat().st_ino) == (text_of(content), inode)


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("11111/1PCE1/1111/", CLEAN, "made 1 row 5 tiles long"),
        ("11111/1P0CE1/11111/", CLEAN, "made 1 row 5 tiles long"),
        ("1111/1PCE1/1111/", CLEAN, "filled every row out to 5 tiles"),
        ("11111/PCE1/11111/", CLEAN, "made 1 row 5 tiles long"),
        ("11111/1PCE1/101/11111/", "11111/1PCE1/10001/11111/", "made 1 row 5 tiles long"),
        ("111111/1\u200bPCE01/111111/", "111111/1PCE01/111111/", "cannot be seen"),
        ("11111/ PCE1/11111/", CLEAN, "put walls in place of the white space"),
        ("111111/1P0\u0421E1/111111/", "111111/1P0CE1/111111/", "replaced 1 unknown tile"),
        ("11011/1PCE1/11111/", CLEAN, "closed the border in 1 cell"),
        ("11111/P0CE1/11111/", CLEAN, "moving 1 piece inside"),
        ("11X11/1PCE1/11111/", CLEAN, "replaced 1 unknown tile"),
        ("Level 1/11111/1PCE1/11111/", CLEAN, "removed 1 line of text"),
        ("1,1,1,1,1/1,P,C,E,1/1,1,1,1,1/", CLEAN, "separators"),
        ("11111/1P0E1/11111/", CLEAN, "added collectible 'C' at 2:3"),
        ("1111111/1E1PCE1/1111111/", "1111111/101PCE1/1111111/", "keeping the one at 2:6"),
        ("1111111/1EP1CC1/1111111/", "1111111/1EP0CC1/1111111/", "opened 1 wall at 2:4"),
        ("1111111/1PE1CC1/1111111/", "1111111/1PC0CE1/1111111/", "swapped the exit"),
    ],
)
def test_repairs_change_little_and_say_what(cli, write, before, after, said):
    path = write("a.ber", before)
    assert cli("fix", path).status == 1
    result = cli("fix", path, "--repair")
    assert (result.status, path.read_text()) == (0, text_of(after))
    assert said in result.out


@pytest.mark.parametrize("separator", [",", "; ", "\t", " "])
def test_a_2048_repair_keeps_the_files_spelling(cli, write, separator):
    board = text_of("2 0 0 0/0 3 0 0/0 0 0 0/0 0 0 4/").replace(" ", separator)
    path = write("a.2048", board)
    assert cli("fix", path, "--repair").status == 0
    assert path.read_text() == board.replace("3", "0")


def test_a_hopeless_level_is_left_alone(cli, write):
    path = write("a.ber", "my notes")
    result = cli("fix", path, "--repair")
    assert (result.status, path.read_text()) == (1, "my notes")
    assert "left as it was" in result.out


def test_diff_writes_nothing(cli, write):
    path = write("a.ber", "11111/1PcE1/11111")
    result = cli("fix", path, "--diff", "--final-newline")
    assert "-1PcE1\n-11111\n\\ No newline at end of file\n+1PCE1\n+11111\n" in result.out
    assert path.read_text() == "11111\n1PcE1\n11111"


def test_final_newline_goes_and_ignored_line_ends_stay(cli, write):
    path = write("a.ber", "11111\r/1PCE1\r/11111\r/")
    cli("fix", path, "--no-final-newline", "--ignore", "line-endings")
    assert path.read_bytes() == b"11111\r\n1PCE1\r\n11111"


def test_standard_input_goes_to_standard_output(cli):
    assert cli("fix", "-", stdin=b"11111\r\n1pCE1\r\n11111\r\n").out == text_of(CLEAN)


def test_a_write_keeps_permissions_and_follows_a_link(write, tmp_path):
    real = write("real/a.ber", "old")
    real.chmod(0o640)
    os.symlink(real, "link.ber")
    write_file("link.ber", b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o640)
    assert os.path.islink("link.ber")


def test_a_failed_write_leaves_the_original_whole(write):
    path = write("a.ber", "old")

    def fill_the_disk():
        with writing(path) as stream:
            stream.write(b"half")
            raise OSError(28, "No space left on device")

    with pytest.raises(MapkitError, match=r"cannot write a\.ber: no space left"):
        fill_the_disk()
    assert (path.read_text(), os.listdir()) == ("old", ["a.ber"])


def test_a_read_only_file_is_refused(cli, write, monkeypatch):
    path = write("a.ber", "11111/1PcE1/11111")
    path.chmod(0o444)
    # To root every file is writable, so the answer of another user is given here.
    monkeypatch.setattr(os, "access", lambda path, mode: bool(os.stat(path).st_mode & 0o200))
    result = cli("fix", path)
    assert (result.status, path.read_text()) == (2, text_of("11111/1PcE1/11111"))
    assert "read-only" in result.err


@pytest.mark.parametrize("unbuffered", ["", "1"])
@not_on_windows("there is no limit to set on the size of a file")
def test_output_that_is_cut_short_is_a_failure(unbuffered):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    with open("out", "wb") as out:
        result = subprocess.run(
            [*MAPKIT, "fix", "-"],
            input=text_of(CLEAN).encode(),
            stdout=out,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=limit,
        )
    assert (result.returncode, len(Path("out").read_bytes())) == (2, 10)
    assert b"file too large" in result.stderr


def with_rule(rows, check):
    level = level_of(rows)
    rules = Rulebook([Rule("made-up", "For a test.", check)])
    return replace(level, game=replace(level.game, rules=lambda: rules))


def swap_a_wall(level):
    yield Fix(level.edited(level.grid.edited({0: level.grid.cells[0] ^ 1})), "swapped")


def test_a_repair_that_leaves_an_error_is_undone():
    level = with_rule(CLEAN, lambda level: [Fault("wrong", "", repair=swap_a_wall)])
    result = fix(level, repair=True)
    assert (result.level.grid, result.changes) == (level.grid, ())


def test_a_safe_fix_that_would_change_the_level_is_not_made():
    level = with_rule(CLEAN, lambda level: [Fault("wrong", "", safe_fix=swap_a_wall)])
    assert fix(level).changes == ()


def test_a_border_of_pieces_is_moved_inside():
    rows = ["C" * 40, *["C" + "0" * 38 + "C"] * 38, "C" * 40]
    rows[20] = rows[20].replace("00", "PE", 1)
    grid = fix(level_of("/".join(rows)), repair=True).level.grid
    assert (grid.cells.count(b"C"), grid.cells.count(b"1")) == (156, 156)
