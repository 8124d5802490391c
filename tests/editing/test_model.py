"""The editor's document, tools and checks, with no window."""

import importlib.util
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit.check.fixer import fix
from mapkit.core.errors import MapkitError
from mapkit.core.parts import format_of, samples_of
from mapkit.tasks.load import Loader
from mapkit_editor.model import edits, levels, storage
from mapkit_editor.model.resize import resize_map
from mapkit_editor.model.viewport import Viewport
from tests.editing.support import HALL, opened, rows_of, space_for, use
from tests.support import every_game, level_of, table, wait_until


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
    space = space_for(HALL)
    use(space, tool, *points, tile="C")
    assert rows_of(space) == f"1111111/1{inside.replace('/', '1/1')}1/1111111"
    space.document.undo()
    assert (rows_of(space), space.document.modified) == (HALL, False)


def test_mirrors():
    space = space_for(HALL)
    space.paint_state.mirror_left_right = space.paint_state.mirror_top_bottom = True
    use(space, "brush", (1, 1), tile="C")
    use(space, "brush", (2, 1), tile="P")
    assert rows_of(space) == "1111111/1C000C1/1P00001/1C000C1/1111111"


def test_a_unique_piece_moves_and_leaves_no_trail():
    space = space_for("1111111/1P0C101/1111111")
    use(space, "brush", (1, 2), (1, 3), (1, 4), (1, 5), tile="P")
    assert rows_of(space) == "1111111/100C1P1/1111111"


def test_a_step_stores_only_what_changed():
    space = space_for("/".join(["0" * 500] * 500))
    use(space, "brush", (5, 5), (5, 7))
    space.document.replace(np.pad(space.document.codes, ((0, 0), (0, 9)), constant_values=ord("0")))
    sizes = [
        (s.forward.patch.cells.size, s.backward.patch.cells.size)
        for s in space.document.history.done
    ]
    assert sizes == [(3, 3), (0, 0)]


def test_a_moved_selection_gives_back_what_it_passed_over():
    space = space_for("1111111/1PC0E01/1000001/1111111")
    use(space, "select", (1, 1), (1, 2))
    use(space, "select", (1, 1), (1, 2), (1, 3))
    assert rows_of(space) == "1111111/100PC01/1000001/1111111"
    space.paint_state.selection.nudge(1, 0)
    space.paint_state.selection.transform(np.fliplr)
    assert rows_of(space) == "1111111/1000E01/100CP01/1111111"
    assert edits.copy(space) == "CP\n"
    space.paint_state.selection.delete()
    assert rows_of(space) == "1111111/1000E01/1000001/1111111"


def test_pasting_from_a_chat():
    space = space_for("1111111/1P00001/1000001/1111111")
    edits.paste(space, "try this\n```text\r\n  Pé\n  1C\n```\nok?")
    assert not space.document.modified
    use(space, "select", (1, 3))
    assert rows_of(space) == "1111111/100Pé01/1001C01/1111111"
    edits.paste(space, "111111111\n1PC0000E1\n111111111")
    assert rows_of(space) == "111111111/1PC0000E1/111111111/111111111"
    with pytest.raises(MapkitError, match="no so_long map"):
        edits.paste(space, "see you tomorrow")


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
    space = space_for("11111/1PCE1/11111")
    resize_map(space, *size, anchor)
    assert rows_of(space) == rows


POINTS = st.tuples(st.integers(-2, 16), st.integers(-2, 16))


def any_edit(space):
    document, selection = space.document, space.paint_state.selection

    def pasted(point):
        edits.paste(space, edits.copy(space))
        use(space, "select", point)

    def call(function, *arguments):
        return st.tuples(st.just(function), st.tuples(*arguments))

    on_tiles = (
        call(selection.transform, st.sampled_from([np.fliplr, np.flipud, np.rot90])),
        call(pasted, POINTS),
        call(selection.nudge, st.integers(-3, 3), st.integers(-3, 3)),
        call(selection.delete),
        call(partial(edits.take_stamp, space)),
        call(partial(edits.select_kind, space)),
        call(partial(edits.insert_line, space), st.integers(0, 1), st.booleans()),
        call(partial(edits.delete_lines, space), st.integers(0, 1)),
    )
    on_levels = (
        call(partial(levels.add, document), st.booleans()),
        call(partial(levels.remove, document)),
        call(partial(levels.move, document), st.sampled_from([-1, 1])),
        call(partial(levels.turn, document), st.sampled_from([-1, 1])),
    )
    return st.one_of(
        call(
            lambda tool, points, tile: use(space, tool, *points, tile=tile),
            st.sampled_from(list(space.gesture.tools)),
            st.lists(POINTS, min_size=1, max_size=3),
            st.sampled_from([tile.slug for tile in document.tiles]),
        ),
        call(
            partial(resize_map, space),
            st.integers(3, 16),
            st.integers(3, 16),
            st.tuples(st.integers(0, 2), st.integers(0, 2)),
        ),
        *(on_tiles if document.paints_tiles else ()),
        *(on_levels if format_of(document.game).several_levels else ()),
        *(call(partial(edits.act, space, action)) for action in document.editing.actions),
        call(document.undo),
        call(lambda: document.adopt(fix(document.level(), repair=True).level)),
        call(lambda: document.set_layout(document.metadata.layout._replace(newline="\r\n"))),
    )


@every_game
@settings(max_examples=60)
@given(data=st.data())
def test_undoing_all_gives_the_original_and_redoing_all_the_result(game, data):
    original = "\n" + samples_of(game).good.text.replace("\n", "é\n", 1)
    Path("map").write_bytes(original.encode())
    space = opened("map", game.name)
    document = space.document
    for function, arguments in data.draw(st.lists(any_edit(space), max_size=12)):
        with suppress(MapkitError):
            function(*arguments)
    result, steps = storage.contents(document), len(document.history.done)
    for _ in range(steps):
        document.undo()
    assert (storage.contents(document), document.modified) == (original.encode(), False)
    assert document.codes.tobytes() == level_of(original, game.name).grid.cells
    for _ in range(steps):
        document.redo()
    assert storage.contents(document) == result


def test_an_edited_file_changes_in_the_edited_cell_alone(write):
    path = write("a.ber", "\ufeff\r/ 111111\r/1PCEé1\r/111111")
    space = opened(path)
    use(space, "brush", (1, 2))
    storage.save(space.document, str(path))
    assert path.read_bytes() == "\ufeff\r\n 111111\r\n1P1Eé1\r\n111111".encode()


def test_untouched_real_files_keep_their_bytes(corpus):
    for row in table(corpus / "so_long.tsv"):
        path = corpus / "so_long" / row["file"]
        document = storage.open_document(Loader("so_long"), str(path))
        assert storage.contents(document) == path.read_bytes(), row["file"]


def test_a_result_for_an_older_map_is_dropped():
    space = space_for("11111/1PCE1/11111")
    checks = space.checks
    checks.poll()
    use(space, "eraser", (0, 0))
    wait_until(checks.poll)
    assert [problem.rule.name for problem in checks.result.faults] == ["open-border"]


def test_zoom_holds_the_cell_under_the_pointer():
    view = Viewport()
    view.bounds, view.width, view.height = (
        level_of("/".join(["1" * 900] * 900)).grid.bounds,
        800,
        600,
    )
    view.fit()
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
    assert "no Tk: run" in result.err
