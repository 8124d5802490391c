"""Files with several levels, and what a save keeps."""

import itertools
import random
from dataclasses import replace

import pytest

import mapkit
from mapkit.core.grid import Grid
from mapkit.core.map_file import Settings
from mapkit.core.text import Text
from mapkit.formats.level_io import as_saved, blank_level, level_bytes, map_bytes, read_map
from mapkit.games import BUILT_IN
from tests.declared.tables import findings, game_from, level_from, toml
from tests.support import level_of, text_of

SOKOBAN = BUILT_IN.named("sokoban")
BOARDS = ["#####/#@$.#/#####", " #####/##.$@#/######", "######/#@$-.#/######"]
STYLES = {
    "above": "; A set/; by us//; 1//{}//; 2/'Two'//{}//; 3//{}",
    "touching": "Level 1/{}//Level 2/{}//Level 3/{}/",
    "below": "Author: us//{}/Title: 1//{}/Title: 2//{}/Title: 3/",
    "comments": "; 1/{}/; 2/{}/; 3/{}/",
    "bare": "{}//{}///{}",
    "solutions": "Set//A 1//{}//Solution/R//A 2//{}//-----//A 3//{}//.../",
}


def read(data, game=SOKOBAN):
    return read_map(Text.decode(data), game, Settings(game.configure()), None)


def numbers_in(level):
    return [char for char in level.source.text.string if char.isdigit()]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")]
)
def test_levels_keep_their_titles_through_any_order(style, newline, encoding):
    data = STYLES[style].format(*BOARDS).replace("/", newline).encode(encoding)
    file = read(data)
    assert map_bytes(file) == data
    assert [numbers_in(level) for level in file.levels] == [
        [] if style == "bare" else [number] for number in "123"
    ]
    new = replace(blank_level(SOKOBAN, SOKOBAN.configure()), layout=file.level.layout)
    for count in (2, 3, 4):
        for levels in itertools.permutations([*file.levels, new], count):
            saved = map_bytes(replace(file, levels=levels))
            again = read(saved).levels
            assert [level.grid for level in again] == [level.grid for level in levels]
            assert all(level.source.text.data in saved for level in levels if level is not new)
            text = saved.decode(encoding)
            assert "\ufeff" not in text
            assert text.count("\n") == text.count(newline)


def test_a_typo_is_an_unknown_tile_at_its_line_and_level():
    text = text_of("Title/#####/#@$.#/#####//; 2/######/#@$x.#/######")
    (finding,) = mapkit.validate(mapkit.loads(text, game="sokoban")).findings
    assert (finding.rule, finding.level, finding.line, finding.column) == ("unknown-tile", 2, 8, 4)


def test_an_edit_keeps_each_spelling_and_every_other_level():
    text = text_of("; 1/_#####  /##@$.#/#-_--#/######//; 2/#####/#@$.#/#####/")
    file = read(text.encode())
    level = file.level
    width = level.grid.width
    edits = {width + 3: level.tiles.floor.code, 2 * width + 3: ord("$")}
    saved = map_bytes(file.with_level(level.edited(level.grid.edited(edits))))
    assert saved.decode() == text.replace("##@$.#\n#-_--#", "##@-.#\n#-_$-#")


@pytest.mark.parametrize(
    "keys",
    [
        "",
        'short-rows = "floor"',
        'short-rows = "solid"\nother = "floor"',
        'header-lines = 2\ncomment = ";"',
        'several-levels = true\nheader-lines = 1\nshort-rows = "floor"',
    ],
)
@pytest.mark.parametrize("floor", [".", " "])
def test_any_edit_is_read_back_as_it_was_made(keys, floor):
    text = toml("$", keys, '"é" = { is = "exit" }').replace('"."', f'"{floor}"')
    chance, game = random.Random(keys), game_from(text)
    file = read(level_bytes(blank_level(game, game.configure())), game)
    for _ in range(150):
        level = file.level
        width, height = level.grid.width, level.grid.height
        if chance.random() < 0.4:
            width, height = chance.randint(1, 5), chance.randint(2, 5)
        codes = [level.tiles.floor.code] * 9 + list(level.tiles.codes)
        cells = [ord("@"), *chance.choices(codes, k=width * height - 1)]
        chance.shuffle(cells)
        edited = level.edited(Grid(width, height, bytes(cells)))
        assert as_saved(edited).grid == edited.grid, level_bytes(edited)
        file = read(map_bytes(file.with_level(edited)), game)
        assert [level.grid for level in file.levels] == [edited.grid]


def test_where_the_space_is_a_tile_no_padding_is_stripped():
    text = toml().replace('"."', '" "')
    assert level_from(text, " @ /   / > ").grid == Grid(3, 3, b" @     > ")
    assert findings(text, "@$> /###/###") == [("not-rectangular", 1, 4)]


def test_a_stray_line_of_spaces_after_a_walled_map_is_no_row():
    assert level_of("%%%%/%P.%/%%%%/  /", "pacman").grid.height == 3


def test_a_file_of_too_many_lines_is_refused(write):
    report = mapkit.validate(write("a.xsb", "/" * 1_000_001 + BOARDS[0]))
    assert [finding.rule for finding in report.findings] == ["too-large"]


def test_a_new_ragged_row_has_no_trailing_spaces():
    level = level_of("###/#@####/# $. #/######", "sokoban")
    assert level_bytes(replace(level, source=None)).startswith(b"###\n#@####\n")


@pytest.mark.parametrize("rows", [3, 15])
@pytest.mark.parametrize("name", ["level.txt", "level"])
def test_a_sokoban_file_is_known_by_its_content(write, rows, name):
    lines = ["#" * 15, "#@$." + " " * 10 + "#", *["#" + " " * 13 + "#"] * (rows - 3), "#" * 15]
    assert mapkit.load(write(name, "/".join(lines))).game == "sokoban"


def test_a_bare_maze_is_not_taken_for_sokoban(write):
    rows = ["#" * 15, *["#" + " " * 13 + "#"] * 13, "#" * 15]
    assert mapkit.load(write("maze", "/".join(rows))).game == "copa"


@pytest.mark.parametrize(
    ("rows", "hint", "fix"),
    [
        ("#####/#@$.# ; an easy one/#####", "put the comment on a line of its own", None),
        ("##### ; the top wall/#@$.#/#####", "put the comment on a line of its own", None),
        ("5#|#@$.#|5(#", "a run-length row has a wall at each end", None),
        ("#####/#@$.#/#xyz#/#####", "use only", "repair"),
        ("#####/#Mcg#/#####", "use only", None),
    ],
)
def test_a_spoilt_row_does_not_hide_its_level(write, rows, hint, fix):
    report = mapkit.validate(write("a.xsb", f"{BOARDS[0]}//{rows}"))
    first = report.findings[0]
    assert (first.rule, first.level, first.fix) == ("unknown-tile", 2, fix)
    assert first.hint.startswith(hint)
    assert len(mapkit.load("a.xsb").levels) == 2


def test_a_title_that_starts_with_a_tile_still_parts_levels():
    assert len(read(text_of(f"{BOARDS[0]}/#2 of the set/{BOARDS[1]}").encode()).levels) == 2


def test_an_untitled_second_level_does_not_cost_the_first_its_title():
    text = "; A set//; 1//{}//{}//; 3//{}".format(*BOARDS)
    assert [numbers_in(level) for level in read(text_of(text).encode()).levels] == [
        ["1"],
        [],
        ["3"],
    ]
