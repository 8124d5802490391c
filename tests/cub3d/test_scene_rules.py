"""One cause gives one finding, at its place in the header or the map."""

import random
from pathlib import Path

import pytest
from PIL import Image

import mapkit
from mapkit.core.grid import Grid
from mapkit.games.cub3d.leaks import find_leaks
from tests.cub3d.scenes import HEADER, ROOM, changed, findings, text
from tests.support import table

OLD = "R 1920 1080\nS barrel.xpm\n" + HEADER


def found(string, **options):
    return [(f.rule, f.line, f.column) for f in findings(string, **options)]


@pytest.mark.parametrize(
    "string",
    [
        text(),
        text().rstrip("\n"),
        text() + "\n  \n\t\n",
        text(
            header="\n  C 0,0,0\n\nEA a.png\nWE a.png\nF 001 , 2,   255  \nSO a.png\nNO   a.png \n"
        ),
        changed("1,2,3", "0" * 5000 + "1,2,3"),
        text("111   /1N1/111"),
        text("  111/111N1 111/10111 101/111   111"),
        text("1111111/1N00001/1011101/101 101/1011101/1000001/1111111"),
    ],
    ids=range(8),
)
def test_valid_without_a_finding(string):
    assert found(string) == []


@pytest.mark.parametrize(
    ("old", "new", "rule", "line", "column"),
    [
        ("NO", "no", "unknown-element", 1, 1),
        ("NO ", "NO./", "unknown-element", 1, 1),
        ("F ", "F", "unknown-element", 5, 1),
        ("NO", " N", "unknown-element", 1, 2),
        ("SO", "S", "unknown-element", 2, 1),
        ("EA", "AE", "unknown-element", 4, 1),
        ("C ", "C: ", "unknown-element", 6, 1),
        ("F ", "# walls\nF ", "unknown-element", 5, 1),
        ("F ", "1,1,1\nF ", "unknown-element", 5, 1),
        ("F ", "R 1000 1000\nF ", "unknown-element", 5, 1),
        ("SO s.xpm\n", "", "missing-element", None, None),
        ("F ", "NO n.xpm\nF ", "duplicate-element", 5, 1),
        (" n.xpm", "", "bad-path", 1, 3),
        ("n.xpm", "walls/", "bad-path", 1, 4),
        ("n.xpm", "n.xpm m.xpm", "bad-path", 1, 4),
        ("n.xpm", "n m", "bad-path", 1, 4),
        *(
            ("1,2,3", value, "bad-colour", 5, 3)
            for value in [
                "", "1,2", "1,2,3,", "1,2,3,4", "1,,3", "1,2,256", "-1,2,3", "1 2 3", "1,2 2,3",
                "1.0,2,3", "\u0661,2,3", "1_0,2,3", "++1,2,3", "1,2,3 x", "4294967297,2,3",
            ]
        ),
        ("n.xpm", "my wall.xpm", "loose-syntax", 1, 6),
        ("NO ", "NO\t", "loose-syntax", 1, 3),
        ("1,2,3", "1,+2,3", "loose-syntax", 5, 5),
        ("F ", "  \nF ", "loose-syntax", 5, 1),
        ("n.xpm", "north", "texture-extension", 1, 4),
        ("11111\n10N01\n11111\n", "", "no-map", None, None),
        ("C 4,5,6\n\n11111\n", "\n11111\nC 4,5,6\n", "map-not-last", 8, 1),
        ("N01\n11111\n", "N01\n11111\n\nthe end\n", "map-not-last", 12, 1),
        ("10N01\n", "10N01\n\n", "blank-line", 10, 1),
        ("10N01\n", " \t\n10N01\n", "blank-line", 9, 1),
        ("10N01", "10N01\t", "whitespace", 9, 6),
        ("10N01", "\t0N01", "whitespace", 9, 1),
        ("11111", "21111", "unknown-tile", 8, 1),
        ("11111", "11é11", "unknown-tile", 8, 3),
        ("0N0", "0n0", "unknown-tile", 9, 3),
        ("10N01\n", "10N01\nab,cd\n", "unknown-tile", 10, 1),
        ("10N01", "10N01 // the hall", "unknown-tile", 9, 7),
        ("10N01\n", "10N01\n  # the hall\n", "unknown-tile", 10, 3),
        ("0N0", "000", "missing-piece", None, None),
        ("0N0", "0NW", "extra-piece", 9, 4),
        ("10N01", "10N0", "open-map", 9, 4),
        ("10N01", "00N01", "open-map", 9, 1),
        ("11111", " 1111", "diagonal-gap", 9, 2),
    ],
)  # fmt: skip
def test_one_cause_one_finding(old, new, rule, line, column):
    first, *others = found(changed(old, new))
    assert first == (rule, line, column)
    assert {other[0] for other in others} <= {rule}


def test_a_leak_marks_the_floor_and_the_gap_even_out_of_reach():
    (leak,) = findings(text("1111111/1N100/1111111"))
    assert (leak.rule, leak.cells, leak.count) == ("open-map", ((9, 5), (9, 6)), 1)
    assert "9:6 or 9:5" in leak.hint


def test_a_slip_is_suggested_only_for_an_absent_element():
    assert "did you mean 'EA'" in findings(changed("EA", "DA"))[0].hint
    assert "did you mean" not in findings(changed("F ", "DO d.xpm\nF "))[0].hint
    assert [rule for rule, *_ in found(changed("NO", "NORTH"))] == [
        "unknown-element",
        "missing-element",
    ]


@pytest.mark.parametrize(
    ("string", "options"),
    [
        (text("11111/1DN01/11111"), {"doors": "D"}),
        (text("11111/1XN21/11111"), {"objects": "X2"}),
        (text(header="DO d.xpm\nSP 1, 2\n" + HEADER), {"elements": "DO,SP"}),
        (text("11111/12N01/11111", OLD), {"subject": "old"}),
        (
            text("11111/1DNK1/11111", "DO d.xpm\n" + HEADER),
            {"doors": "D", "elements": "DO", "objects": "K"},
        ),
    ],
    ids=["doors", "objects", "elements", "subject", "several"],
)
def test_the_option_that_would_allow_a_scene_is_named(cli, write, string, options):
    result = cli("validate", write("a.cub", string.encode()))
    assert result.status == 1
    assert all(f"--set {name}={value}" in result.out for name, value in options.items())
    assert found(string, **options) == []


@pytest.mark.parametrize(
    "string",
    [
        changed("10N01", "10N01 // hall"),
        changed("0N0", "0P0"),
        changed("NO", "NORTH"),
    ],
    ids=["note", "start", "name"],
)
def test_a_slip_is_not_taken_for_a_bonus(string):
    assert not any("--set" in finding.hint for finding in findings(string))


@pytest.mark.parametrize(
    "string",
    [changed("0N0", "DN0"), changed("10N01", "1DN0"), text() + "\nDO d.xpm\n"],
    ids=["door", "door and leak", "late element"],
)
def test_no_repair_is_advised_that_would_delete_a_bonus(cli, write, string):
    out = cli("validate", write("a.cub", string.encode())).out
    assert "--set" in out
    assert "--repair" not in out


def test_letters_that_an_option_names_are_no_note():
    finding, *_ = findings(changed("10N01", "10N01 abc x"), objects="abc")
    assert finding.message == "unknown tile: 'x'"


def test_a_mistyped_element_is_no_row_with_a_note():
    assert not any("note" in f.message for f in findings(changed("NO n.xpm", "0O north.xpm")))


@pytest.mark.parametrize("row", ["1#ab01", "1//001", "1 abc 1", "1 100coco001"])
def test_pieces_are_not_taken_for_a_note(row):
    finding, *_ = findings(text("1111111/1N11111/ROW/1111111").replace("ROW", row))
    assert "objects=" in finding.hint


def test_doors_and_objects_must_be_enclosed():
    assert found(text("11D11/10N01/11111"), doors="D") == [("open-map", 8, 3)]
    assert found(text("11111/10N02/11111"), objects="2") == [("open-map", 9, 5)]


@pytest.mark.parametrize("value", ["", "1920", "0 10", "10 -1", "1 2 3", "a b"])
def test_the_old_subject_checks_its_resolution(value):
    string = text(header=OLD.replace("1920 1080", value))
    assert [rule for rule, *_ in found(string, subject="old")] == ["bad-resolution"]


def test_the_old_subject_needs_its_elements():
    (finding,) = findings(text(), subject="old")
    assert (finding.rule, finding.count) == ("missing-element", 2)


def test_textures_are_found_from_three_folders(write, monkeypatch):
    header = "NO here.png\nSO root.png\nWE own.png\nEA e.png\nF 1,2,3\nC 4,5,6\n"
    scene = write("repo/maps/a.cub", text(header=header).encode())
    Path("repo/.git").mkdir()
    for name in ("here.png", "repo/root.png", "repo/maps/own.png"):
        Image.new("RGB", (2, 2)).save(name)

    def rules():
        report = mapkit.validate(scene, options={"check-textures": True})
        return [(finding.rule, finding.line) for finding in report.findings]

    assert mapkit.validate(scene).valid
    assert rules() == [("missing-texture", 4)]
    Path("e.png").mkdir()
    assert rules() == [("missing-texture", 4)]
    for junk in (b"", b"no image"):
        write("repo/e.png", junk)
        assert rules() == [("bad-texture", 4)]
    Image.new("RGB", (2, 2)).save("repo/e.png")
    write("repo/maps/e.png", b"")
    assert rules() == []


def test_endless_text_is_refused(write):
    report = mapkit.validate(write("a.cub", "word/" * 100_001))
    assert [finding.rule for finding in report.findings] == ["too-large"]


def test_leaks_agree_with_a_look_at_each_cell():
    chance = random.Random(1)
    for _ in range(300):
        width, height = chance.randint(1, 9), chance.randint(1, 9)
        rows = [b"1" + bytes(chance.choices(b"01 ", [5, 5, 1], k=width - 1)) for _ in range(height)]
        grid = Grid(width, height, b"".join(row[:: chance.choice((1, -1))] for row in rows))
        inside = {divmod(cell, width) for cell, code in enumerate(grid.cells) if code != 32}
        beside, corner = [], []
        for cell in grid.find(ord("0")):
            row, column = divmod(cell, width)
            steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
            if gaps := [step for step in steps if (row + step[0], column + step[1]) not in inside]:
                (beside if any(0 in step for step in gaps) else corner).append(cell)
        leaks = find_leaks(grid, b"0")
        assert (list(leaks.beside.cells()), list(leaks.at_corner.cells())) == (beside, corner)


@pytest.mark.parametrize(
    ("string", "game"),
    [
        (text(), "cub3d"),
        (text("111/1E1/111"), "cub3d"),
        (text("/".join(["1" * 300] * 300)), "cub3d"),
        (text("/".join(["1" * 300, "1N1"] * 300), "") + HEADER, "cub3d"),
        (text(ROOM, ""), "cub3d"),
        (text("11111/1PCE1/11111", ""), "so_long"),
        (text("11111/10E01/11111", ""), "so_long"),
        (text("1111111/1PCENS1/1111111", ""), "so_long"),
    ],
    ids=range(8),
)
def test_content_tells_a_scene_from_a_so_long_map(string, game):
    assert mapkit.loads(string).game == game


def test_real_scenes(corpus):
    rows = table(corpus / "cub.tsv")
    assert len(rows) == 900
    for row in rows:
        report = mapkit.validate(corpus / "cub" / row["file"], game="cub3d")
        rules = {finding.rule for finding in report.findings}
        expected = set(f"{row['errors']},{row['warnings']}".split(",")) - {"-", "*"}
        assert report.valid == (row["errors"] == "-"), row["file"]
        assert rules >= expected, row["file"]
        # The table leaves out a diagonal gap at the start itself.
        assert not report.valid or rules - expected <= {"diagonal-gap"}, row["file"]


def test_no_real_so_long_map_is_taken_for_a_scene(corpus):
    for row in table(corpus / "so_long.tsv"):
        if row["errors"] == "-":
            assert mapkit.loads((corpus / "so_long" / row["file"]).read_bytes()).game == "so_long"
    for row in table(corpus / "cub.tsv"):
        if row["errors"] == "-":
            assert mapkit.loads((corpus / "cub" / row["file"]).read_bytes()).game == "cub3d"
