"""Resizing by the edges and cropping, with no window."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapkit.check.checker import check
from mapkit.core.grid import Rect
from mapkit_editor.model import edits, resize, storage
from tests.editing.support import DUNGEON, HALL, SCENE, opened, rows_of, space_for

MAZE = "913/AAA/C6E//0,0/2,2/EESS"
RAGGED_BOXES = "  ####/###  #/#@$ .#/######"


def start_drag(space, side, down, across, shift=False):
    space.gesture.move_to((0, 0))
    space.gesture.press(shift, resize.EdgeDrag(space, side))
    space.gesture.move_to((down, across))


def drag(space, side, down, across, shift=False):
    start_drag(space, side, down, across, shift)
    space.gesture.finish()


def rules(space):
    return {fault.rule.name for fault in check(space.document.level(), ())}


@pytest.mark.parametrize(
    ("side", "by", "rows"),
    [
        ((0, 1), (5, 2), "1111111/1PCE001/1111111"),
        ((0, -1), (0, -1), "111111/10PCE1/111111"),
        ((-1, 0), (-1, 3), "11111/10001/1PCE1/11111"),
        ((1, 1), (1, 1), "111111/1PCE01/100001/111111"),
        ((-1, -1), (-1, 1), "1111/1001/1CE1/1111"),
        ((0, 1), (0, -50), "111/1P1/111"),
    ],
)
def test_the_walls_follow_a_dragged_edge_in_one_undo_step(side, by, rows):
    space = space_for("11111/1PCE1/11111")
    drag(space, side, *by)
    assert (rows_of(space), len(space.document.history.done)) == (rows, 1)
    edits.undo(space)
    assert rows_of(space) == "11111/1PCE1/11111"


def test_a_drag_is_only_a_preview_until_it_is_released():
    space = space_for("11111/1PCE1/11111")
    start_drag(space, (0, 1), 0, -2)
    assert resize.edge_drag(space).summary == "3 × 3, cuts off 2 pieces"
    space.gesture.move_to((0, 1))
    assert resize.edge_drag(space).codes.tobytes() == b"1111111PCE01111111"
    space.gesture.cancel()
    assert (resize.edge_drag(space), space.document.revision) == (None, 1)


def test_an_exit_in_the_wall_moves_with_it_and_stays_when_another_edge_moves():
    space = space_for("11111/1PC0E/11111")
    drag(space, (0, 1), 0, 2)
    drag(space, (1, 0), 1, 0)
    assert rows_of(space) == "1111111/1PC000E/1000001/1111111"
    drag(space, (0, 1), 0, -2)
    assert rows_of(space) == "11111/1PC0E/10001/11111"


def test_ragged_maps_keep_their_shape(write):
    boxes, scene = space_for(RAGGED_BOXES, "sokoban"), opened(write("a.cub", SCENE.encode()))
    for space in (boxes, scene):
        drag(space, (-1, -1), -1, -1)
    assert rows_of(boxes) == "   ####/   #  #/####  #/# @$ .#/#######"
    assert rows_of(scene) == "   1111/   1001/1111001/10N0001/1111111"
    drag(scene, (-1, 0), 1, 0)
    drag(scene, (0, -1), 0, -2, shift=True)
    assert rows_of(scene) == "     1111/  1111001/  10N0001/  1111111"


def test_a_wall_with_the_outside_behind_it_is_not_opened():
    space = space_for(SCENE[: SCENE.index("  1111")] + "1111111/1N01/1111", "cub3d")
    drag(space, (-1, 0), -1, 0)
    assert rows_of(space) == "1111/1001111/1N01/1111"


SIDES = st.sampled_from([(d, a) for d in (-1, 0, 1) for a in (-1, 0, 1) if d or a])


@given(st.lists(st.tuples(SIDES, st.integers(-3, 3), st.integers(-3, 3)), max_size=3))
def test_no_drag_opens_a_closed_scene(drags):
    rows = "  111  /111011 /1000011/1100001/ 101001/ 111111"
    space = space_for(SCENE[: SCENE.index("  1111")] + rows, "cub3d")
    for side, down, across in drags:
        drag(space, side, down, across)
    codes = np.pad(space.document.codes, 1, constant_values=ord(" "))
    for axis, step in ((0, 1), (0, -1), (1, 1), (1, -1)):
        assert not ((codes == ord("0")) & (np.roll(codes, step, axis) == ord(" "))).any()


def test_a_maze_grows_with_its_ends_and_is_cropped_back():
    space = space_for(MAZE, "amazeing")
    before = space.document.level()
    start_drag(space, (-1, -1), -2, -1)
    marks = resize.edge_drag(space).marks
    assert "entry" in [look.sprite for look in marks.stacks[marks.layer[2, 1]]]
    space.gesture.finish()
    assert space.document.bounds == Rect(0, 0, 5, 4)
    assert not rules(space) & {"open-border", "one-sided-wall", "unreachable"}
    resize.crop(space)
    assert (space.document.level().grid, space.document.level().header) == (
        before.grid,
        before.header,
    )


def test_handles_lie_just_outside_the_map_unless_its_size_is_fixed():
    def handles(space):
        view = space.viewport
        view.width, view.height = 600, 400
        view.fit()
        left, top, right, bottom = view.box(view.bounds)
        pixels = (left, top), (left - 1, top), (right + 5, bottom + 5), (right + 20, top)
        return [resize.handle_at(space, *pixel) for pixel in pixels]

    assert handles(space_for(HALL)) == [None, (0, -1), (1, 1), None]
    assert handles(space_for("0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 2", "2048")) == [None] * 4


def test_the_cells_stay_in_place_on_the_screen_through_a_drag_and_its_undo():
    space = space_for(HALL)
    view = space.viewport
    view.width, view.height = 1200, 800
    view.fit()
    before = view.box(Rect(1, 1, 1, 1))
    drag(space, (-1, -1), -1, -2)
    assert view.box(Rect(2, 3, 1, 1)) == before
    edits.undo(space)
    assert view.box(Rect(1, 1, 1, 1)) == before
    start_drag(space, (0, 1), 0, 30)
    shown = resize.edge_drag(space).viewport
    assert shown.box(shown.bounds)[2] < view.width
    space.gesture.finish()
    assert view.shows_all


@pytest.mark.parametrize(
    ("game", "rows", "cropped"),
    [
        ("so_long", "1111111/1000001/10PCE01/1000001/1111111", "11111/1PCE1/11111"),
        ("so_long", "1111111/1111111/11PCE01/1100001/1111111", "11111/1PCE1/11111"),
        ("so_long", "1111111/1000001/1000001/1P1CE01/1111111", "1111111/1000001/1P1CE01/1111111"),
        ("sokoban", "#######/#     #/#     #/#@$ . #/#######", "#######/#     #/#@$ . #/#######"),
    ],
)
def test_cropping_removes_empty_room_but_no_way_that_is_needed(game, rows, cropped):
    space = space_for(rows, game)
    resize.crop(space)
    assert (rows_of(space), space.notice) == (cropped, None)
    resize.crop(space)
    assert len(space.document.history.done) == 1
    assert space.message == "There is no empty room to crop."


def test_cropping_drops_the_margin_of_a_scene(write):
    space = opened(write("a.cub", SCENE.encode()))
    before = space.document.codes.copy()
    resize.resize_map(space, 12, 8, (1, 1))
    resize.crop(space)
    assert space.document.codes.tobytes() == before.tobytes()


def test_a_map_without_pieces_is_not_cropped_to_nothing():
    space = space_for(HALL)
    resize.crop(space)
    assert (rows_of(space), space.message) == (HALL, "The map has no pieces to crop to.")


def saved_rows(space):
    return "/".join(storage.contents(space.document).decode().splitlines())


@pytest.mark.parametrize(
    ("before", "side", "by", "after"),
    [
        ("111111/1PCE/111111", (0, 1), (0, 2), "11111111/1PCE/11111111"),
        ("111111/1PCE/111111", (0, 1), (0, -1), "11111/1PCE/11111"),
        ("111111/1PCE // go/111111", (0, -1), (0, -1), "1111111/10PCE // go/1111111"),
        ("111111/1PCE/111111", (-1, -1), (-1, -1), "1111111/1000001/10PCE/1111111"),
        ("11111/1PCE1/1111", (1, 1), (1, 1), "111111/1PCE01/100001/1111"),
        ("11111/1PCE1/1001/11111", (1, 1), (-1, 1), "111111/1PCE01/111111"),
    ],
)
def test_a_short_row_stays_short_when_an_edge_is_dragged(write, before, side, by, after):
    text = before.replace("/", "\n").replace("\n\n", "//")
    space = opened(write("a.ber", text.encode()))
    drag(space, side, *by)
    assert saved_rows(space) == after
    edits.undo(space)
    assert saved_rows(space) == before


def test_a_short_row_stays_short_when_a_column_is_inserted_or_deleted(write):
    write("mapkit.toml", DUNGEON.encode())
    space = opened(write("a.dun", "######/#@.>/######"))
    space.gesture.move_to((1, 2))
    edits.insert_line(space, 1, after=False)
    assert saved_rows(space) == "#######/#@..>/#######"
    space.gesture.move_to((1, 5))
    edits.delete_lines(space, 1)
    assert saved_rows(space) == "######/#@..>/######"
    space.gesture.move_to((1, 2))
    edits.delete_lines(space, 1)
    assert saved_rows(space) == "#####/#@.>/#####"
