"""Turned tiles, short rows, sealed mazes, places and the preview, with no window."""

import math
from functools import partial

import numpy as np
import pytest

from mapkit.core.grid import Rect
from mapkit.render.overlays import ERROR, MISSING, SEALS, SHADE
from mapkit_editor.model import edits, storage
from mapkit_editor.model.problems import with_lines_labelled
from tests.editing.support import BOXES, DUNGEON, SCENE, opened, rows_of, space_for, use
from tests.support import wait_until

RIGHT, LEFT = partial(np.rot90, k=-1), np.rot90
PATROLS = DUNGEON + "".join(
    f'"{symbol}" = {{ name = "{name}", is = "patrol", heading = "{heading}" }}\n'
    for symbol, name, heading in (
        ("u", "guard", "up"),
        ("r", "guard", "right"),
        ("d", "guard", "down"),
        ("l", "guard", "left"),
        ("b", "bat", "left"),
        ("B", "bat", "right"),
    )
)


def analysed(space):
    wait_until(lambda: space.checks.up_to_date, space.checks.poll)
    return space.checks.result


def marked(space, *looks):
    marks = analysed(space).marks
    numbers = [n for n, stack in enumerate(marks.stacks) if set(looks) & set(stack)]
    return [tuple(point) for point in np.argwhere(np.isin(marks.layer, numbers)).tolist()]


def text_of(space):
    return storage.contents(space.document).decode()


def test_the_start_of_a_scene_turns_with_the_map(write):
    space, starts = opened(write("a.cub", SCENE.encode())), ""
    for turn in (RIGHT, np.fliplr, np.flipud, LEFT, np.flipud):
        edits.transform(space, turn)
        starts += rows_of(space).strip("01 /")
    assert starts == "EWWSN"


@pytest.fixture
def dungeon(write):
    write("mapkit.toml", PATROLS.encode())
    return opened(write("a.dun", b"######\n#rb..#\n#....#\n#@..>#\n######\n"))


def test_patrols_turn_where_the_game_has_their_twin(dungeon):
    use(dungeon, "select", (1, 1), (2, 2))
    edits.transform(dungeon, np.fliplr)
    assert rows_of(dungeon).split("/")[1:3] == ["#Bl..#", "#....#"]
    edits.transform(dungeon, RIGHT)
    assert rows_of(dungeon).split("/")[1:3] == ["#.B..#", "#.u..#"]


def test_a_stamp_and_a_mirrored_stroke_turn_their_patrols(dungeon):
    use(dungeon, "select", (1, 1))
    edits.take_stamp(dungeon)
    edits.transform(dungeon, RIGHT)
    use(dungeon, "stamp", (1, 4))
    dungeon.paint_state.mirror_left_right = True
    use(dungeon, "brush", (2, 1), tile="r")
    assert rows_of(dungeon).split("/")[1:3] == ["#rb.d#", "#r..l#"]


@pytest.mark.parametrize("turns", [(RIGHT, LEFT), (LEFT, RIGHT), (RIGHT,) * 4])
@pytest.mark.parametrize("rect", [Rect(6, 2, 3, 8), Rect(0, 0, 2, 7), Rect(1, 18, 8, 3)])
def test_turning_a_block_back_puts_it_where_it_was(rect, turns):
    space = space_for("/".join(("10C0" * 9)[row : row + 21] for row in range(11)))
    before = rows_of(space)
    space.paint_state.selection.select(rect)
    for turn in turns:
        edits.transform(space, turn)
    assert (space.paint_state.selection.rect, rows_of(space)) == (rect, before)


@pytest.mark.parametrize(
    ("name", "text", "longer"),
    [
        ("a.ber", "111111\n1PCE  // go\n111111\n", "111111\n1PCE11  // go\n111111\n"),
        ("a.dun", "######\n#@.>\n######\n", "######\n#@.>##\n######\n"),
    ],
)
def test_missing_cells_look_missing_and_painting_wall_adds_them(write, name, text, longer):
    write("mapkit.toml", DUNGEON.encode())
    space = opened(write(name, text.encode()))
    space.gesture.move_to((1, 5))
    assert marked(space, MISSING) == [(1, 4), (1, 5)]
    assert "missing from its row" in space.checks.result.legend
    assert space.describe_cursor() == "Row 2, column 6   missing"
    space.gesture.press()
    space.gesture.cancel()
    assert (text_of(space), space.document.modified) == (text, False)
    use(space, "brush", (1, 4), (1, 5), tile="wall")
    assert (text_of(space), marked(space, MISSING)) == (longer, [])
    assert space.document.modified
    edits.undo(space)
    assert (text_of(space), marked(space, MISSING)) == (text, [(1, 4), (1, 5)])


def test_a_short_row_is_found_after_it_has_moved(write):
    space = opened(write("a.ber", b"111111\n100001\n1PCE\n111111\n"))
    space.gesture.move_to((1, 1))
    edits.insert_line(space, 0, after=False)
    use(space, "brush", (3, 4), tile="wall")
    assert (text_of(space).split()[3], marked(space, MISSING)) == ("1PCE1", [(3, 5)])


def test_a_flip_that_fills_in_a_short_row_says_so(write):
    space = opened(write("a.ber", b"111111\n1PCE\n111111\n"))
    edits.transform(space, np.fliplr)
    assert text_of(space).split()[1] == "11ECP1"
    assert space.message == "The cells that were missing are now wall."
    edits.undo(space)
    assert text_of(space).split()[1] == "1PCE"


def test_a_short_row_of_a_maze_looks_missing():
    assert marked(space_for("913/AA/C6E//0,0/1,2/ESS", "amazeing"), MISSING) == [(1, 2)]


COMB = "9113/AAAA/AAAA/EEEE//0,0/0,3/SSS"


def test_a_sealed_part_is_shaded_and_the_wall_just_closed_is_marked():
    space = space_for(COMB, "amazeing")
    analysed(space)
    space.gesture.move_to((2, 2), (0.1, 0.5))
    assert space.gesture.tool.aimed_edge() == Rect(2, 2, 0, 1)
    space.gesture.press()
    space.gesture.finish()
    assert marked(space, SHADE) == [(2, 2), (3, 2)]
    assert (marked(space, SEALS["s"]), marked(space, SEALS["w"])) == ([(1, 2)], [(2, 2)])
    assert marked(space, ERROR) == []
    assert list(space.checks.result.legend) == ["cannot be reached", "the wall that cuts it off"]


def test_the_wall_marked_is_the_one_closed_and_not_just_any_that_would_do():
    space = space_for("9553/A93A/AC2A/C546//0,0/3,3/EEESSS", "amazeing")
    analysed(space)
    space.gesture.move_to((2, 2), (0.9, 0.5))
    space.gesture.press()
    space.gesture.finish()
    assert marked(space, *SEALS.values()) == [(2, 2), (3, 2)]


def test_a_maze_that_is_opened_sealed_gets_one_wall_for_each_part():
    space = space_for("BBB/AAA/EEE//0,0/0,2/SS", "amazeing")
    assert marked(space, *SEALS.values()) == [(0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize(
    ("within", "edge"),
    [((0.5, 0.9), Rect(1, 2, 1, 0)), ((0.8, 0.4), Rect(2, 1, 0, 1)), ((0.4, 0), Rect(1, 1, 1, 0))],
)
def test_the_wall_tool_alone_aims_at_the_nearest_edge(within, edge):
    space = space_for(COMB, "amazeing")
    space.gesture.move_to((1, 1), within)
    assert space.gesture.tool.aimed_edge() == edge
    space.gesture.use("tool: Solid")
    assert space.gesture.tool.aimed_edge() is None


def test_places_count_the_grid_and_label_the_line(write):
    space = opened(write("a.xsb", BOXES.replace("@ $", "@$$").encode()))
    space.document.turn_to(1)
    space.gesture.move_to((1, 1))
    assert space.describe_cursor() == "Row 2, column 2 (line 10)   player"
    scene = opened(write("a.cub", SCENE.replace("1N0001", "1N000").encode()))
    assert analysed(scene).problems[0].place == "Row 3, column 5 (line 11)"
    said = with_lines_labelled("the map's walls at 2:4 and 12:1 hide 'a 3:4'")
    assert said == "the map's walls at line 2 column 4 and line 12 column 1 hide 'a 3:4'"


def test_turning_the_preview_turns_its_cone_and_edits_nothing(write):
    space = opened(write("a.cub", SCENE.encode()))
    preview, revision = space.preview, space.document.revision

    def next_sight():
        before = preview.sight
        wait_until(lambda: preview.sight is not before, lambda: preview.poll((80, 50)))
        return preview.sight

    north = next_sight()
    preview.turn_by(math.pi / 2)
    east = next_sight()
    assert north.cone.eye == east.cone.eye == (1.5, 2.5)
    assert north.cone.ends[len(north.cone.ends) // 2] == pytest.approx((1.5, 2))
    assert east.cone.ends[len(east.cone.ends) // 2] == pytest.approx((5, 2.5))
    assert north.picture != east.picture
    assert (space.document.revision, space.document.modified) == (revision, False)


def test_a_deadly_tile_is_not_shaded_as_out_of_reach(write):
    write("mapkit.toml", f'{DUNGEON}"T" = {{ name = "trap", is = "deadly" }}\n'.encode())
    assert marked(opened(write("a.dun", b"######\n#@>T.#\n######\n")), SHADE) == [(1, 4)]


def test_no_kind_of_wall_is_shaded_as_out_of_reach(write):
    write("mapkit.toml", f'{DUNGEON}"T" = {{ name = "tree", is = "solid" }}\n'.encode())
    assert marked(opened(write("a.dun", b"######\n#@>T.#\n######\n")), SHADE) == [(1, 4)]
