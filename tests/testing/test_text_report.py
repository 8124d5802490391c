"""The text report, on verdicts made by hand."""

from mapkit.core.style import Style
from mapkit.games.cub3d import GAME
from mapkit.tester.cases import DIALECTS, Case, Verdict
from mapkit.tester.causes import ranked_causes
from mapkit.tester.session import SuiteResult
from mapkit.tester.suites.cub3d.broken_scenes import broken_cases
from mapkit.tester.suites.cub3d.scenes import Scenes
from mapkit.tester.text_report import as_text

SCENES = Scenes(GAME.configure(), DIALECTS[0], "xpm")
BROKEN = {case.name: case for case in broken_cases(SCENES)}
CONTROL = Verdict(SCENES.control_case(), "pass", "")


def report(*verdicts, verbose=False, notes=()):
    outcome = SuiteResult([CONTROL, *verdicts], list(notes), [], ".", ["the bonus"])
    return as_text(outcome, lambda case: "again", Style(), verbose)


def verdict(name, result, said="", **more):
    case = BROKEN.get(name) or Case(name, "reject", "it is broken")
    return Verdict(case, result, "it ended", said, **more)


def names(*verdicts):
    return [[each.case.name for each in cause] for cause in ranked_causes(verdicts)]


def test_crashes_come_first_and_the_form_of_messages_last():
    results = ["bad-message", "leak", "accepted-invalid", "hang", "crash"]
    found = names(*(verdict(f"{result}/a", result, "x") for result in results))
    assert found == [[f"{result}/a"] for result in reversed(results)]


def test_twins_are_one_cause_and_other_faults_are_not():
    cases = "bad-colour/F-256-first bad-colour/C-256-last bad-colour/F-two-commas"
    cases += " bad-texture/NO-empty bad-texture/EA-empty"
    found = names(*(verdict(name, "accepted-invalid") for name in cases.split()))
    assert list(map(len, found)) == [2, 2, 1]


def test_crashes_are_told_apart_by_their_place_or_else_by_their_symptoms():
    assert names(
        verdict("a/1", "crash", "double free"),
        verdict("a/2", "crash", "double free", place="a.c:1"),
        verdict("b/1", "crash", place="a.c:1"),
        verdict("b/2", "crash", place="a.c:2"),
        verdict("a/3", "crash", "invalid pointer"),
    ) == [["a/2", "b/1", "a/1"], ["b/2"], ["a/3"]]


def test_twins_that_crash_in_one_function_are_one_cause():
    places = {"NO": "a.c:1 in load", "SO": "a.c:2 in load", "WE": "a.c:9 in draw"}
    crashes = (verdict(f"bad-texture/{wall}-empty", "crash", place=places[wall]) for wall in places)
    assert list(map(len, names(*crashes))) == [2, 1]


def test_a_cause_on_several_lines_names_each_line():
    lines = {"NO": 1, "SO": 2, "WE": 2, "EA": 1}
    crashes = [
        verdict(f"bad-texture/{wall}-empty", "crash", place=f"a.c:{line} in load")
        for wall, line in lines.items()
    ]
    crashes[0] = crashes[0]._replace(detail="it opened a window; then it ended")
    text = "\n".join(report(*crashes))
    assert "  also at:  a.c:2\n" in text
    assert "  1. crash  a.c:1 in load and 1 more line: it ended (" in text
    assert "also at" not in "\n".join(report(crashes[0], crashes[3]))


def test_a_disputed_check_of_the_repository_gives_its_reason():
    lines = report(verdict("project/license", "disputed"), verdict("disputed/a", "disputed"))
    assert [line for line in lines if line.startswith("Disputed")] == [
        "Disputed, so never failed: project/license: it ended",
        "Disputed, so never failed: disputed/a. --verbose shows each.",
    ]


def test_only_the_faulty_line_is_shown_and_it_is_marked():
    lines = report(verdict("bad-texture/WE-empty", "accepted-invalid"))
    assert lines[1:3] == ["    3 | WE ./mapkit-textures/empty.xpm", "      |    ^"]
    assert lines[3].startswith("  expected:")
    lines = report(verdict("open-map/top", "accepted-invalid"))
    assert lines[1:3] == ["     8 | 111101111", "       |     ^"]


def test_a_silent_refusal_and_a_use_after_free_go_by_those_names():
    silent = verdict("a/b", "bad-message")
    text = "\n".join(report(silent, verdict("leaks/a", "leak", label="use-after-free")))
    assert "1 pass, 1 silent-refusal, 1 use-after-free" in text
    assert "bad-message" not in text
    assert "leak " not in text


def test_disputed_cases_are_one_line_unless_verbose():
    disputed = [verdict(f"disputed/case-{n}", "disputed") for n in range(5)]
    assert sum("disputed/" in line for line in report(*disputed)) == 1
    assert sum("disputed/" in line for line in report(*disputed, verbose=True)) == 5


def test_many_groups_that_failed_alike_are_counted():
    lines = report(*(verdict(f"{group}/a", "bad-message", group) for group in "abcdef"))
    assert "  likewise: 5 more, in 5 groups (--verbose shows each)" in lines


def test_the_worst_report_fits_in_80_lines_and_names_every_broken_rule():
    results = ("crash", "accepted-invalid")
    failures = [verdict(name, results[n % 2], "a\nb") for n, name in enumerate(BROKEN)]
    unchecked = [Verdict(Case(f"own/{n}", "either", ""), "not-checked", str(n)) for n in range(20)]
    lines = report(*failures, *unchecked, notes="abc")
    assert len(lines) <= 77
    for case in BROKEN.values():
        assert any(f"({case.group}/" in line for line in lines[-45:])
    assert lines[-2:] == ["  15 cases in own/: --verbose says why", "  the bonus"]
