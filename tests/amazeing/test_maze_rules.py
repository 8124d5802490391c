"""What is reported for a maze, where, and in which words."""

import pytest

import mapkit
from tests.amazeing import plain_checker
from tests.amazeing.mazes import GOOD, ROWS, WITH_LOOP, findings, found, text
from tests.support import table, text_of


@pytest.mark.parametrize(
    "rows",
    [
        GOOD,
        "d513/956a/c57e//0,0/3,2/EEESS/",
        "// D513 /\t956A/C57E/ / 0 , 0 /03,2/ EEESS ///",
        "D7//0,0/1,0/E/",
        "B/E//0,1/0,0/N/",
        WITH_LOOP,
    ],
)
def test_valid(rows):
    assert found(rows) == []


@pytest.mark.parametrize(
    ("rows", "rule", "line", "column", "words"),
    [
        (f"{ROWS}/", "bad-footer", 3, 5, "the entry, the exit and the path are missing"),
        (f"{ROWS}/0,0/3,2/EEESS/", "bad-footer", 4, 1, "the empty line"),
        (f"{ROWS}/0,0/3,2/WWW//", "bad-footer", 4, 1, "the empty line"),
        (f"{ROWS}///0,0/3,2/EEESS/", "bad-footer", 5, 1, "an extra empty line"),
        (f"{ROWS}//0,0/3,2//EEESS/", "bad-footer", 7, 1, "before the path"),
        (f"{ROWS}//0,0/3,2//", "bad-footer", 6, 4, "the path is missing"),
        (f"{ROWS}//(0, 0)/3,2/EEESS/", "bad-footer", 5, 1, "'(0, 0)'"),
        (f"{ROWS}//0,0/3 2/EEESS/", "bad-footer", 6, 1, "the exit must be x,y"),
        (f"{ROWS}//Entry: 0,0/3,2/EEESS/", "bad-footer", 5, 1, "'Entry: 0,0'"),
        (f"{ROWS}//0,0 # entry/3,2/EEESS/", "bad-footer", 5, 1, "x,y"),
        (f"{ROWS}//0,0/3,2/EE ESS/", "bad-footer", 7, 3, "a space"),
        (f"{ROWS}//0,0/3,2/eeess/", "bad-footer", 7, 1, "'e'"),
        (f"{ROWS}//0,0/3,{'9' * 5000}/EEESS/", "bad-footer", 6, 1, "..."),
        (f"{GOOD}seed 42/", "bad-footer", 8, 1, "more text follows"),
        (GOOD.replace("956A", "956"), "not-rectangular", 2, 4, "3 cells"),
        (GOOD.replace("D513", "D5131"), "not-rectangular", 1, 5, "the others have 4"),
        (GOOD.replace("956A", " 9G6A"), "unknown-tile", 2, 3, "'G'"),
        (GOOD.replace("956A", "9,6A"), "unknown-tile", 2, 2, "','"),
        (GOOD.replace("956A", "956A # row"), "unknown-tile", 2, 6, "words"),
        (f"# seed=1/{GOOD}", "unknown-tile", 1, 1, "words"),
        (f"My first one//{GOOD}", "unknown-tile", 1, 1, "words"),
        (GOOD.replace("C57E", "C55E"), "one-sided-wall", 3, 3, "cell 3,2 has a wall to the west"),
        (GOOD.replace("C57E", "C57A"), "open-border", 3, 4, "south of cell 3,2"),
        (GOOD.replace("3,2", "2,3"), "bad-endpoint", 6, 1, "swapping x and y"),
        (GOOD.replace("3,2", "4,4"), "bad-endpoint", 6, 1, "x goes from 0 to 3"),
        (GOOD.replace("0,0", "-1,0"), "bad-endpoint", 5, 1, "outside"),
        (GOOD.replace("3,2", "0,0"), "bad-endpoint", 1, 1, "both 0,0"),
        ("D7F//0,0/2,0/EE/", "bad-endpoint", 1, 3, "solid"),
        (GOOD.replace("D513/956A", "D553/957A"), "unreachable", 2, 1, "6 cells"),
        ("913/802/C46//0,0/2,2/EESS/", "open-area", 1, 1, "from 0,0 to 2,2"),
        (GOOD.replace("EEESS", "EESES"), "wrong-path", 2, 3, "step 4 of the path, E from 2,1"),
        (GOOD.replace("EEESS", "EN"), "wrong-path", 1, 2, "leaves the grid"),
        (GOOD.replace("EEESS", "EEES"), "wrong-path", 2, 4, "ends at 3,1"),
        (GOOD.replace("EEESS", "EEESSN"), "wrong-path", 2, 4, "ends at 3,1"),
        (GOOD.replace("EEESS", "NNWWW"), "wrong-path", 1, 1, "from the exit to the entry"),
        (GOOD.replace("EEESS", "SSEEE"), "wrong-path", 1, 1, "reverse order"),
        (f"{ROWS}//0,1/0,2/E/", "wrong-path", 2, 2, "swapping x and y"),
        (GOOD.replace("EEESS", "EWEEESS"), "long-path", 1, 2, "7 steps, but the shortest has 5"),
        (GOOD[:-1], "final-newline", None, None, "newline"),
        (GOOD.replace("/", "\r/"), "line-endings", None, None, "CRLF"),
        ("\ufeff" + GOOD, "encoding", None, None, "byte order mark"),
    ],
)
def test_one_cause_one_finding(rows, rule, line, column, words):
    assert found(rows) == [(rule, line, column)]
    (finding,) = findings(rows)
    assert words in f"{finding.message} {finding.hint}"


def test_a_swap_is_advised_only_if_it_helps():
    for rows in (GOOD.replace("3,2", "4,4"), GOOD.replace("EEESS", "EESES")):
        assert "swap" not in findings(rows)[0].message


def test_what_follows_from_a_one_sided_wall_is_reported_too():
    rules = [rule for rule, _, _ in found(GOOD.replace("D513", "D593"))]
    assert rules == ["one-sided-wall", "unreachable", "wrong-path"]


def test_a_broken_footer_hides_no_fault_of_the_walls():
    assert [rule for rule, _, _ in found("5553/957A/C57E/")] == [
        "bad-footer",
        "open-border",
        "unreachable",
    ]


def test_a_broken_grid_hides_the_walls_but_not_the_footer():
    rules = [rule for rule, _, _ in found("5513/956/C57E//0,0/3,2/")]
    assert rules == ["not-rectangular", "bad-footer"]


@pytest.mark.parametrize(("width", "height", "rules"), [(9, 7, ["no-42"]), (8, 7, []), (9, 6, [])])
def test_the_42_is_asked_for_where_it_fits(width, height, rules):
    rows = ["9" + "1" * (width - 2) + "3", *["A" * width] * (height - 2), "E" * width]
    assert [rule for rule, _, _ in found("/".join(rows) + "//0,0/1,0/E/")] == rules


@pytest.mark.parametrize("perfect", [True, "true", "on"])
def test_a_loop_is_shown(perfect):
    (finding,) = findings(WITH_LOOP, perfect=perfect)
    assert finding.rule == "not-perfect"
    assert set(finding.cells) in (
        {(1, 3), (1, 4), (2, 3), (2, 4), (3, 3), (3, 4)},
        {(2, 1), (2, 2), (2, 3), (3, 1), (3, 2), (3, 3)},
    )


@pytest.mark.parametrize(
    ("rows", "lack"),
    [
        ("913/C46//0,0/1,0/E/", None),
        ("93/C6//0,0/1,0/E/", "only 1 loop"),
        ("91113/C0006/FEEEF//0,0/1,0/E/", "a solid corner"),
        ("91113/80002/AEEEA/C5556//0,0/1,0/E/", "3 dead ends"),
        ("91513/82F82/C4546//0,0/1,0/E/", "a solid middle"),
        ("915513/82FD02/C45546//0,0/1,0/E/", None),
        # The three pockets at the top have only solid cells and the border around them.
        ("97FBFBFBFD3/81501050152/C4544454456//0,0/1,0/E/", None),
    ],
)
def test_boards(rows, lack):
    said = [f.message for f in findings(rows, perfect=False) if f.rule == "not-a-board"]
    assert [lack in message for message in said] == [True] if lack else said == []
    for options in ({}, {"perfect": False, "subject": "old"}):
        assert "not-a-board" not in [finding.rule for finding in findings(rows, **options)]


def test_the_report_draws_real_walls_and_marks_the_step(cli, write):
    report = cli("validate", write("a.maze", GOOD.replace("EEESS", "EESES"))).out
    assert (
        "      +---+---+---+---+\n"
        "  y 0 | @ > >   v     |\n"
        "      +---+---+   +   +\n"
        "    1 |         > X   |\n"
        "      +   +---+---+   +\n"
        "    2 |           | $ |\n"
    ) in report


def test_the_report_of_a_large_maze_is_cropped_around_the_fault(cli, write):
    lines = text(mapkit.generate("amazeing", seed=1, size=(120, 90))).split("\n")
    lines[60] = lines[60][:-1] + f"{int(lines[60][-1], 16) & ~2:X}"
    report = cli("validate", write("a.maze", "\n".join(lines).encode())).out.split("\n")
    assert len(report) < 30
    assert max(map(len, report[2:-4])) <= 80
    assert [line.split()[0] for line in report if line.endswith("X")] == ["60"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            GOOD.replace("C57E", "C55E").lower().replace("eeess", "EEESS"),
            GOOD.lower()[:-6] + "EEESS/",
        ),
        (GOOD.replace("D513", " 5513 "), GOOD.replace("D513", " D513 ")),
        (f"{ROWS}/(0, 0)/Exit: 3 2/", GOOD),
        (f"# seed=1/{GOOD}", GOOD),
        (GOOD.replace("3,2", "2,3"), GOOD),
        (GOOD.replace("EEESS", "EWEEESS"), GOOD),
        ("77//0,0/1,0/E/", "D7//0,0/1,0/E/"),  # closing the border alone would make both solid
        ("D7FD7//0,0/4,0/E/", "D5557//0,0/4,0/EEEE/"),
        ("D7FB/D556//0,0/3,0/E/", "97FB/C556//0,0/3,0/SEEEN/"),  # the solid cell is spared
        ("BFB/EFE/D57//0,0/2,0/E/", "BFB/AFA/C56//0,0/2,0/SSEENN/"),
        ("d513/956a/457e//0,0/3,2/EEESS/", "d513/956a/c57e//0,0/3,2/EEESS/"),
    ],
)
def test_repairs(before, after):
    broken = mapkit.loads(text_of(before), game="amazeing")
    assert text(mapkit.fix(broken).map) == text_of(before)
    assert text(mapkit.fix(broken, repair=True).map) == text_of(after)


@pytest.mark.parametrize("rows", [f"{ROWS}/", f"{ROWS}//0,0/2,3/S/", f"{GOOD}/{GOOD}"])
def test_no_repair_guesses_an_end_or_deletes_a_second_maze(rows):
    assert mapkit.fix(mapkit.loads(text_of(rows)), repair=True).changes == ()


def test_the_safe_fix_is_line_ends_and_the_final_newline():
    saved = mapkit.loads(GOOD[:-1].replace("/", "\r\n"))
    assert text(mapkit.fix(saved).map) == text_of(GOOD)


def test_real_mazes(corpus):
    rows = table(corpus / "amazeing.tsv")
    assert len(rows) == 103
    for row in rows:
        path = corpus / "amazeing" / row["file"]
        report = mapkit.validate(path)
        expected = set(f"{row['errors']},{row['warnings']}".split(",")) - {"-", "*"}
        assert (report.game, report.valid) == ("amazeing", row["errors"] == "-"), path
        assert expected <= {finding.rule for finding in report.findings}, path
        if report.valid:
            assert mapkit.solve(path).length == int(row["shortest"]), path


def test_real_mazes_with_faults_only_in_walls_or_path_are_repaired(corpus):
    others = {"-", "*", "bad-footer", "bad-endpoint"}
    rows = [r for r in table(corpus / "amazeing.tsv") if others.isdisjoint(r["errors"].split(","))]
    assert len(rows) >= 10
    for row in rows:
        repaired = mapkit.fix(corpus / "amazeing" / row["file"], repair=True).map
        assert plain_checker.check(text(repaired)) <= {"no-42"}, row["file"]
        assert mapkit.validate(repaired).valid, row["file"]


@pytest.mark.parametrize("footer", ["0,0/3,2/EEESS/", "0,0//3,2//EEESS//"])
def test_an_empty_line_after_every_row_is_one_fault(footer):
    rows = f"D513//956A//C57E//{footer}"
    assert found(rows) == [("bad-footer", 2, 1)]
    assert text(mapkit.fix(mapkit.loads(text_of(rows)), repair=True).map) == text_of(GOOD)
