"""Words are not tiles, in any game: lines of words above, below or beside a valid map."""

import importlib
import sys
from functools import cache

import pytest

from mapkit.check.checker import check
from mapkit.check.fixer import fix
from mapkit.core.map_file import Settings
from mapkit.core.parts import samples_of
from mapkit.core.text import Text
from mapkit.formats.level_io import level_bytes, read_map
from mapkit.games import BUILT_IN
from mapkit.games.declared.game import game_of
from mapkit.games.declared.table import presets
from tests.declared.tables import game_from, toml
from tests.support import ROOT, text_of

TITLES = [
    "Level 1", "My set", "THE END", "Title: The first one", "Author: me@example.org", "v1.2",
    "# a comment", "// start here", "<!-- top -->", "### Level 3", "1. Easy", "[intro]", "Maze",
    "2026", "1999", "2001", "2026-12-25", "(c) 2011", "10 coins to collect", "1 player",
    "no doors", "so much fun", "we won", "f is for floor", "NO WAY OUT", "C is a language",
    "moves are limited", "The smallest layout.", "Go on... you can do it.", "Hello, world!",
    "P is Pac-Man, G a ghost", "Eat 100% of the dots", "Push $ onto .", "Niveau très facile",
    "Größe: klein", "Уровень 1", "第一关", "レベル 1", "המבוך", "nível fácil", "----", "-" * 40,
    "*****", "* * *", "=======", "~~~~~~", "-=-=-=-=-", "--- Level 2 ---", "*** bonus ***",
    "== 3 ==", "Dead end", "••••••",
    "**********\n*        *\n* My set *\n**********", "________________",
    "##########\n# My set #\n##########",
    "############\n#          #\n#   2026   #\n#          #\n############",
    "+--------+\n| My set |\n+--------+",
    "**********\n* My set *\n**********",
    "%%%%%%%%%%%%\n% My world %\n%%%%%%%%%%%%",
    "╔══════╗\n║ Easy ║\n╚══════╝",
    "A title\n=======",
]  # fmt: skip
NOTES = [" // start here", "  <- the top", "\t# first row", " (départ)", " start", "  ; by me"]

ROOM = "#######/#@.$..#/#...>.#/#######/"
TABLES = {
    "walled": (toml(keys='enclosed = "border"'), ROOM),
    "open": (toml(), "@..$../..#.../....>./"),
    "ragged": (
        toml(keys='enclosed = "reach"\nshort-rows = "floor"'),
        "#####/#@.$###/#..>..#/#######/",
    ),
    "several": (toml(keys='enclosed = "border"\nseveral-levels = true\ncomment = "!"'), ROOM),
}
NAMES = [*(game.name for game in BUILT_IN), "template", *TABLES]


@cache
def game_and_map(name):
    if name in TABLES:
        return game_from(TABLES[name][0]), text_of(TABLES[name][1])
    if name == "template":
        sys.path.append(str(ROOT / "docs"))
        game = importlib.import_module("template").GAME
        sys.path.remove(str(ROOT / "docs"))
    else:
        game = BUILT_IN.named(name)
    return game, samples_of(game).good.text


def read(game, text):
    return read_map(Text.decode(text.encode()), game, Settings(game.configure()), None)


def around(clean, titles):
    for title in titles:
        for gap in ("\n", "\n\n"):
            yield title, title + gap + clean
            yield title, clean[:-1] + gap + title + "\n"


def beside(game, clean, notes):
    lines, rows = clean.split("\n"), read(game, clean).level.source.lines
    for note in notes:
        for noted in ([rows[0]], [rows[1]], [rows[-1]], rows):
            yield (
                note,
                "\n".join(
                    line + note if number in noted else line for number, line in enumerate(lines, 1)
                ),
            )


def broken_promise(game, clean, words, wordy):
    """What is wrong with the way that a valid map with words is read and fixed, if anything."""
    file, plain = read(game, wordy), read(game, clean).level
    if [level.grid for level in file.levels] != [plain.grid]:
        return "the words were read as tiles"
    level = file.level
    source, is_reported = level.source, any(fault.is_error for fault in check(level))
    if not is_reported and (source.notes or set(source.prose_lines) - set(source.allowed_prose)):
        return "the words were passed over with no finding"
    typed, safe = source.text.string, level_bytes(fix(level).level).decode()
    if [line for line in safe.split("\n") if line] != [line for line in typed.split("\n") if line]:
        return "a safe fix changed a line"
    repaired = level_bytes(fix(level, repair=True).level).decode()
    if repaired != safe and repaired.strip("\n") != clean.strip("\n"):
        return "a repair gave another map"
    return None


def broken_promises(game, clean, texts):
    found = ((broken_promise(game, clean, words, wordy), wordy) for words, wordy in texts)
    return [(promise, wordy) for promise, wordy in found if promise]


@pytest.mark.parametrize("name", NAMES)
def test_words_above_or_below_a_map(name):
    game, clean = game_and_map(name)
    assert broken_promises(game, clean, around(clean, TITLES)) == []


@pytest.mark.parametrize("name", NAMES)
def test_words_beside_a_map(name):
    game, clean = game_and_map(name)
    assert broken_promises(game, clean, beside(game, clean, NOTES)) == []


@pytest.mark.parametrize("name", NAMES)
def test_a_note_that_reads_as_cells_is_not_built_into_the_map(name):
    game, clean = game_and_map(name)
    for _, wordy in beside(game, clean, ["  v0.3.1", "  100%?", " #1!", "  уровень 1"]):
        repaired = level_bytes(fix(read(game, wordy).level, repair=True).level).decode()
        assert repaired in (wordy, clean)


PLAIN_SOKOBAN = game_of(presets()["sokoban"]._replace(notation="plain"))
SOKOBAN = BUILT_IN.named("sokoban")
LEVEL = "#####\n#@$.#\n#####"


@pytest.mark.parametrize(
    "unreadable",
    [
        "12#|#@3-$3-2.#|12#",
        "5#|#pb.#|5#",
        "5#\n#@$.#\n5#",
        "7#\n#@2(-)$.#\n2#3-2#\n-5#",
        ">#####\n>#@$.#\n>#####",
        "> > #####\n> > #@$.#\n> > #####",
        "// #####\n// #@$.#\n// #####",
        '"#####",\n"#@$.#",\n"#####"',
        "<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>",
        "\t#####\n\t#@$.#\n\t#####",
        "######\n#pb .#\n######",
        "#########\n#@ you$.#\n#########",
        "WWWWW\nWpbgW\nWWWWW",
        "11111\n12341\n11111",
        "█████\n█@$.█\n█████",
        "@$.",
    ],
)
@pytest.mark.parametrize("title", ["", "Two\n"])
def test_a_level_that_cannot_be_read_is_a_finding(unreadable, title):
    levels = read(PLAIN_SOKOBAN, f"One\n{LEVEL}\n\n{title}{unreadable}\n\nThree\n{LEVEL}\n").levels
    assert [any(fault.is_error for fault in check(level)) for level in levels] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize("rows", ["12#|#@3-$3-2.#|12#", "5#\n#@$.#\n5#", "5#|#@(-)$.#|5#"])
def test_run_length_rows_are_named_and_left_alone(rows):
    level = read(PLAIN_SOKOBAN, rows).level
    assert check(level)[0].hint.startswith("run-length rows are not read")
    assert fix(level, repair=True).changes == ()


@pytest.mark.parametrize(
    "between",
    ["Solution:\nuuLLdrrU\n3r2(lU)d\nRRllu", "# wall, @ player, $ box, . goal", "#2", "-----"],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_what_stands_between_levels_is_no_level(between, gap):
    levels = read(SOKOBAN, gap.join([LEVEL, between, LEVEL])).levels
    assert [level.grid for level in levels] == [read(SOKOBAN, LEVEL).level.grid] * 2


SCENE = "NO n.xpm\nSO s.xpm\nWE w.xpm\nEA e.xpm\nF 1,2,3\nC 4,5,6\n\n111\n1N1\n111\n"


@pytest.mark.parametrize(
    ("line", "safe", "repaired"),
    [
        ("no n.xpm", "NO n.xpm", "NO n.xpm"),
        ("no doors", "no doors", None),
        ("no a.xpm\nNO n.xpm", "no a.xpm\nNO n.xpm", "NO n.xpm"),
        ("NO DOORS\nNO n.xpm", "NO DOORS\nNO n.xpm", "NO n.xpm"),
        ("NO\nNO n.xpm", "NO\nNO n.xpm", "NO n.xpm"),
    ],
)
def test_a_scene_keeps_the_line_that_has_the_path(line, safe, repaired):
    level = read(BUILT_IN.named("cub3d"), SCENE.replace("NO n.xpm", line)).level
    assert level_bytes(fix(level).level).decode() == SCENE.replace("NO n.xpm", safe)
    lines = level_bytes(fix(level, repair=True).level).decode().split("\n")
    north = [line for line in lines if line.upper().startswith("NO")]
    assert north == [repaired or "NO ./textures/north.xpm"]


@pytest.mark.parametrize(
    "rows", ["0110/1001/1001/0110", "41527/63018/72954/18360/50746", "A1F3/07BC/D2E9/5C60"]
)
@pytest.mark.parametrize("target", [".", "table.txt"])
def test_a_table_of_digits_is_not_changed(cli, write, rows, target):
    path = write("table.txt", f"{rows}//0,0/3,3/")
    before = path.read_bytes()
    cli("fix", target, "--repair")
    assert path.read_bytes() == before


@pytest.mark.parametrize("footer", ["0,0/3,2/EEESS/", "0 0/3 2/EEESS/"])
def test_a_maze_with_all_its_marks_is_repaired_in_a_folder(cli, write, footer):
    path = write("out.txt", f"5513/956A/C57E//{footer}")
    assert cli("fix", ".", "--repair").status == 0
    assert path.read_text().startswith("D513")


def test_a_walled_room_with_undeclared_pieces_is_no_banner():
    level = read(BUILT_IN.named("cub3d"), SCENE + "\n1111111\n100coc1\n1111111\n").level
    assert (level.grid.height, list(level.source.prose_lines)) == (7, [])
