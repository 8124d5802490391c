"""The folder, the session and the user's own program, with no window."""

import os
import sys
from pathlib import Path

import pytest

from mapkit.core.errors import MapkitError
from mapkit.formats.disk import retry_while_in_use
from mapkit.tasks.load import Loader
from mapkit_editor.model import program
from mapkit_editor.model.preferences import Preferences
from mapkit_editor.model.session import Session, free_name
from tests.editing.support import BOXES, ROOM, opened, rows_of, use
from tests.support import EXAMPLES, wait_until

OPEN = "11111/1PCE0/11111"


@pytest.fixture
def session():
    session = Session(Loader())
    yield session
    session.shut(keep_work=False)


def verdicts(folder):
    folder.visible = folder.paths
    return {folder.name_of(path): folder.entry(path).verdict[0] for path in folder.paths}


def test_the_folder_follows_the_project_and_the_disk(session, write):
    config = 'exclude = ["old"]/[[files]]/match = "bad*"/expect = "invalid"/'
    write("mapkit.toml", config)
    for name, rows in (
        ("a10", OPEN),
        ("a2", ROOM),
        ("bad1", OPEN),
        ("bad2", ROOM),
        ("old/a", ROOM),
    ):
        write(f"maps/{name}.ber", rows)
    session.start_with(["maps"])
    folder = session.folder
    folder.start()
    expected = {
        "a2.ber": "Valid, 5 moves",
        "a10.ber": "1 error",
        "bad1.ber": "Invalid, as expected",
        "bad2.ber": "Expected: invalid",
    }
    wait_until(lambda: verdicts(folder) == expected)
    assert (list(verdicts(folder)), session.current.document.name) == (list(expected), "a2.ber")
    assert [finding.rule for _, finding in folder.findings()] == ["open-border", "expect"]
    assert folder.entry(folder.paths[0]).thumbnail.size == (56, 32)

    write("maps/a10.ber", "11111/1PCE1/11111")
    retry_while_in_use(os.rename, "maps/bad2.ber", "maps/c.ber")
    del expected["bad2.ber"]
    expected |= {"a10.ber": "Valid, 2 moves", "c.ber": "Valid, 5 moves"}
    wait_until(lambda: verdicts(folder) == expected)
    write("mapkit.toml", 'exclude = ["old"]')
    wait_until(lambda: verdicts(folder)["bad1.ber"] == "1 error")
    write("mapkit.toml", "exclude = 3")
    wait_until(lambda: all("'exclude'" in finding.message for _, finding in folder.findings()))


def test_a_file_has_one_tab_and_a_bad_one_stops_no_other(session, write):
    write("a.ber", ROOM)
    os.symlink("a.ber", "link.ber")
    failures = session.start_with(["a.ber", str(write("b.ber", b"\0")), "link.ber", "new.ber"])
    assert [space.document.name for space in session.spaces] == ["a.ber", "new.ber"]
    assert ["b.ber" in str(failure) for failure in failures] == [True]


def test_the_command_line_names_a_level(session, write):
    write("a.xsb", BOXES.encode())
    with pytest.raises(MapkitError, match="no level 3"):
        Session(Loader()).start_with(["a.xsb"], 3)
    session.start_with(["a.xsb"], 2)
    assert session.current.document.index == 1


def test_a_file_that_describes_a_maze_opens_that_maze(session):
    session.start_with([str(EXAMPLES / "amazeing" / name) for name in ("config.txt", "maze.txt")])
    assert [space.document.name for space in session.spaces] == ["maze.txt"]


def test_duplicating_and_renaming_keep_unsaved_work_and_replace_nothing(session, write):
    session.start_with([str(write("a.ber", ROOM))])
    space = session.current
    use(space, "brush", (2, 1))
    session.duplicate("a.ber", os.path.abspath("b.ber"))
    assert rows_of(opened("b.ber")) == rows_of(space)
    for change in (session.duplicate, session.rename):
        with pytest.raises(MapkitError, match="already exists"):
            change("a.ber", os.path.abspath("b.ber"))
    session.rename("a.ber", os.path.abspath("c.ber"))
    space.watch_disk(Loader)
    assert (space.document.name, space.document.modified, space.notice) == ("c.ber", True, None)
    assert sorted(os.listdir()) == ["b.ber", "c.ber"]


def test_names_run_on(write):
    for name in ("l09.ber", "l10.ber", "hall.ber"):
        write(name, ROOM)
    assert [free_name(".", name) for name in ("l09.ber", "hall.ber")] == ["l11.ber", "hall2.ber"]


def script(body):
    path = Path("game/run").absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


posix = pytest.mark.skipif(sys.platform == "win32", reason="the programs are shell scripts")


@posix
def test_a_program_gets_a_copy_of_the_unsaved_map_in_its_own_folder(write):
    space = opened(write("my map.ber", ROOM))
    use(space, "brush", (2, 1))
    run = program.ProgramRun(
        script('basename "$PWD"; sed -n 3p "$1"; : >"$1"; exit 3'), space.document
    )
    wait_until(lambda: run.output == "game\n11110E1\n" and run.ending == "Exit status 3")
    run.stop()
    assert Path("my map.ber").read_text() == ROOM.replace("/", "\n")


@posix
def test_a_crash_a_flood_and_a_stop(write):
    document = opened(write("a.ber", ROOM)).document
    run = program.ProgramRun(script("printf '1\\r\\033[31m2\\007'; kill -SEGV $$"), document)
    wait_until(lambda: run.output == "2\\x07" and "Segmentation" in run.ending)
    run.stop()
    run = program.ProgramRun(script("yes"), document)
    wait_until(lambda: run.received > 2 * program.MAX_OUTPUT)
    run.stop()
    assert (run.ending, len(run.output) <= program.MAX_OUTPUT) == ("Stopped", True)


@posix
def test_the_choice_of_program_is_kept_with_the_user_for_one_project(write):
    write("mine/mapkit.toml", "")
    path, before = script(""), sorted(Path().rglob("*"))
    program.choose_program(Preferences.load(), "mine/maps", path)
    assert program.chosen_program(Preferences.load(), "mine/other") == path
    assert program.chosen_program(Preferences.load(), "game") is None
    assert sorted(Path().rglob("*")) == before
    with pytest.raises(MapkitError, match="not executable"):
        program.choose_program(Preferences(), "mine", "mine/mapkit.toml")
