"""What users are told, and shown, about ice, teleports, one-way tiles and wrapping edges."""

from pathlib import Path

import pytest
from PIL import Image

import mapkit
from mapkit.tasks.distance import UNREACHABLE, steps_from_start
from tests.declared.specification import Game, table
from tests.declared.tables import findings, level_from, stored
from tests.support import EXAMPLES, ROOT, text_of

SLIDE = table("$>1}{VkD", slide=True)
WALK = table("$>1}{V~")
WRAP = table("$>", wrap=True)
MIDDLE = "@..../...../..$../...../....>"


def told(text, rows):
    report = mapkit.validate(stored(text, rows))
    return [(f.rule, f.line, f.column, f.message, f.hint) for f in report.findings]


def test_a_piece_that_no_slide_passes_is_given_a_wall_to_stop_against():
    assert findings(WALK, MIDDLE) == []
    ((rule, line, column, _, hint),) = told(SLIDE, MIDDLE)
    assert (rule, line, column) == ("unreachable", 3, 3)
    assert hint == "put a solid at 1:2, for a slide to end against"


def test_a_repair_on_ice_leaves_a_level_that_can_be_won(cli):
    assert cli("fix", "--repair", stored(SLIDE, MIDDLE)).status == 0
    rows = "/".join(Path("map.own").read_text().split())
    assert rows.replace("#", ".") == MIDDLE
    assert Game(rows, slide=True).fewest_moves()


def test_a_hint_says_when_the_opening_must_not_be_ice():
    ((*_, hint),) = told(WALK, "######/#@~#>#/######")
    assert hint == "open the wall at 2:4, with floor rather than ice"


def test_ice_is_ground_and_no_piece(cli):
    assert cli("stats", stored(WALK, "@~~$>"), "--format", "json").json["files"][0]["pieces"] == 3


UNMARKED = """
[games.own.tiles]
"#" = { is = "solid" }
"_" = { is = "floor" }
"." = { is = "ice" }
"P" = { is = "player" }
"*" = { is = "collect" }
"E" = { is = "exit" }

[[files]]
match = "*.txt"
game = "own"
"""


def test_a_level_in_sokobans_signs_is_fixed_as_the_game_that_is_named_for_it(cli):
    rows = "#########/#P..*..E#/#..._...#/#..*..*.#/#########"
    assert cli("fix", stored(UNMARKED, rows.replace("/", " /", 1), "a.txt")).status == 0
    assert Path("a.txt").read_text() == text_of(rows)


def test_a_folder_with_no_maps_names_the_games_that_have_no_extension(cli):
    Path("new").mkdir()
    stored(UNMARKED, "P*E", "new/a.level")
    assert "no [[files]] block names any there as own" in cli("solve", "new").err


def test_a_one_way_tile_that_shuts_a_piece_in_is_named():
    assert [found[::4] for found in told(WALK, "$}@.>")] == [
        ("unreachable", "remove the one-way at 1:2")
    ]


@pytest.mark.parametrize(
    ("rows", "rule", "column", "words"),
    [
        ("@1#>", "missing-piece", 2, "has no other end"),
        ("@11#1>", "extra-piece", 5, "appears 3 times, but the limit is 2"),
    ],
)
def test_a_teleport_without_one_other_end_is_the_only_finding(rows, rule, column, words):
    ((found, _, found_column, message, _),) = told(WALK, rows)
    assert (found, found_column) == (rule, column)
    assert words in message


@pytest.mark.parametrize("count", ['"1"', '"3.."', '"..1"'])
def test_a_teleport_cannot_be_counted_other_than_in_pairs(cli, count):
    text = WALK.replace("is = ['teleport']", f"is = ['teleport'], count = {count}")
    result = cli("validate", stored(text, "@>"))
    assert result.status == 2
    assert "'count': a level has none or two of a teleport" in result.err


@pytest.mark.parametrize(
    ("rows", "column", "hint"),
    [
        ("@>}$", 4, "after the collect at 1:4 no way leads to an exit"),
        ("${@}$", 1, "no way leads between the collect at 1:1 and the collect at 1:5"),
    ],
)
def test_a_move_with_no_way_back_makes_a_level_unwinnable(rows, column, hint):
    text = WALK if ">" in rows else table("${}", win=("collect-all",))
    ((rule, _, found_column, _, found_hint),) = told(text, rows)
    assert (rule, found_column) == ("unwinnable", column)
    assert found_hint.startswith(hint)


@pytest.mark.parametrize(
    ("text", "rows", "drawn", "keys"),
    [
        (SLIDE, "@.../###./>...", "@ > > v/# # # v/> < < <", "dsa"),
        (WALK, "@.1#1.>", "@ > 1 # 1 > >", "dddd"),
        (WRAP, ".@#>.", "< @ # > <", "aaa"),
    ],
)
def test_a_drawn_route_follows_each_move_to_its_end(cli, text, rows, drawn, keys):
    shown = cli("solve", stored(text, rows)).out
    assert shown.startswith(text_of(drawn))
    assert f"Keys: {keys}\n" in shown


def changed_cells(rows, text):
    """The columns of a level of one row in which `--route` changes the picture."""
    level = mapkit.load(stored(text, rows))
    pictures = []
    for name, route in (("plain.png", False), ("route.png", True)):
        mapkit.export(level, name, route=route, tile_size=16)
        with Image.open(name) as picture:
            boxes = [(16 * column, 0, 16 * column + 16, 16) for column in range(len(rows))]
            pictures.append([picture.convert("RGB").crop(box).tobytes() for box in boxes])
    return {column for column, (a, b) in enumerate(zip(*pictures, strict=True)) if a != b}


def test_a_pictured_route_covers_a_slide_and_leaves_out_what_is_jumped_over():
    assert changed_cells("@....>..", SLIDE) - {0, 5} == {1, 2, 3, 4}
    assert changed_cells("@~~c~>~", table("$>~c")) - {0, 5} == {1, 2, 3, 4}
    assert changed_cells("@.1...1.>", WALK) - {0, 2, 6, 8} == {1, 7}
    assert changed_cells(".@.#.>.", WRAP) - {1, 5} == {0, 6}


@pytest.mark.parametrize(
    ("text", "rows", "steps"),
    [
        (SLIDE, "@..../####./>....", {4: 1, 2: 1, 14: 2, 10: 3}),
        (WALK, "@1#1>#.", {3: 1, 4: 2, 6: UNREACHABLE}),
        (WALK, "..}@>", {2: UNREACHABLE, 4: 1}),
        (WRAP, "@...>", {4: 1, 3: 2}),
    ],
)
def test_the_distance_from_the_start_is_counted_in_moves(text, rows, steps):
    level = level_from(text, rows)
    assert {cell: steps_from_start(level, cell) for cell in steps} == steps


def test_so_longs_warning_about_the_exit_knows_of_teleports():
    text = '[games.own]\nlike = "so_long"\nextension = ".own"\ntiles.T.is = "teleport"'
    assert [rule for rule, *_ in findings(text, "1111111/1P0EC01/1111111")] == ["exit-in-the-way"]
    assert findings(text, "1111111/1TPECT1/1111111") == []


def test_a_course_that_is_too_large_to_solve_is_refused_but_checked(cli):
    rows = "/".join(["@" + "." * 500 + ">", *["." * 502] * 499, "." * 501 + "$"])
    result = cli("solve", stored(SLIDE, rows))
    assert result.status == 2
    assert "the solver takes 250,000" in result.err
    assert findings(SLIDE, rows.replace("/...", "/..$", 1)) == [("unreachable", 2, 3)]


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("ice/*.rink")), ids=lambda path: path.name)
def test_an_example_is_won_in_as_many_moves_as_the_rules_need(path):
    fewest = Game("/".join(path.read_text().split()), slide=True).fewest_moves()
    solution = mapkit.solve(mapkit.load(path))
    assert (solution.length, solution.optimal) == (fewest, True)


def test_the_page_shows_real_output(cli):
    blocks = (ROOT / "docs/ice.md").read_text().split("```")
    Path("mapkit.toml").write_text(blocks[1].removeprefix("toml\n"))
    command, _, output = blocks[3].removeprefix("console\n").partition("\n")
    rows = [line.partition("| ")[2] for line in output.splitlines() if line[2:3].isdigit()]
    Path("pond.rink").write_text("\n".join(rows) + "\n")
    assert cli(*command.split()[2:]).out == output
