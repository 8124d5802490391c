"""A guess never writes: words are not tiles, and what is no map is left alone."""

import random

import pytest

import mapkit
from mapkit.core.parts import samples_of
from mapkit.formats.level_io import level_bytes
from mapkit.games import BUILT_IN
from tests.support import table

ROOM = ["1111111", "1P0C0E1", "1000001", "1000001", "1111111"]
NOTES = [
    " // collect coins",
    "// collect coins",
    "\t# start",
    "  <- exit",
    "<- the exit",
    " # P",
    " ; 2 coins",
    " (exit)",
    " a coin",
    " START",
    " /* pec */",
    " // 1111111",
    " -- départ",
    " <!-- top -->",
    "coins",
]
LINES = [
    "Level 1",
    "# the end",
    "// 1P0C0E1",
    "title",
    "; by me",
    "1 player map",
    "  My first level  ",
    "PEPE",
    "Piece",
    "# 1111111",
    "<!-- x -->",
    "P <- player",
]


def text(rows):
    return "".join(row + "\n" for row in rows)


def rules(source, game="so_long"):
    return [finding.rule for finding in mapkit.validate(mapkit.loads(source, game=game)).findings]


def fixed(source, game="so_long", **how):
    return level_bytes(mapkit.fix(mapkit.loads(source, game=game), **how).map._file.level).decode()


def assert_passed_over(plain, wordy, game="so_long"):
    assert mapkit.loads(wordy, game=game).rows == mapkit.loads(plain, game=game).rows, wordy
    assert sorted(rules(wordy, game)) == sorted([*rules(plain, game), "unknown-tile"]), wordy
    assert fixed(wordy, game, repair=True) == fixed(plain, game, repair=True), wordy


@pytest.mark.parametrize("note", NOTES)
@pytest.mark.parametrize("noted", [[0], [1], [4], [1, 2, 3], [0, 1, 2, 3, 4]])
def test_a_note_after_a_row(note, noted):
    wordy = text(row + note * (number in noted) for number, row in enumerate(ROOM))
    if note != "coins" or len(noted) < 3:  # with no gap, only the other rows show where one ends
        assert_passed_over(text(ROOM), wordy)
    assert fixed(wordy) == wordy


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("at", [0, 2, 5])
@pytest.mark.parametrize("top", ["1111111", "1110111"])
def test_a_line_of_words(line, at, top):
    rows = [top, *ROOM[1:]]
    wordy = text([*rows[:at], line, *rows[at:]])
    assert_passed_over(text(rows), wordy)
    assert fixed(wordy) == wordy


@pytest.mark.parametrize("title", ["7 5", "7x5", "=======", "---"])
def test_a_title_with_no_word_in_it(title):
    assert_passed_over(text(ROOM), text([title, *ROOM]))


@pytest.mark.parametrize("row", ["1XMXMX1", "1lOOOl1", "1 xyz 1", "1//##/1", "#000001", "XXXXXXX"])
def test_unknown_tiles_in_a_row_are_no_words(row):
    assert mapkit.loads(text([*ROOM[:2], row, *ROOM[3:]]), game="so_long").rows[2] == row


@pytest.mark.parametrize("game", ["copa", "labirinto", "2048"])
@pytest.mark.parametrize("words", ["// go here", "<- start", "Level one"])
def test_words_in_the_other_games(game, words):
    rows = samples_of(BUILT_IN.named(game)).good.text.splitlines()
    for wordy in (
        [words, *rows],
        [*rows[:2], words, *rows[2:]],
        [rows[0], f"{rows[1]} {words}", *rows[2:]],
    ):
        assert_passed_over(text(rows), text(wordy), game)


@pytest.mark.parametrize("note", [" // 10 C", " # start", " <- trop court", " /* P */"])
@pytest.mark.parametrize("rows", [["1", "P", "1"], ["11", "10", "11"], [ROOM[0], "10", *ROOM[1:]]])
def test_a_note_after_a_very_short_row(rows, note):
    plain, wordy = text(rows), text([rows[0], rows[1] + note, *rows[2:]])
    assert mapkit.loads(wordy, game="so_long").rows == mapkit.loads(plain, game="so_long").rows
    assert sorted(rules(wordy)) == sorted([*rules(plain), "unknown-tile"])


@pytest.mark.parametrize("note", [" ; mur", " -> A", " # A B C", " (départ)", " // 2 4"])
@pytest.mark.parametrize("row", ["2 . . 4", "2;0;0;4"])
def test_a_note_after_numbers(row, note):
    assert_passed_over(text([row] * 4), text([row + note, row, row, row]), "2048")


def test_a_note_is_found_at_its_place():
    report = mapkit.validate(
        mapkit.loads(text(["Level 1", *ROOM[:1], ROOM[1] + "  // hi", *ROOM[2:]]))
    )
    assert [(finding.cells, finding.count) for finding in report.findings] == [
        (((1, 1), (3, 10)), 2)
    ]


def test_safe_fixes_work_around_words():
    typed = " Level one \r\n\r\n 1111111\r\n1p0c0E1  // collect coins \r\n1111111 \r\n"
    assert fixed(typed) == " Level one \n1111111\n1P0C0E1  // collect coins \n1111111\n"


def test_real_maps_with_a_note(corpus):
    chance = random.Random(3)
    valid = [row["file"] for row in table(corpus / "so_long.tsv") if row["errors"] == "-"]
    for name in valid:
        rows = list(mapkit.load(corpus / "so_long" / name).rows)
        wordy = list(rows)
        wordy[chance.randrange(len(rows))] += chance.choice(NOTES)
        # As wide as the map, a word of tile letters alone is a row.
        lines = [line for line in LINES if line != "PEPE" or len(rows[0]) != 4]
        wordy.insert(chance.randrange(len(rows) + 1), chance.choice(lines))
        assert_passed_over(text(rows), text(wordy))


MAKEFILE = b"NAME = so_long\r\nCC = cc\r\n\r\nall: $(NAME)\r\n\t$(CC) -o $(NAME) main.c  \r\n"
SOURCE = b'char *map[] = {\n"11111",\n"1pCE1",\n"11111",\n};\nint main(void)\n{\n\treturn 0;\n}\n'


@pytest.mark.parametrize("content", [MAKEFILE, SOURCE, b"#######\r\n#P0C0E#\r\n#######\r\n"])
@pytest.mark.parametrize("name", ["Makefile", "a.ber"])
def test_what_is_mostly_not_tiles_is_left_alone(cli, write, name, content):
    path = write(name, content)
    result = cli("fix", "--game", "so_long", "--repair", "--no-final-newline", path)
    assert (result.status, path.read_bytes()) == (1, content)
    assert "mostly not the tiles of so_long" in result.out
    assert {finding.fix for finding in mapkit.validate(path, game="so_long").findings} == {None}


ELEMENTS = ["NO n.xpm", "SO s.xpm", "WE w.xpm", "EA e.xpm", "F 1,2,3", "C 4,5,6", ""]
HALL = ["1" * 60, *["1" + "0" * 58 + "1"] * 30, "1N" + "0" * 57 + "1", "1" * 60]


@pytest.mark.parametrize(
    ("name", "flags", "rows", "other"),
    [
        ("a.ber", [], [*ELEMENTS, *HALL], "cub3D"),
        ("a.cub", ["--game", "so_long"], [*ELEMENTS, *HALL], "cub3D"),
        ("a.ber", [], [*["0" * 20] * 15, "", "1,1", "2,1", "E"], "A-Maze-ing"),
        ("a.maze", [], [*ROOM[:-1], "1111111\r"], "so_long"),
    ],
)
def test_another_games_file_is_left_alone_whatever_its_name(cli, write, name, flags, rows, other):
    content = text(rows).encode()
    path = write(name, content)
    assert f"looks like a map of {other}" in cli("fix", "--repair", *flags, path).out
    assert path.read_bytes() == content
    assert "mapkit fix" not in cli("validate", *flags, path).out


def test_a_stray_letter_does_not_make_a_map_another_games(cli, write):
    path = write("a.ber", "11111/10N01/10001/11111/")
    assert cli("fix", "--repair", path).status == 0


def test_walls_of_another_character_are_another_notation():
    typed = [
        "#########",
        "#P000000#",
        "#000#000#",
        "#0000000#",
        "#0000000#",
        "#0C000E0#",
        "#########",
    ]
    assert fixed(text(typed), repair=True) == text(typed)


def test_a_weak_guess_at_the_game_is_named_and_fixes_nothing(cli, write):
    content = b"1111111\r\n1PXC0E1\r\n1XYZ001\r\n1111111\r\n"
    path = write("map", content)
    assert "read as so_long, going by its content" in cli("validate", path).out
    assert "only a guess" in cli("fix", path).out
    assert path.read_bytes() == content
    cli("fix", path, "--game", "so_long")
    assert path.read_bytes() == content.replace(b"\r", b"")


@pytest.mark.parametrize(
    ("rule", "kept"),
    [
        ("unknown-tile", "1P0X0E1 // hi"),
        ("blank-line", "\n\n"),
        ("whitespace", " 10"),
        ("letter-case", "c"),
        ("line-endings", "\r\n"),
        ("not-rectangular", "\n111111\r\n"),
        ("extra-piece", "E0E"),
        ("open-border", "1110111"),
    ],
)
def test_an_ignored_rule_is_never_repaired(cli, write, rule, kept):
    typed = "1110111\r\n1P0X0E1 // hi\r\n\r\n 1000c01\r\n10E0E01\r\n111111\r\n"
    path = write("a.ber", typed.encode())
    assert cli("fix", path, "--repair", "--ignore", rule).status == 0
    after = path.read_bytes().decode()
    assert kept.replace("\r", "") in after.replace("\r", "")
    assert ("\r" in after) == (rule == "line-endings")
    assert {finding.rule for finding in mapkit.validate(path).findings} == {rule}


def test_a_repair_that_cannot_work_is_not_offered(cli, write):
    result = cli("validate", write("a.ber", "1111/1PE1/1111"))
    assert "--repair" not in result.out
    assert mapkit.validate("a.ber").findings[0].fix is None


def test_a_repair_goes_around_the_exit():
    assert rules(fixed(text(["1111111", "1P0E1C1", "1000111", "1111111"]), repair=True)) == []
