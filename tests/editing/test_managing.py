"""Titles and line numbers in a file of several levels, and deleting a folder's maps."""

from pathlib import Path

import pytest

from mapkit.core.errors import MapkitError
from mapkit.tasks.load import Loader
from mapkit_editor.model import levels, resize, storage
from mapkit_editor.model.session import Session
from tests.editing.support import BOXES, ROOM, opened

ONE, TWO = "#####\n#@$.#\n#####\n", "######\n#@ $.#\n######\n"


def saved_titles(document):
    file = Loader("sokoban").load(None, storage.contents(document))
    return [levels.title(file, index) for index in range(len(file.levels))]


def saved_lines(document):
    file = Loader("sokoban").load(None, storage.contents(document))
    return [list(level.source.lines) for level in file.levels]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        BOXES,
        BOXES.replace("\n", "\r\n"),
        f"'First'\n{ONE}\n'Second'\n{TWO}",
        f"{ONE}; First\n\n{TWO}; Second\n",
        f"; First\n{ONE}\n{TWO}",
        f"; First\n{ONE}",
    ],
)
def test_retitling_changes_the_title_and_no_other_byte(write, text, encoding):
    document = opened(write("a.xsb", text.encode(encoding))).document
    levels.retitle(document, "Déjà vu, part 1")
    assert storage.contents(document) == text.replace("First", "Déjà vu, part 1").encode(encoding)
    document.undo()
    assert storage.contents(document) == text.encode(encoding)


@pytest.mark.parametrize("index", [0, 1, 2])
def test_a_new_title_stays_with_its_level_when_that_moves(write, index):
    document = opened(write("a.xsb", f"{ONE}\n{TWO}\n{ONE}".encode())).document
    document.turn_to(index)
    levels.retitle(document, "Draft")
    levels.retitle(document, "Mine")
    assert saved_titles(document) == ["Mine" if n == index else "" for n in range(3)]
    for places in (2 - index, -2, 1):
        levels.move(document, places)
        assert saved_titles(document) == ["Mine" if n == document.index else "" for n in range(3)]
        assert [list(each.source.lines) for each in document.file().levels] == saved_lines(document)
    assert b"Draft" not in storage.contents(document)


@pytest.mark.parametrize("title", ["two\nlines", "#@$.#", ";"])
def test_a_title_that_would_not_be_read_back_is_refused(write, title):
    document = opened(write("a.xsb", f"First\n{ONE}\nSecond\n{TWO}".encode())).document
    with pytest.raises(MapkitError, match="title"):
        levels.retitle(document, title)
    assert not document.modified


def test_later_levels_follow_the_lines_that_are_added_to_an_earlier_one(write):
    space = opened(write("a.xsb", BOXES.encode()))
    document = space.document

    def second_lines():
        return list(document.file().levels[1].source.lines)

    resize.resize_map(space, 5, 6, (0, 0))
    assert second_lines() == saved_lines(document)[1] == [12, 13, 14]
    document.turn_to(1)
    assert document.level().position(0) == (12, 1)
    document.undo()
    assert second_lines() == [9, 10, 11]
    assert storage.contents(document) == BOXES.encode()


@pytest.fixture
def session(write):
    write("maps/a.ber", ROOM)
    write("maps/b.ber", b"\xef\xbb\xbf111\r\n")
    session = Session(Loader(mixed=True))
    session.start_with(["maps"])
    return session


def test_deleted_maps_come_back_whole_the_newest_first(session):
    before = {path: path.read_bytes() for path in sorted(Path("maps").iterdir())}
    for path in before:
        session.delete(str(path))
    assert (list(Path("maps").iterdir()), session.spaces) == ([], [])
    for path in reversed(before):
        session.undelete()
        assert (path.read_bytes(), session.current.document.name) == (before[path], path.name)


def test_a_deleted_map_never_comes_back_over_another_file(session, write):
    session.delete("maps/a.ber")
    newer = write("maps/a.ber", b"newer")
    with pytest.raises(MapkitError, match="already exists"):
        session.undelete()
    assert newer.read_bytes() == b"newer"


def test_a_deleted_map_comes_back_from_the_command_line_too(session, cli):
    before = Path("maps/b.ber").read_bytes()
    session.delete("maps/b.ber")
    assert cli("fix", "--undo", "maps").status == 0
    assert Path("maps/b.ber").read_bytes() == before
