"""Exporting a file that holds several levels."""

from pathlib import Path

import pytest
from PIL import Image

import mapkit

FIRST, SECOND = "; one\n#####\n#@$.#\n#####\n\n", "; two\n######\n#@$ .#\n######\n"


@pytest.fixture
def levels(write):
    return write("set.xsb", FIRST + SECOND)


def test_one_level_is_drawn_as_it_would_be_alone(cli, write, levels):
    assert cli("export", levels, "--level", 2, "-o", "chosen.png").status == 0
    cli("export", write("alone.xsb", SECOND))
    assert Path("chosen.png").read_bytes() == Path("alone.png").read_bytes()


def test_all_levels_go_onto_one_sheet(cli, write, levels):
    assert cli("export", levels, "--tile-size", 40).status == 0
    cli("export", write("a.xsb", FIRST), write("b.xsb", SECOND), "--tile-size", 40, "-o", "two.png")
    sheet, two = (Image.open(name) for name in ("set.png", "two.png"))
    assert sheet.size == two.size
    assert sheet.crop((0, 60, sheet.width, 160)) == two.crop((0, 60, two.width, 160))


def test_one_level_is_written_as_text(cli, levels):
    assert cli("export", levels, "--level", 2, "-o", "two.xsb").status == 0
    assert [each.width for each in mapkit.load("two.xsb").levels] == [6]


@pytest.mark.parametrize("flags", ["-o out.tmx", "-o out.gif --route", "-o out.cub"])
def test_what_holds_one_level_needs_its_number(cli, levels, flags):
    result = cli("export", levels, *flags.split())
    assert result.status == 2
    assert "holds 2 levels" in result.err
    assert "--level N" in result.err
    assert cli("export", levels, *flags.split(), "--level", 1).status == 0


def test_a_level_past_the_last_is_refused(cli, levels):
    result = cli("export", levels, "--level", 3)
    assert (result.status, "there is no level 3" in result.err) == (2, True)
