"""One cause gives one finding, at the right line and column."""

import json
from pathlib import Path

import pytest

import mapkit
from mapkit.check.checker import check
from mapkit.check.manual import sample_file
from mapkit.core.parts import all_rules, samples_of
from mapkit.core.registry import FATAL_RULES
from mapkit.games import BUILT_IN
from mapkit.tasks.find import find_maps
from tests.support import EXAMPLES, every_game, table, text_of

COPA = samples_of(BUILT_IN.named("copa")).good.text
LABIRINTO = samples_of(BUILT_IN.named("labirinto")).good.text


def found(rows, game="so_long", **options):
    report = mapkit.validate(mapkit.loads(text_of(rows), game=game, options=options))
    return [(finding.rule, finding.line, finding.column) for finding in report.findings]


def only_finding(rows, game="so_long"):
    (finding,) = mapkit.validate(mapkit.loads(text_of(rows), game=game)).findings
    return finding


@pytest.mark.parametrize(
    "rows", ["11111/1PCE1/11111", "11111/1PCE1/11111/", "11111/1PCE1/11111/10001/11111"]
)
def test_valid(rows):
    assert found(rows) == []


@pytest.mark.parametrize(
    ("rows", "rule", "line", "column"),
    [
        ("11111\r/1PCE1\r/11111\r/", "line-endings", None, None),
        ("11111\r1PCE1\r11111", "line-endings", None, None),
        ("\ufeff11111/1PCE1/11111", "encoding", None, None),
        ("", "empty-file", None, None),
        (" /\t//", "empty-file", None, None),
        ("/11111/1PCE1/11111", "blank-line", 1, 1),
        ("11111//1PCE1/11111", "blank-line", 2, 1),
        ("11111/1PCE1/11111//", "blank-line", 4, 1),
        ("11111/1PCE1/11111/  ", "blank-line", 4, 1),
        ("11111/1PCE1 /11111", "whitespace", 2, 6),
        ("11111/\t1PCE1/11111", "whitespace", 2, 1),
        ("1 1 1 1 1/1 P C E 1/1 1 1 1 1", "whitespace", 1, 2),
        ("11111/ PCE1/11111", "whitespace", 2, 1),
        ("11111/1PcE1/11111", "letter-case", 2, 3),
        ("11111/1pce1/11111", "letter-case", 2, 2),
        ("111111/1PCEe1/111111", "unknown-tile", 2, 5),
        ("111111/1PC E1/111111", "unknown-tile", 2, 4),
        ("111111/1PCéE1/111111", "unknown-tile", 2, 4),
        ("11X11/1PCE1/11111", "unknown-tile", 1, 3),
        ("Level 1/11111/1PCE1/11111", "unknown-tile", 1, 1),
        ("title/11111/1PCE1/11111", "unknown-tile", 1, 1),
        ("11111/1PCE1/11111/# the end", "unknown-tile", 4, 1),
        ("1,1,1,1,1/1,P,C,E,1/1,1,1,1,1", "unknown-tile", 1, 2),
        ("11111/1PCE1/1111", "not-rectangular", 3, 5),
        ("1111/1PCE1/11111", "not-rectangular", 1, 5),
        ("11111/1PCE01/11111", "not-rectangular", 2, 6),
        ("11111/1PCE10/11111", "not-rectangular", 2, 6),
        ("11111/1P1C1/10/1E111/11111", "not-rectangular", 3, 3),
        ("11111/PCE1/11111", "not-rectangular", 2, 1),
        ("1111111/1P1C1E1/100001/1111111", "not-rectangular", 3, 7),
        ("11111/1PCE1\xa0/11111", "unknown-tile", 2, 6),
        ("11111/1P\u200bCE1/11111", "unknown-tile", 2, 3),
        ("11111/1PC\tE1/11111", "unknown-tile", 2, 4),
        ("11111/1P\u0421E1/11111", "unknown-tile", 2, 3),
        ("11111/1\uff30CE1/11111", "unknown-tile", 2, 2),
        ("C1111/1PCE1/11111", "open-border", 1, 1),
        ("P1111/10CE1/11111", "open-border", 1, 1),
        ("11111/1PCE1", "too-small", None, None),
        ("01111/1PCE1/11111", "open-border", 1, 1),
        ("11111/1PCE0/11111", "open-border", 2, 5),
        ("11111/P0CE1/11111", "open-border", 2, 1),
        ("11111/10CE1/11111", "missing-piece", None, None),
        ("111111/1PCEE1/111111", "extra-piece", 2, 5),
        ("111111/1PCEP1/111111", "extra-piece", 2, 5),
        ("111111/1PE1C1/111111", "unreachable", 2, 5),
        ("11111/1PC11/111E1/11111", "unreachable", 3, 4),
        ("111111/1P1CE1/111111", "unreachable", 2, 4),
        ("11111/1PEC1/11111", "exit-in-the-way", 2, 4),
    ],
)
def test_one_cause_one_finding(rows, rule, line, column):
    assert found(rows) == [(rule, line, column)]


@pytest.mark.parametrize(
    ("rows", "options", "rules"),
    [
        ("11111/1PEC1/11111", {"exit-blocks": True}, ["unreachable"]),
        ("111111/1PXCE1/111111", {"enemies": "X"}, ["enemy-in-the-way"]),
        ("111111/1PCEe1/111111", {"enemies": "e"}, []),
        ("11111/1PCE1/11111", {"spawn-distance": 2}, ["spawn-distance"]),
        ("11111/1PCE1/11111", {"spawn-distance": 1}, []),
        ("11111/1PCE1/11111", {"screen": "160x96"}, []),
        ("11111/1PCE1/11111", {"screen": "159x96"}, ["larger-than-screen"]),
    ],
)
def test_options(rows, options, rules):
    assert [rule for rule, _, _ in found(rows, **options)] == rules


def test_independent_faults_are_all_reported_at_their_true_positions():
    assert found("/  1110111/  1P0E1c1/  1111111") == [
        ("blank-line", 1, 1),
        ("whitespace", 2, 1),
        ("letter-case", 3, 8),
        ("open-border", 2, 6),
        ("unreachable", 3, 8),
    ]


def test_a_gap_in_a_short_top_row_is_a_fault_of_its_own():
    assert found("0111/1PCE1/11111") == [("not-rectangular", 1, 5), ("open-border", 1, 1)]


def test_an_ignored_unknown_tile_still_opens_the_border():
    report = mapkit.validate(mapkit.loads("11X11\n1PCE1\n11111"), ignore=["unknown-tile"])
    assert [finding.rule for finding in report.findings] == ["open-border"]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("111111/1PC\tE1/111111", "a tab"),
        ("111111/1PC\xa0E1/111111", "no-break space"),
        ("111111/1PCOE1/111111", "the floor is the digit '0'"),
        ("111111/1PCXE1/111111", "--set enemies=X"),
        ("11111/1P\u0421E1/11111", "the Latin letter 'C'"),
        ("11111/1PCE1/11111/\x1a", "holds '\\x1a'"),
        ("Level 1/11111/1PCE1/11111", "title"),
        ("1,1,1,1,1/1,P,C,E,1/1,1,1,1,1", "commas"),
        ("111111/1PE1C1/111111", "open the wall at 2:4"),
    ],
)
def test_the_finding_says_what_to_do(rows, words):
    finding = only_finding(rows)
    assert words in f"{finding.message} {finding.hint}"


def test_padding_is_safe_to_drop_only_if_the_row_then_fits():
    assert only_finding("11111/1PCE1 /11111").fix == "safe"
    assert only_finding("11111/1PCE1/1111 ").fix == "repair"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_one_warning(encoding):
    report = mapkit.validate(mapkit.loads("\ufeff11111\n1PCE1\n11111".encode(encoding)))
    assert report.valid
    assert [finding.rule for finding in report.findings] == ["encoding"]


@pytest.mark.parametrize(
    ("name", "rule"), [("noext", "extension"), ("a.BER", "extension"), (".ber", "hidden-name")]
)
def test_file_names(write, name, rule):
    report = mapkit.validate(write(name, "11111/1PCE1/11111"))
    assert [finding.rule for finding in report.findings] == [rule]


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("copa", COPA.lower()),
        ("copa", COPA.replace(" ", ".")),
        ("copa", "\n \n" + COPA.replace("\n", "  \r\n") + "\n"),
        ("labirinto", "\n" + LABIRINTO.lower().replace("\n", " \r\n")),
        ("2048", '"2","0","0","4"/' * 4),
        ("2048", "2,,,4/,,,/;8;;/\t\t2\t/"),
        ("2048", "2,0,0,4/0;8;0;0/.\t.\t.\t./ .  . 2 . /"),
    ],
)
def test_the_other_games_forgive_how_a_map_was_typed(game, text):
    assert found(text, game) == []


def test_copa_says_the_spawn_distance():
    near = COPA.replace("G", " ").replace("#P    #       #", "#P    #      G#")
    finding = only_finding(near, "copa")
    assert (finding.line, finding.column) == (12, 14)
    assert "distance 5" in finding.message


@pytest.mark.parametrize(("column", "rules"), [(6, ["spawn-distance"]), (7, [])])
def test_copa_spawns_must_be_more_than_ten_away(column, rules):
    rows = [["#"] * 15] + [["#", *" " * 13, "#"] for _ in range(13)] + [["#"] * 15]
    rows[1][1], rows[6][column], rows[13][13] = "J", "C", "G"
    rows[13][1:10] = "EABIRFPPP"
    assert [rule for rule, _, _ in found("/".join(map("".join, rows)), "copa")] == rules


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("....T...T.", "....T...T4", "missing-piece"),
        (".T...F..T.", ".FFF.F..T.", "extra-piece"),
        ("....G.....", "TTTTGTTTTT", None),
    ],
)
def test_labirinto_counts(old, new, rule):
    rules = [name for name, _, _ in found(LABIRINTO.replace(old, new), "labirinto")]
    assert rules == ([rule] if rule else [])


def test_labirinto_bars_the_last_row_only_when_somebody_starts_there():
    low = LABIRINTO.replace("G", ".").replace("....T...T.", "....G...T.")
    assert found(low, "labirinto") == []
    assert found(low.replace("....G...T.", "3...G...T."), "labirinto") == [
        ("misplaced-piece", 10, 5)
    ]


def test_an_indented_copa_map_is_told_so():
    indented = "".join(f"    {row}\n" for row in COPA.splitlines())
    assert "indent of 4" in only_finding(indented, "copa").hint


def test_2048_numbers_need_separators():
    finding = only_finding("2..4/..../..../....", "2048")
    assert (finding.rule, finding.fix) == ("unknown-tile", None)
    assert "between the numbers" in finding.hint


def test_2048_reads_a_spreadsheets_empty_cells_in_place():
    board = mapkit.loads(text_of("2,,4,/,,,/,,,/,,,8"), game="2048")
    assert board.rows == ("2,.,4,.", ".,.,.,.", ".,.,.,.", ".,.,.,8")


def test_2048_points_at_the_word():
    assert found("2 . . ./.  2048 . ./. . . ./. . . .", "2048") == [("unknown-tile", 2, 4)]


@every_game
def test_content_shows_the_game(game, write):
    assert mapkit.load(write("map.txt", samples_of(game).good.text)).game == game.name


def test_a_2048_board_of_labirinto_characters_is_2048(write):
    assert mapkit.load(write("map.txt", "2 . . 4/. . . ./. . . ./. . . .")).game == "2048"


@every_game
def test_every_rule_is_documented_by_an_example_that_draws_it_alone(game):
    assert check(sample_file(game, samples_of(game).good).level) == []
    # This one takes two files to show, and has them among the broken examples.
    for rule in (rule for rule in all_rules(game) if rule.name != "config-mismatch"):
        problems = check(sample_file(game, samples_of(game).bad[rule.name]).subjects[0])
        assert [problem.rule for problem in problems] == [rule]
        assert rule.explanation
        assert problems[0].hint


def test_each_broken_example_has_the_fault_of_its_name():
    examples = [path for path in (EXAMPLES / "broken").glob("*.*") if path.suffix != ".toml"]
    assert {path.stem for path in examples} >= set(FATAL_RULES)
    assert len(examples) >= 21
    for path in examples:
        report = mapkit.validate(path)
        assert [finding.rule for finding in (report.companion or report).findings] == [path.stem]


def test_the_good_examples_have_no_findings():
    maps = [p for p in map(Path, find_maps([str(EXAMPLES)]).paths) if p.parent.name != "broken"]
    assert len(maps) >= 12
    assert [path.name for path in maps if mapkit.validate(path).findings] == []


def test_real_so_long_maps(corpus):
    rows = table(corpus / "so_long.tsv")
    assert len(rows) == 1262
    for row in rows:
        report = mapkit.validate(corpus / "so_long" / row["file"], game="so_long")
        expected = set(f"{row['errors']},{row['warnings']}".split(",")) - {"-", "*"}
        assert report.valid == (row["errors"] == "-"), row["file"]
        assert expected <= {finding.rule for finding in report.findings}, row["file"]


def test_real_copa_mazes(corpus):
    mazes = sorted(corpus.glob("copa/course_*.txt"))
    reports = [mapkit.validate(maze, strict=True) for maze in mazes]
    assert [(report.game, report.valid) for report in reports] == [("copa", True)] * 20


def test_real_copa_levels(corpus):
    levels = [json.loads(line) for line in (corpus / "copa/levels.jsonl").read_text().splitlines()]
    assert len(levels) == 203
    for level in levels:
        rules = [rule for rule, _, _ in found("/".join(level["rows"]), "copa")]
        assert rules == ([] if level["fewest_turns"] else ["unwinnable"])
