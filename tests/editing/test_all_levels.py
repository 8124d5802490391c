"""The editor's verdict covers every level of a file, and saving covers every tab."""

from dataclasses import replace
from pathlib import Path

import pytest

import mapkit
from mapkit.core.grid import Grid
from mapkit_editor.model import fixing, levels, problems, storage
from mapkit_editor.model.document import Document
from mapkit_editor.model.workspace import Workspace
from tests.editing.support import ROOM, opened, use
from tests.support import wait_until

GOOD, WIDE, LEAKY = "#####\n#@$.#\n#####\n", "######\n#@ $.#\n######\n", "#####\n#@$.#\n#  ##\n"
NO_GOAL = "######\n#@$$.#\n######\n"


def levels_file(*texts):
    return "\n".join(f"; {number}\n{text}" for number, text in enumerate(texts, 1)).encode()


def settled(space):
    wait_until(lambda: space.checks.verdict.complete, space.checks.poll)
    return space.checks.verdict


def found(space):
    return [(index + 1, problem.finding.rule) for index, problem in settled(space).problems]


def on_the_command_line(path):
    return [(finding.level, finding.rule) for finding in mapkit.validate(path).findings]


@pytest.fixture
def checked(monkeypatch):
    """The levels that the rules are run on."""
    seen, check = [], problems.check
    monkeypatch.setattr(
        problems, "check", lambda level, ignore: seen.append(level) or check(level, ignore)
    )
    return seen


def test_the_verdict_is_the_command_lines_through_edits_moves_and_undo(write):
    space = opened(write("a.xsb", levels_file(GOOD, NO_GOAL, WIDE, LEAKY)))
    document = space.document
    for step in (
        lambda: None,
        lambda: use(space, "eraser", (1, 1)),
        lambda: document.turn_to(1),
        lambda: levels.move(document, 1),
        lambda: levels.remove(document),
        document.undo,
    ):
        step()
        storage.save(document, "a.xsb")
        assert found(space) == on_the_command_line("a.xsb") != []


def test_the_verdict_is_incomplete_until_every_level_is_checked(write):
    space = opened(write("a.xsb", levels_file(GOOD, WIDE)))
    assert not space.checks.verdict.complete
    assert not settled(space).invalid
    use(space, "eraser", (1, 1))
    assert not space.checks.verdict.complete


def test_unchanged_levels_are_not_checked_again(write, checked):
    space = opened(write("a.xsb", levels_file(GOOD, NO_GOAL, WIDE)))
    settled(space)
    checked.clear()
    use(space, "eraser", (1, 2))
    settled(space)
    space.checks.verdict_on_saving(space.document.path)
    assert [level.grid.width for level in checked] == [5, 5]


def test_options_and_ignored_rules_reach_the_other_levels(write):
    space = opened(write("a.xsb", levels_file(GOOD, NO_GOAL)))
    rules = frozenset(rule for _, rule in found(space))
    assert rules
    space.document.settings = replace(space.document.settings, ignore=rules)
    assert found(space) == []


@pytest.mark.parametrize("shown", [0, 1])
def test_a_level_with_no_readable_rows_has_its_own_problem_and_not_the_blank_maps(write, shown):
    file = opened(write("a.xsb", levels_file(GOOD, WIDE))).document.file()
    unread = replace(file.levels[1], grid=Grid(0, 0, b""), source=None)
    space = Workspace(Document(replace(file, levels=(file.level, unread), index=shown)))
    assert found(space) == [(2, fault.rule.name) for fault in problems.check(unread)] != []


def test_the_next_problem_is_sought_in_later_levels_and_then_from_the_start(write):
    space = opened(write("a.xsb", levels_file(NO_GOAL, GOOD, NO_GOAL)))
    space.document.turn_to(1)
    visited = []
    for _ in range(3):
        settled(space)
        fixing.go_to_next(space)
        visited.append(space.document.index)
    assert visited == [2, 0, 2]


def test_a_problem_of_another_level_shows_and_a_click_goes_there(editor):
    user = editor(levels_file(GOOD, WIDE, LEAKY), "a.xsb")
    status, text = user.view.status.verdict, user.view.side.problems.text

    def is_invalid():
        assert not status["text"].startswith("Valid")
        return status["text"] == "Invalid: 1 error in level 3"

    user.wait(is_invalid)
    assert "No problems" not in user.problems()
    user.root.update()
    x, y, _, _ = text.bbox(text.search("In level 3", "1.0"))
    text.event_generate("<Button-1>", x=x + 2, y=y + 2)
    assert (user.space.document.index, user.space.paint_state.cursor[0]) == (2, 2)
    assert "in level" not in user.problems()


def test_the_status_is_not_valid_while_a_level_is_unchecked(editor, monkeypatch):
    monkeypatch.setattr(problems.ProblemCache, "check_for", lambda *arguments: None)
    user = editor(levels_file(GOOD, WIDE), "a.xsb")
    user.wait(lambda: user.view.status.route["text"].startswith("Winnable"))
    assert user.view.status.verdict["text"] == "Checking..."
    assert "No problems" not in user.view.side.problems.text.get("1.0", "end")


@pytest.mark.parametrize(
    ("command", "first"), [("save", []), ("save-all", []), ("close", ["Save"])]
)
def test_saving_warns_of_a_level_that_was_never_shown(editor, command, first):
    user = editor(before := levels_file(WIDE, LEAKY), "a.xsb")
    user.run("flip-x")
    user.answer(*first, "Cancel")
    user.run(command)
    assert user.texts[-1].startswith("a.xsb has 1 error. Level 2: ")
    assert Path("a.xsb").read_bytes() == before


@pytest.mark.parametrize("command", ["save-all", "quit"])
def test_tabs_in_the_background_are_saved_too(editor, write, monkeypatch, command):
    paths = [write(f"{name}.ber", ROOM) for name in "abc"]
    user = editor(paths=paths)
    monkeypatch.setattr(user.window.files, "_shut", lambda: None)
    for _ in range(2):
        user.drag((2, 1))
        user.run("next-tab")
    assert not user.space.document.modified
    if command == "quit":
        user.answer("Save")
    user.run(command)
    assert [path.read_text().split()[2] for path in paths] == ["11110E1", "11110E1", "10110E1"]


def test_a_level_in_a_notation_that_is_not_read_makes_the_file_invalid(write):
    space = opened(write("a.xsb", levels_file(GOOD, "12#|#@3-$3-2.#|12#\n", WIDE)))
    assert found(space) == on_the_command_line("a.xsb")
    assert {index for index, _ in settled(space).errors} == {1}
