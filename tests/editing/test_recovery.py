"""Copies of unsaved work, and the preferences: neither may lose anything or stop a start."""

import json
import os
import shutil
from pathlib import Path

import pytest

from mapkit.core.errors import MapkitError
from mapkit.formats.locations import data_folder
from mapkit.tasks.load import Loader
from mapkit_editor.model import edits, recovery, storage
from mapkit_editor.model.preferences import Preferences
from mapkit_editor.model.session import Session
from tests.editing.support import BOXES, DUNGEON, HALL, SCENE, opened, rows_of, space_for, use
from tests.support import ROOT


def crashed(space):
    """The copy that a crash leaves."""
    space.recovery.write()
    space.recovery.release()
    (orphan,) = recovery.orphans()
    return orphan


def copies():
    return list(Path(data_folder("recovery")).glob("*.json"))


def test_a_copy_is_offered_only_once_its_window_is_gone():
    space = space_for("111111/1PCEé1/111111")
    use(space, "eraser", (0, 0))
    space.recovery.write()
    assert recovery.orphans() == []
    document = crashed(space).restore(Loader()).document
    assert storage.contents(document).decode() == "011111\n1PCEé1\n111111"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.ber", b"Level one\r\n111111\r\n1PCE01 // coins\r\n111111"),
        ("a.ber", "111111\n1PCE01\n111111\n".encode("utf-16")),
        ("a.cub", SCENE.encode()),
        ("a.xsb", BOXES.encode()),
    ],
)
def test_a_copy_keeps_the_text_the_header_and_the_other_levels(write, name, data):
    space = opened(write(name, data))
    space.document.turn_to(space.document.level_count - 1)
    use(space, "brush", (1, 4), tile="wall")
    restored = crashed(space).restore(Loader()).document
    assert storage.contents(restored) == storage.contents(space.document) != data
    assert (restored.index, restored.modified) == (space.document.index, True)
    assert not storage.changed_on_disk(restored)


def test_a_copy_is_locked_as_release_0_2_locks_it():
    fcntl = pytest.importorskip("fcntl")
    space = space_for(HALL)
    space.recovery.write()
    with open(f"{copies()[0]}.lock", "wb") as lock:
        with pytest.raises(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        space.recovery.release()
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        assert recovery.orphans() == []
    assert len(recovery.orphans()) == 1


def test_a_copy_of_version_1_still_opens():
    shutil.copytree(ROOT / "tests/stored/recovery-1", data_folder("recovery"))
    document = recovery.orphans()[0].restore(Loader()).document
    assert storage.contents(document) == "1111111\r\n1PCEXé1\r\n1111111".encode()
    assert (document.options["enemies"], document.modified) == ("X", True)


def test_a_copy_of_version_2_still_opens():
    shutil.copytree(ROOT / "tests/stored/recovery-2", data_folder("recovery"))
    document = recovery.orphans()[0].restore(Loader()).document
    assert (storage.contents(document).decode(), document.index) == (BOXES, 1)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("wrong", [None, 7, -1, "x", [[]], {"a": 1}, True, 0.5])
def test_a_value_of_the_wrong_type_gives_a_message_or_a_usable_map(version, wrong):
    (stored,) = (ROOT / f"tests/stored/recovery-{version}").iterdir()
    record = json.loads(stored.read_text())
    for key in record:
        Path("copy.json").write_text(json.dumps({**record, key: wrong}))
        session = Session(Loader())
        try:
            session.restore(recovery.Orphan("copy.json", 0).restore(Loader()))
        except MapkitError as error:
            assert "cannot restore copy.json" in str(error)  # noqa: PT017
        else:
            assert storage.contents(session.current.document)
            assert "(not saved)" in session.title
        session.shut(keep_work=False)


@pytest.mark.parametrize("text", ["{", "[]", "[" * 100_000, '{"version": 3}'])
def test_a_damaged_or_newer_copy_is_refused(text):
    Path("copy.json").write_text(text)
    with pytest.raises(MapkitError, match=r"damaged|newer"):
        recovery.Orphan("copy.json", 0).restore(Loader())


def test_a_copy_whose_game_has_changed_or_gone_says_so_and_is_kept(write):
    config = write("mapkit.toml", DUNGEON.encode())
    space = opened(write("a.dun", "#####/#@.>#/#####"))
    use(space, "eraser", (0, 2))
    orphan = crashed(space)
    assert orphan.restore(Loader()).warning == ""
    config.write_text(DUNGEON.replace('"exit"', '"deadly"'))
    document, warning = orphan.restore(Loader())
    assert "'dungeon' has changed" in warning
    assert storage.contents(document) == b"##.##\n#@.>#\n#####"
    config.unlink()
    with pytest.raises(MapkitError, match="declares its game 'dungeon'"):
        orphan.restore(Loader())
    assert recovery.orphans() == [orphan]


def test_without_a_pause_a_copy_is_made_within_five_seconds():
    space, now = space_for(HALL), 0
    copy = recovery.Recovery(space.document, lambda: now / 4)
    for now in range(21):  # noqa: B007
        assert copies() == []
        edits.toggle_crlf(space)
        copy.poll()
    assert len(copies()) == 1
    space.document.history.mark_saved()
    copy.poll()
    assert copies() == []


def test_a_failed_copy_is_tried_again():
    space, now = space_for(HALL), 0
    copy = recovery.Recovery(space.document, lambda: now)
    Path(data_folder("recovery")).write_text("in the way")
    use(space, "brush", (1, 1))
    copy.poll()
    now = 1
    with pytest.raises(MapkitError, match="cannot make the folder"):
        copy.poll()
    os.remove(data_folder("recovery"))
    now = 4
    copy.poll()
    assert len(copies()) == 1
    copy.discard()


def test_restored_work_takes_the_place_of_the_same_file(write):
    space = opened(write("a.ber", HALL))
    use(space, "brush", (1, 1))
    orphan, session = crashed(space), Session(Loader())
    session.start_with(["a.ber"])
    session.restore(orphan.restore(Loader()))
    assert list(map(rows_of, session.spaces)) == [rows_of(space)]
    session.shut(keep_work=False)


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000, "[]", '{"recent": [[1]], "programs": 3}', "\0", '{"version": 3, "dark": true}'],
    ids=["deep", "list", "types", "binary", "newer"],
)
def test_damaged_preferences_are_reported_and_left_as_they_are(text):
    (path := Path(data_folder("editor.json"))).write_text(text)
    preferences = Preferences.load()
    assert "editor.json cannot be read" in preferences.problem
    assert preferences == Preferences(problem=preferences.problem)
    preferences.remember("a.ber")
    assert path.read_text() == text


def test_released_preferences_still_load():
    stored = {"version": 1, "dark": True, "grid": True, "recent": ["/a.ber"]}
    Path(data_folder("editor.json")).write_text(json.dumps(stored))
    assert Preferences.load() == Preferences(dark=True, grid=True, recent=["/a.ber"])


def test_preferences_of_version_2_open_whole():
    stored, path = ROOT / "tests/stored/preferences-2/editor.json", Path(data_folder("editor.json"))
    path.write_bytes(stored.read_bytes())
    preferences = Preferences.load()
    path.unlink()
    preferences.store()
    assert json.loads(path.read_text()) == json.loads(stored.read_text())


def test_preferences_of_version_1_open_whole():
    stored = ROOT / "tests/stored/preferences-1/editor.json"
    Path(data_folder("editor.json")).write_bytes(stored.read_bytes())
    expected = json.loads(stored.read_text())
    expected["answers"] |= {"so_long collectibles": "Auto", "so_long enemy-count": "Auto"}
    del expected["version"]
    for _ in range(2):  # and again, once it is stored in today's version
        preferences = Preferences.load()
        assert not preferences.problem
        assert {name: getattr(preferences, name) for name in expected} == expected
        preferences.store()
