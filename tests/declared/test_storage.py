"""Levels whose cells are words, with headers and footers; ranges; games with no player."""

import random
from pathlib import Path

import pytest

import mapkit
from mapkit.core.parts import format_of
from mapkit.formats.level_io import level_text, map_bytes, read_level
from mapkit.tasks.load import Loader
from tests.declared.storages import (
    LETTERS,
    NUMBERS,
    SKETCH,
    load,
    random_words,
    resized,
    saved_with,
    spelled,
    table,
    with_one_change,
    words_of,
    write,
)
from tests.declared.tables import game_from, played

PAIRS = ("##", "..", "P1", "$", ">>")
COMMA, SPACE = 'separator = ","', 'separator = " "'


def rows_of(spell, above=lambda words: "", below=""):
    return lambda words: above(words) + "".join(f"{spell(row)}\n" for row in words) + below


def size_line(words):
    return f"Level 9\n{len(words[0])} x {len(words)}\n"


SIZED = 'header = ["{}", "{width} x {height}"]'
STORAGES = {
    "commas": (COMMA, NUMBERS, rows_of(",".join)),
    "closing comma": (COMMA, NUMBERS, rows_of(lambda row: ", ".join(row) + ",")),
    "quoted": (COMMA, NUMBERS, rows_of(lambda row: ",".join(f'"{word}"' for word in row))),
    "empty cells": (COMMA, ("#", "", "P", "$", "E"), rows_of(",".join)),
    "semicolons": ('separator = ";"', NUMBERS, rows_of(";".join)),
    "tabs": ('separator = "\\t"', NUMBERS, rows_of("\t".join)),
    "spaces": (SPACE, NUMBERS, rows_of(" ".join)),
    "right-aligned": (SPACE, NUMBERS, rows_of(lambda row: "".join(f"{w:>6}" for w in row))),
    "left-aligned": (
        COMMA,
        NUMBERS,
        rows_of(lambda row: "".join(f"{word + ',':<7}" for word in row).rstrip()),
    ),
    "pairs": ("cell-width = 2", PAIRS, rows_of(lambda row: "".join(f"{w:<2}" for w in row))),
    "header": (SIZED, LETTERS, rows_of("".join, size_line)),
    "footer": ("footer = true", LETTERS, rows_of("".join, below="speed 3\n\n####\n")),
    "all": (f"{SPACE}\n{SIZED}\nfooter = true", NUMBERS, rows_of(" ".join, size_line, "7\n")),
}


def found(toml, text, **given):
    report = mapkit.validate(write(toml, text), **given)
    return [(f.rule, f.line, f.column, f.end_column) for f in report.findings]


@pytest.mark.parametrize("name", STORAGES)
def test_an_edited_file_is_as_its_author_would_have_typed_it(name):
    keys, symbols, typed = STORAGES[name]
    chance = random.Random(name)
    for _ in range(25):
        newline, mark = chance.choice(["\n", "\r\n"]), chance.choice(["", "\ufeff"])
        words = random_words(chance, symbols)
        text = mark + typed(words).replace("\n", newline)
        file = load(table(keys, symbols), text)
        assert words_of(file.level) == words
        assert map_bytes(file) == text.encode()
        for change in (with_one_change, resized):
            new = change(chance, words, symbols)
            assert saved_with(file, new) == mark + typed(new).replace("\n", newline)


@pytest.mark.parametrize("name", STORAGES)
def test_every_command_works_with_every_storage(name, cli):
    keys, symbols, typed = STORAGES[name]
    path = write(table(keys, symbols), typed(spelled(SKETCH, symbols)))
    assert mapkit.validate(path).findings == ()
    assert mapkit.solve(mapkit.load(path)).moves == "ddd"
    for command in ("solve", "stats", "fix", "play --moves ddd", "export -o out.png"):
        assert cli(*command.split(), path).status == 0, command
    assert cli("generate", "--game", "own", "--seed", "1", "-o", "map2.txt").status == 0
    assert mapkit.validate("map2.txt").findings == ()
    assert cli("export", path, "-o", "map3.tmx").status == 0
    level = Loader().load(path).level
    assert Loader().load("map3.tmx").level.grid == level.grid
    assert read_level(level_text(level).encode(), level.game, level.options).grid == level.grid


def test_findings_cover_the_word():
    toml = table(f'{COMMA}\nenclosed = "border"')
    text = "10,10,10,10\n10, 7, 999, 10\n10,3,120,-1\n10,10,10,10\n"
    assert found(toml, text) == [("unknown-tile", 2, 8, 11), ("open-border", 3, 10, 12)]
    assert found(toml, "10,10,10,10\n10,7,3,10\n10,10\n10,10,10,10\n")[0][:3] == (
        "not-rectangular",
        3,
        6,
    )


def test_another_separator_is_named():
    report = mapkit.validate(write(table(COMMA), "10;10;10\n7;-1;3\n"))
    assert report.findings[0].hint.startswith("';' stands between the cells")


def test_words_are_told_from_a_mistyped_cell():
    text = "Level one,,\n#REF!,10,10\n7,-1,3 // go right\n"
    level = load(table(COMMA), text).level
    assert words_of(level) == [["#REF!", "10", "10"], ["7", "-1", "3"]]
    assert [finding[:2] for finding in found(table(COMMA), text)] == [
        ("unknown-tile", 1),
        ("unknown-tile", 2),
    ]


def test_a_repair_keeps_the_separators(cli):
    path = write(table(COMMA), "10, 10, 10,\n7, 3,\n10, 99, 10,\n")
    assert cli("fix", "--repair", path).status == 0
    assert Path(path).read_text() == "10, 10, 10,\n7, 3, 10,\n10, 10, 10,\n"


@pytest.mark.parametrize(
    ("text", "key", "symbols"),
    [
        ("#,#,#,#\n#,@,>,#\n#,#,#,#\n", COMMA, LETTERS),
        ("########\n##@@>>##\n########\n", "cell-width = 2", [2 * mark for mark in LETTERS]),
    ],
)
def test_the_advice_of_a_refused_repair_can_be_followed(text, key, symbols, cli):
    result = cli("fix", "--repair", write(table("", LETTERS), text))
    assert key in result.out + result.err
    assert found(table(key, symbols), text) == []


def test_a_wrong_header_is_found_and_repaired(cli):
    toml = table('header = ["{} {height} {width}"]', LETTERS)
    assert found(toml, "1  12 03\n@.>\n...\n") == [("header-mismatch", 1, 4, 6)]
    assert cli("fix", "--repair", "map.txt").status == 0
    assert Path("map.txt").read_text() == "1  2 03\n@.>\n...\n"


@pytest.mark.parametrize("text", ["two by three\n@.>\n.?.\n", "@.>\n...\n"])
def test_a_header_that_fits_no_pattern_changes_nothing(text, cli):
    toml = table('header = ["{height} {width}"]', LETTERS)
    assert [rule for rule, *_ in found(toml, text)] == ["bad-header"]
    assert cli("fix", "--repair", "map.txt").status == 1
    assert Path("map.txt").read_text() == text


PLACED = table('header = ["{hero.column},{hero.row}"]', LETTERS)


def test_a_tile_that_the_header_places_stays_out_of_the_rows():
    file = load(PLACED, "1,0\n#..>\n....\n")
    assert words_of(file.level) == [list("#@.>"), list("....")]
    assert played(file.level, "dd").outcome == "won"
    assert saved_with(file, ["#..>", "..@."]) == "2,1\n#..>\n....\n"
    assert saved_with(file, ["....", "#@.>", "...."]) == "1,1\n....\n#..>\n....\n"
    assert level_text(file.level) == "1,0\n#..>\n....\n"


def test_a_tile_in_both_header_and_rows_stays_in_both():
    assert saved_with(load(PLACED, "1,0\n#@.>\n....\n"), ["#..>", "@..."]) == "0,1\n#..>\n@...\n"
    assert found(PLACED, "2,0\n#@.>\n....\n") == [("header-mismatch", 1, 1, 2)]


@pytest.mark.parametrize("place", ["0,0", "9,0"])
def test_the_header_cannot_put_the_player_in_a_wall_or_off_the_map(place):
    assert found(PLACED, f"{place}\n#..>\n....\n")[0][0] == "header-mismatch"


def test_a_resize_warns_of_header_lines_that_hold_the_old_size():
    level = load(table("header-lines = 1", LETTERS), "3\n@.>\n...\n").level
    warn = format_of(level.game).resize_warning
    assert "line 1 still says 3" in warn(level.edited(level.grid.with_margin(ord("."))))
    assert not warn(level)


def test_a_typo_does_not_start_the_footer():
    text = "@..>\nabcd\n....\nspeed 3\n"
    assert [f[:2] for f in found(table("footer = true", LETTERS), text)] == [("unknown-tile", 2)]


def test_a_range_is_a_tile_for_each_number_and_a_single_key_wins():
    more = '"20..29" = { name = "rock", is = "solid" }\n"25" = { name = "gem" }\n'
    level = load(table(COMMA, more=more), "7,-1,3\n20,25,29\n").level
    assert words_of(level)[1] == ["20", "25", "29"]
    assert [level.tiles.name(code) for code in level.grid.row(1)] == ["rock", "gem", "rock"]
    assert found(table(COMMA, more=more), "7,-1,3\n20,30,29\n") == [("unknown-tile", 2, 4, 6)]


def test_a_wide_range_counts_only_the_numbers_in_use():
    toml = table(COMMA, more='"1000..999999" = { is = "solid" }')

    def text(count):
        numbers = [str(number) for number in range(5000, 5000 + count)]
        return ",".join(["7", "3", *["-1"] * (count - 2)]) + "\n" + ",".join(numbers) + "\n"

    file = load(toml, text(245))
    assert len(file.level.tiles.codes) == 250
    assert words_of(file.level) == [line.split(",") for line in text(245).split()]
    assert file.game.fingerprint == game_from(toml).fingerprint
    assert found(toml, text(245)) == []
    (finding,) = mapkit.validate(write(toml, text(246))).findings
    assert (finding.rule, "only 250" in finding.message) == ("too-large", True)


NO_PLAYER = table("", ("#", ".", None, "$", ">"))


def test_reach_is_checked_only_from_a_given_start():
    text = ".#$\n.#>\n"
    assert found(NO_PLAYER, text) == []
    assert found(NO_PLAYER, text, options={"start": "1,1"})[0][0] == "unreachable"
    assert found(NO_PLAYER, text, options={"start": "1,2"}) == [("bad-start", 1, 2, 3)]
    assert found(NO_PLAYER, text, options={"start": "3,1"})[0][0] == "bad-start"


def test_a_game_with_no_player_is_played_from_its_start(cli):
    path = write(NO_PLAYER, "..$\n.#>\n")
    assert "--set start=ROW,COLUMN" in cli("play", path, "--moves", "d").err
    assert (
        "won" in cli("play", path, "--moves", "wdds", "--set", "start=2,1", "--format", "json").out
    )
    assert mapkit.solve(mapkit.load(path, options={"start": "2,1"})).moves == "wdds"
    assert cli("generate", "--game", "own", "--seed", "1", "-o", "map2.txt").status == 0
    assert set(Path("map2.txt").read_text()) == set("#.$>\n")


def test_a_table_says_which_tiles_may_stand_in_the_border():
    keys, text = 'enclosed = "border"', "####\n#@$>\n####\n"
    assert found(table(keys, LETTERS), text) == [("open-border", 2, 4, 5)]
    assert found(table(f'{keys}\nin-border = ["stairs"]', LETTERS), text) == []


@pytest.mark.parametrize("keys", ["", 'short-rows = "floor"', "several-levels = true"])
@pytest.mark.parametrize("floor", "-.=_*")
@pytest.mark.parametrize("title", ["", "Level 1\n"])
def test_a_row_of_sky_is_no_title(keys, floor, title):
    rows = [
        row.replace(".", floor) for row in (".......", ".......", ".@...>.", "###.###", ".......")
    ]
    level = load(table(keys, LETTERS.replace(".", floor)), title + "\n".join(rows) + "\n").level
    assert words_of(level) == [list(row) for row in rows]


@pytest.mark.parametrize("keys", ["", 'enclosed = "border"', "several-levels = true"])
def test_a_rectangle_of_the_games_own_tiles_is_all_rows(keys):
    chance = random.Random(keys)
    for symbols in ("#o@Bb", "02619", "*-=~_", "XaeGg", "#./*<"):
        game = game_from(table(keys, symbols))
        for _ in range(60):
            width = chance.randint(2, 6)
            alphabets = [chance.sample(symbols, chance.randint(1, 3)) for _ in range(4)]
            rows = [chance.choices(alphabet, k=width) for alphabet in alphabets]
            text = rows_of("".join)(rows)
            assert words_of(read_level(text.encode(), game, game.configure())) == rows


@pytest.mark.parametrize(
    ("keys", "more", "cause"),
    [
        (f"{COMMA}\ncell-width = 3", "", "cannot be used together"),
        ('separator = "|"', "", "it must be"),
        ("cell-width = 2", "", "at most 2 characters"),
        ("", "", "a word needs `separator`"),
        (COMMA, '"a,b" = { is = "solid" }', "does not hold the separator"),
        (COMMA, '"9..1" = { is = "solid" }', "from its lower number"),
        (COMMA, '"1..9" = { is = "solid" }\n"9..11" = { is = "floor" }', "overlap"),
        (f'{COMMA}\nheader = ["{{wide}}"]', "", "unknown field {wide}"),
        (f'{COMMA}\nheader = ["{{hero.row}}"]', "", "needs both"),
        (f'{COMMA}\nheader = ["{{heroe.row}}"]', "", "did you mean 'hero'"),
        (f'{COMMA}\nin-border = ["stairs"]', "", 'needs enclosed = "border"'),
    ],
)
def test_a_mistake_in_the_table_is_named(keys, more, cause):
    with pytest.raises(mapkit.MapkitError, match=cause.replace("{", r"\{")):
        game_from(table(keys, more=more))


@pytest.mark.parametrize("key", ["20..29", "20..9999"])
def test_a_range_is_listed_once_by_its_key(key, cli):
    more = f"'{key}' = {{ name = 'rock', is = 'solid' }}\n'25' = {{ name = 'ice' }}\n"
    write(table('separator = ","', more=more), "")
    listed = [line.split() for line in cli("games", "own").out.splitlines()]
    assert [words for words in listed if "rock" in words] == [[f"'{key}'", "rock"]]
    assert ["'25'", "ice"] in listed
