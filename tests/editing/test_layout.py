"""The panels' sizes, and the session that a folder comes back with."""

import json
from pathlib import Path

import pytest

from mapkit.formats.locations import data_folder
from mapkit.tasks.load import Loader
from mapkit_editor.model.last_session import LastSession
from mapkit_editor.model.panels import Panels
from mapkit_editor.model.preferences import Preferences
from mapkit_editor.model.session import Session
from tests.editing.support import BOXES, HALL, ROOM


def started(*paths):
    session = Session(Loader(mixed=True))
    session.start_with(list(paths))
    return session


def names(session):
    return [space.document.name for space in session.spaces]


@pytest.fixture
def left(write):
    """The folder `maps`, left with three tabs. Gives the zoomed view of the middle one."""
    for name, content in (("a.ber", ROOM), ("b.ber", ROOM), ("c.xsb", BOXES.encode())):
        write(f"maps/{name}", content)
    session = started("maps")
    for name in ("c.xsb", "b.ber"):
        session.open(f"maps/{name}")
    session.show(space := session.spaces[1])
    space.document.turn_to(1)
    space.viewport.width = space.viewport.height = 500
    space.viewport.zoom_by(2)
    session.preferences.panels = Panels({"side": 333}, ["left"])
    session.window_size = 900, 600
    session.shut(keep_work=False)
    return space.viewport


def test_a_folder_comes_back_as_it_was_left(left):
    session = started("maps")
    space, view = session.current, session.current.viewport
    assert names(session) == ["a.ber", "c.xsb", "b.ber"]
    assert (space.document.name, space.document.index) == ("c.xsb", 1)
    assert (view.zoom, view.x, view.y, view.fitted) == (left.zoom, left.x, left.y, False)
    assert session.spaces[0].viewport.fitted
    assert session.preferences.panels == Panels({"side": 333}, ["left"])
    assert session.window_size == (900, 600)


def test_a_named_file_is_shown_among_the_restored_tabs(left):
    session = started("maps", "maps/b.ber")
    assert (names(session), session.current) == (["b.ber", "a.ber", "c.xsb"], session.spaces[0])


def test_files_that_have_gone_or_changed_do_not_spoil_the_session(left, write):
    Path("maps/a.ber").unlink()
    write("maps/c.xsb", b"#########\n#@$.    #\n#########\n")
    session = started("maps")
    assert names(session) == ["c.xsb", "b.ber"]
    assert (session.current.document.index, session.current.viewport.fitted) == (0, True)


def test_each_folder_has_a_session_of_its_own(left, write):
    write("other/z.ber", HALL)
    other = started("other")
    assert names(other) == ["z.ber"]
    other.shut(keep_work=False)
    assert len(names(started("maps"))) == 3


@pytest.mark.parametrize("wrong", [None, "x", [[]], {"a": 1}, 1e999])
@pytest.mark.parametrize("key", ["version", "tabs", "panels", "window", "view", "level", "size"])
def test_a_damaged_session_still_opens_the_folder(left, key, wrong):
    (path,) = Path(data_folder("sessions")).iterdir()
    record = json.loads(path.read_text())
    (record if key in record else record["tabs"][1])[key] = wrong
    path.write_text(json.dumps(record))
    assert names(started("maps"))[0] == "a.ber"


def test_a_newer_mapkits_session_is_left_alone(left):
    (path,) = Path(data_folder("sessions")).iterdir()
    path.write_text(text := '{"version": 2}')
    started("maps").shut(keep_work=False)
    assert path.read_text() == text


def test_a_session_of_version_1_still_opens(left):
    (path,) = Path(data_folder("sessions")).iterdir()
    path.write_bytes((Path(__file__).parent.parent / "stored/session-1.json").read_bytes())
    last = LastSession.load("maps")
    assert [(tab.level, tab.view) for tab in last.tabs] == [(0, None), (1, (64, -30, 12))]
    assert (last.panels, last.window) == (Panels({"side": 300}, ["left"]), (900, 600))


def test_a_panel_dragged_shut_is_folded_and_keeps_its_size():
    panels = Panels({"side": 300})
    panels.drag("side", 120, 180, 300)
    assert panels == Panels({"side": 180})
    panels.drag("side", 80, 180, 300)
    assert panels == Panels({"side": 300}, ["side"])


def test_the_layout_is_a_preference_and_can_be_reset():
    Preferences(panels=Panels({"left": 99})).fold("side")
    stored = Preferences.load()
    assert stored.panels == Panels({"left": 99}, ["side"])
    stored.reset_layout()
    assert Preferences.load().panels == Panels()
