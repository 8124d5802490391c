"""The editor's document, tools and checks, with no window."""

import importlib.util
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit.config.storing import store_options
from mapkit.core.errors import MapkitError
from mapkit.core.parts import samples_of
from mapkit.core.settings import Settings
from mapkit.files.user_data import data_folder
from mapkit.files.writer import level_bytes, level_rows
from mapkit.games import BUILT_IN
from mapkit.lint.fix import fix
from mapkit.tasks.load import Loader
from mapkit_editor.model import recovery, storage
from mapkit_editor.model.document import Document
from mapkit_editor.model.inspector import Inspector, Overlays
from mapkit_editor.model.paint_state import PaintState
from mapkit_editor.model.resize import resize
from mapkit_editor.model.tools import toolbox
from mapkit_editor.model.viewport import Viewport
from tests.support import ROOT, every_game, level_of, table, wait_until

HALL = "1111111/1000001/1000001/1000001/1111111"


def paint_state_for(rows, game="so_long"):
    level = level_of(rows, game)
    return PaintState(Document(level, Settings(level.options)))


def use(paint_state, tool, *points, tile=None):
    if tile:
        paint_state.tile = paint_state.document.tiles.named(tile)
    tool = toolbox(paint_state)[tool]
    tool.press(points[0])
    for point in points[1:]:
        tool.drag(point)
    tool.release()


def rows_of(paint_state):
    return "/".join(level_rows(paint_state.document.level()))


@pytest.mark.parametrize(
    ("tool", "points", "inside"),
    [
        ("brush", [(1, 1), (3, 5)], "CC000/0CCC0/000CC"),
        ("line", [(1, 1), (3, 3), (1, 4)], "CCCC0/00000/00000"),
        ("rectangle", [(3, 4), (1, 2)], "0CCC0/0C0C0/0CCC0"),
        ("filled-rectangle", [(1, 1), (3, 5), (2, 2)], "CC000/CC000/00000"),
        ("bucket", [(2, 2)], "CCCCC/CCCCC/CCCCC"),
    ],
)
def test_a_gesture_is_one_step(tool, points, inside):
    paint_state = paint_state_for(HALL)
    use(paint_state, tool, *points, tile="C")
    assert rows_of(paint_state) == f"1111111/1{inside.replace('/', '1/1')}1/1111111"
    paint_state.document.undo()
    assert (rows_of(paint_state), paint_state.document.modified) == (HALL, False)


def test_mirrors():
    paint_state = paint_state_for(HALL)
    paint_state.mirror_left_right = paint_state.mirror_top_bottom = True
    use(paint_state, "brush", (1, 1), tile="C")
    use(paint_state, "brush", (2, 1), tile="P")
    assert rows_of(paint_state) == "1111111/1C000C1/1P00001/1C000C1/1111111"


def test_a_unique_piece_moves_and_leaves_no_trail():
    paint_state = paint_state_for("1111111/1P0C101/1111111")
    use(paint_state, "brush", (1, 2), (1, 3), (1, 4), (1, 5), tile="P")
    assert rows_of(paint_state) == "1111111/100C1P1/1111111"


def test_a_step_stores_only_what_changed():
    paint_state = paint_state_for("/".join(["0" * 500] * 500))
    use(paint_state, "brush", (5, 5), (5, 7))
    paint_state.document.replace(
        np.pad(paint_state.document.codes, ((0, 0), (0, 9)), constant_values=ord("0"))
    )
    sizes = [
        (s.forward.patch.cells.size, s.backward.patch.cells.size)
        for s in paint_state.document.history.done
    ]
    assert sizes == [(3, 3), (0, 0)]


def test_a_moved_selection_gives_back_what_it_passed_over():
    paint_state = paint_state_for("1111111/1PC0E01/1000001/1111111")
    use(paint_state, "select", (1, 1), (1, 2))
    use(paint_state, "select", (1, 1), (1, 2), (1, 3))
    assert rows_of(paint_state) == "1111111/100PC01/1000001/1111111"
    paint_state.selection.nudge(1, 0)
    paint_state.selection.transform(np.fliplr)
    assert rows_of(paint_state) == "1111111/1000E01/100CP01/1111111"
    assert paint_state.selection.text() == "CP\n"
    paint_state.selection.delete()
    assert rows_of(paint_state) == "1111111/1000E01/1000001/1111111"


def test_pasting_from_a_chat():
    paint_state = paint_state_for("1111111/1P00001/1000001/1111111")
    paint_state.selection.paste("try this\n```text\r\n  Pé\n  1C\n```\nok?", 1, 3)
    assert rows_of(paint_state) == "1111111/100Pé01/1001C01/1111111"
    paint_state.selection.paste("111111111\n1PC0000E1\n111111111", 2, 2)
    assert rows_of(paint_state) == "111111111/1PC0000E1/111111111/111111111"
    with pytest.raises(MapkitError, match="no so_long map"):
        paint_state.selection.paste("see you tomorrow", 0, 0)


@pytest.mark.parametrize(
    ("size", "anchor", "rows"),
    [
        ((7, 4), (0, 0), "1111111/1PCE001/1000001/1111111"),
        ((7, 4), (2, 2), "1111111/1000001/100PCE1/1111111"),
        ((7, 3), (1, 1), "1111111/10PCE01/1111111"),
        ((4, 3), (0, 0), "1111/1PC1/1111"),
    ],
)
def test_resizing_keeps_the_border_closed(size, anchor, rows):
    paint_state = paint_state_for("11111/1PCE1/11111")
    codes, corner = resize(paint_state.document.codes, paint_state.document.tiles, *size, anchor)
    paint_state.document.replace(codes, corner=corner)
    assert rows_of(paint_state) == rows


POINTS = st.tuples(st.integers(-2, 16), st.integers(-2, 16))


def edits(paint_state):
    document, selection = paint_state.document, paint_state.selection

    def resized(width, height, anchor):
        codes, corner = resize(document.codes, document.tiles, width, height, anchor)
        document.replace(codes, corner=corner)

    def call(function, *arguments):
        return st.tuples(st.just(function), st.tuples(*arguments))

    return st.one_of(
        call(
            lambda tool, points, tile: use(paint_state, tool, *points, tile=tile),
            st.sampled_from(list(toolbox(paint_state))),
            st.lists(POINTS, min_size=1, max_size=3),
            st.sampled_from([tile.slug for tile in document.tiles]),
        ),
        call(
            resized,
            st.integers(3, 16),
            st.integers(3, 16),
            st.tuples(st.integers(0, 2), st.integers(0, 2)),
        ),
        call(selection.transform, st.sampled_from([np.fliplr, np.flipud, np.rot90])),
        call(lambda point: selection.paste(selection.text(), *point), POINTS),
        call(selection.nudge, st.integers(-3, 3), st.integers(-3, 3)),
        call(selection.delete),
        call(document.undo),
        call(lambda: document.adopt(fix(document.level(), repair=True).level)),
        call(lambda: document.set_layout(document.form.layout._replace(newline="\r\n"))),
    )


@every_game
@settings(max_examples=100)
@given(data=st.data())
def test_undoing_all_gives_the_original_and_redoing_all_the_result(game, data):
    original = "\n" + samples_of(game).good.text.replace("\n", "é\n", 1)
    paint_state = paint_state_for(original, game.name)
    document = paint_state.document
    for function, arguments in data.draw(st.lists(edits(paint_state), max_size=12)):
        with suppress(MapkitError):
            function(*arguments)
    result, steps = level_bytes(document.level()), len(document.history.done)
    for _ in range(steps):
        document.undo()
    assert (level_bytes(document.level()), document.modified) == (original.encode(), False)
    assert document.codes.tobytes() == level_of(original, game.name).grid.cells
    for _ in range(steps):
        document.redo()
    assert level_bytes(document.level()) == result


def test_an_edited_file_changes_in_the_edited_cell_alone(write):
    path = write("a.ber", "\ufeff\r/ 111111\r/1PCEé1\r/111111")
    document = storage.open_document(Loader(), str(path))
    use(PaintState(document), "brush", (1, 2))
    storage.save(document, document.path)
    assert path.read_bytes() == "\ufeff\r\n 111111\r\n1P1Eé1\r\n111111".encode()


def test_untouched_real_files_keep_their_bytes(corpus):
    for row in table(corpus / "so_long.tsv"):
        path = corpus / "so_long" / row["file"]
        document = storage.open_document(Loader("so_long"), str(path))
        assert storage.contents(document) == path.read_bytes(), row["file"]


def test_a_result_for_an_older_map_is_dropped():
    paint_state = paint_state_for("11111/1PCE1/11111")
    inspector = Inspector(paint_state.document, Overlays())
    inspector.poll()
    use(paint_state, "eraser", (0, 0))
    wait_until(inspector.poll)
    assert [problem.rule.name for problem in inspector.result.problems] == ["open-border"]
    inspector.close()


def test_a_recovery_copy_is_offered_only_once_its_window_is_gone():
    paint_state, copy = paint_state_for("111111/1PCEé1/111111"), recovery.Recovery()
    use(paint_state, "eraser", (0, 0))
    copy.write(paint_state.document)
    assert recovery.orphans() == []
    copy.release()
    (orphan,) = recovery.orphans()
    assert level_rows(orphan.restore(Loader()).level()) == ["011111", "1PCEé1", "111111"]
    Path(orphan.path).write_text("{")
    with pytest.raises(MapkitError, match="damaged"):
        orphan.restore(Loader())


def test_a_recovery_copy_of_format_1_still_opens():
    shutil.copytree(ROOT / "tests/stored/recovery-1", data_folder("recovery"))
    document = recovery.orphans()[0].restore(Loader())
    assert level_bytes(document.level()) == "1111111\r\n1PCEXé1\r\n1111111".encode()
    assert (document.options["enemies"], document.modified) == ("X", True)


def test_storing_options_keeps_the_rest_of_the_settings_file(write):
    path = write("mapkit.toml", "# ours/strict = true//[so_long]/exit-blocks = true  # why/")
    level = level_of(HALL, enemies="X")
    store_options("a.ber", level.game, level.options, BUILT_IN)
    assert path.read_text().endswith(
        'true\n\n[so_long]\nexit-blocks = false  # why\nenemies = "X"\n'
    )


def test_zoom_holds_the_cell_under_the_pointer():
    view = Viewport()
    view.bounds, view.width, view.height = (
        level_of("/".join(["1" * 900] * 900)).grid.bounds,
        800,
        600,
    )
    view.fit(64)
    assert view.visible() == view.bounds
    view.zoom_by(8, 300, 200)
    point = view.point_at(300, 200)
    view.zoom_by(3, 300, 200)
    assert view.point_at(300, 200) == point


def test_with_no_display_or_no_tk_one_line_says_what_to_do(cli, monkeypatch):
    if sys.platform == "linux" and importlib.util.find_spec("_tkinter"):
        assert cli("edit") == (
            2,
            "",
            "mapkit: there is no display: run this on a desktop, or connect with `ssh -X`\n",
        )
    monkeypatch.setitem(sys.modules, "tkinter", None)
    result = cli("edit")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "no Tk: install" in result.err
