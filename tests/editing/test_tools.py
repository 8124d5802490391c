"""Stamps, selections, rows and columns, options and levels, with no window."""

import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapkit.core.errors import MapkitError
from mapkit.formats.level_io import title_of
from mapkit.tasks.load import Loader
from mapkit_editor.model import edits, fixing, levels, storage
from mapkit_editor.model.resize import resize_map
from tests.editing.support import BOXES, DUNGEON, HALL, SCENE, opened, rows_of, space_for, use
from tests.support import wait_until


def text_of(space):
    return storage.contents(space.document).decode()


def test_a_new_edit_clears_redo():
    space = space_for(HALL)
    use(space, "brush", (1, 1))
    edits.undo(space)
    use(space, "brush", (2, 2))
    edits.redo(space)
    assert rows_of(space) == "1111111/1000001/1010001/1000001/1111111"


def test_a_stamp_prints_side_by_side_and_can_be_turned():
    space = space_for("11111111/1C100001/10000001/10000001/11111111")
    use(space, "select", (1, 1), (1, 2))
    edits.take_stamp(space)
    use(space, "stamp", (2, 1), (2, 5))
    edits.transform(space, np.fliplr)
    use(space, "stamp", (3, 1))
    assert rows_of(space) == "11111111/1C100001/1C1C1C11/11C00001/11111111"
    assert len(space.document.history.done) == 2


def test_a_paste_floats_until_it_is_placed_or_cancelled():
    space = space_for(HALL)
    edits.paste(space, "CC\n")
    space.gesture.cancel()
    use(space, "select", (2, 2))
    assert not space.document.modified
    edits.paste(space, "CC\n")
    use(space, "select", (2, 9))
    assert rows_of(space).split("/")[2] == "10000CC"


def test_painting_is_limited_to_the_selection():
    space = space_for(HALL)
    use(space, "select", (1, 2), (2, 3))
    space.choose_tile(space.document.tiles.named("C"))
    use(space, "bucket", (1, 2))
    use(space, "brush", (3, 1), tile="P")
    assert rows_of(space) == "1111111/10CC001/10CC001/1000001/1111111"


def test_all_of_a_kind_can_be_selected_moved_and_replaced():
    space = space_for("111111/1C0EC1/100001/111111")
    tiles = space.document.tiles
    space.paint_state.cursor = 1, 1
    edits.select_kind(space)
    space.paint_state.selection.nudge(1, 0)
    assert rows_of(space) == "111111/100E01/1C00C1/111111"
    edits.replace_tiles(space, tiles.floor, tiles.wall)
    edits.replace_tiles(space, tiles.named("C"), tiles.wall)
    assert rows_of(space) == "111111/100E01/110011/111111"


def test_rows_and_columns_come_and_go_and_the_notes_stay(write):
    space = opened(write("a.ber", b"11111\n1P1C1 // coin\n101E1\n11111\n"))
    space.paint_state.cursor = 1, 1
    edits.insert_line(space, 0, after=True)
    edits.insert_line(space, 1, after=False)
    assert text_of(space) == "111111\n10P1C1 // coin\n100101\n1001E1\n111111\n"
    use(space, "select", (1, 3), (1, 4))
    edits.delete_lines(space, 1)
    assert (rows_of(space), space.notice.text) == (
        "1111/10P1/1001/1001/1111",
        "That cut off 2 pieces.",
    )


def test_an_option_that_is_typed_is_one_step_and_no_change_to_the_file():
    space = space_for("111111/1PCEx1/111111")
    for typed in ("X", "Xx"):
        edits.set_option(space, "enemies", typed)
    assert (len(space.document.history.done), space.document.modified) == (1, False)
    edits.undo(space)
    assert space.document.options["enemies"] == ""
    edits.redo(space)
    assert ord("x") in space.document.tiles.by_code


UNTIDY = {
    "a.ber": "My level\r\n\r\n 111111 \r\n1p0Cé1 // a note\n1000E1  <- exit\r\n111111\r\n\r\n# end",
    "a.cub": SCENE,
    "a.xsb": BOXES,
}


@pytest.mark.parametrize("name", UNTIDY)
@given(data=st.data())
def test_a_one_cell_edit_changes_one_character_of_the_file(name, data):
    Path(name).write_bytes(UNTIDY[name].encode())
    space = opened(name)
    document, tiles = space.document, space.document.tiles
    document.turn_to(data.draw(st.integers(0, document.level_count - 1)))
    point = data.draw(st.tuples(*(st.integers(1, side - 2) for side in document.codes.shape)))
    tile = tiles.floor if document.codes[point] == tiles.wall.code else tiles.wall
    use(space, "brush", point, tile=tile.slug)
    storage.save(document, name)
    saved = Path(name).read_bytes().decode()
    assert sum(old != new for old, new in zip(UNTIDY[name], saved, strict=True)) == 1


def test_text_with_no_map_in_it_is_never_dropped(write):
    header = SCENE[: SCENE.index("  1111")]
    space = opened(write("a.cub", header.encode()))
    assert text_of(space) == header
    use(space, "brush", (2, 2), tile="N")
    assert text_of(space).startswith(header)
    assert Loader().load(None, text_of(space).encode()).level.grid == space.document.level().grid


def test_a_read_only_file_is_refused(write, monkeypatch):
    space = opened(write("a.ber", HALL))
    use(space, "brush", (1, 1))
    os.chmod("a.ber", 0o444)
    monkeypatch.setattr(os, "access", lambda path, mode: os.stat(path).st_mode & 0o200)  # for root
    with pytest.raises(MapkitError, match="read-only"):
        storage.save(space.document, "a.ber")
    assert (Path("a.ber").read_text(), space.document.modified) == (HALL.replace("/", "\n"), True)


def test_an_ignored_rule_that_stops_play_is_named(write):
    write("mapkit.toml", 'ignore = ["unknown-tile"]')
    space = opened(write("a.ber", "111111/1PCEX1/111111"))
    assert fixing.playable(space) is None
    assert "Ignoring 'unknown-tile'" in space.notice.text
    assert not space.notice.actions


@pytest.mark.parametrize(
    ("rows", "works"), [("111111/1EP1C1/111111", True), ("1111/1PE1/1111", False)]
)
def test_fix_all_is_promised_only_once_it_was_tried(rows, works):
    checks = space_for(rows).checks
    wait_until(lambda: checks.can_fix_all is not None, checks.poll)
    assert checks.can_fix_all == works


def test_one_start_among_four_and_rows_that_stay_ragged(write):
    space = opened(write("a.cub", SCENE.encode()))
    use(space, "brush", (1, 4), tile="E")
    use(space, "brush", (3, 5), tile="outside")
    resize_map(space, 9, 4, (0, 0))
    assert text_of(space) == SCENE.replace("1001\n1N0001\n111111", "10E1\n100001\n11111")


def test_faults_show_at_their_cells_when_a_save_would_drop_a_margin(write):
    space = opened(write("a.cub", SCENE.encode()))
    resize_map(space, 8, 6, (1, 1))
    use(space, "eraser", (4, 3))
    wait_until(space.checks.poll)
    result = space.checks.result
    assert result.problems[0].point == (4, 3)
    assert result.marks.layer.shape == (6, 8)
    assert result.marks.layer[4, 3]


def test_things_that_share_a_cell_are_stacked_and_unstacked():
    space = space_for("######/#@$..#/######", "sokoban")
    use(space, "brush", (1, 3), tile="player")
    use(space, "brush", (1, 4), tile="box")
    assert rows_of(space) == "######/# $+*#/######"
    use(space, "brush", (1, 1), tile="player")
    assert rows_of(space) == "######/#@$.*#/######"


def test_levels_are_added_moved_and_removed_with_their_titles(write):
    space = opened(write("a.xsb", BOXES.encode()))
    document = space.document

    def titles():
        return [title_of(level) for level in Loader().load(None, text_of(space).encode()).levels]

    levels.move(document, 1)
    assert (titles(), document.index) == (["Second", "First"], 1)
    levels.add(document)
    assert (titles(), storage.miscount_on_saving(document)) == (["Second", "First", ""], "")
    document.turn_to(0)
    levels.remove(document)
    assert text_of(space).startswith("; Two rooms\n\n; First\n#####\n#@$.#\n#####\n")
    for _ in range(3):
        edits.undo(space)
    assert (text_of(space), document.modified) == (BOXES, False)


def test_a_title_goes_with_the_first_level_though_the_second_has_none(write):
    space = opened(write("a.xsb", BOXES.encode()))
    levels.add(space.document)
    space.document.turn_to(0)
    levels.move(space.document, 2)
    assert "; First\n#####\n#@$.#\n#####\n" in text_of(space)
    assert text_of(space).index("; Second") < text_of(space).index("; First")


def test_undo_turns_to_the_level_that_was_edited(write):
    space = opened(write("a.xsb", BOXES.encode()))
    space.document.turn_to(1)
    use(space, "brush", (1, 2))
    space.document.turn_to(0)
    assert text_of(space) == BOXES.replace("@ $", "@#$")
    edits.undo(space)
    assert (space.document.index, text_of(space)) == (1, BOXES)


def test_a_changed_table_is_followed_and_a_wrong_one_loses_nothing(write):
    config = write("mapkit.toml", DUNGEON.encode())
    space = opened(write("a.dun", "######/#@.$>#/######"))
    use(space, "eraser", (0, 2))
    config.write_text(DUNGEON + '"$" = { name = "gold", is = "colect" }\n')
    space.watch_disk(Loader)
    assert "colect" in space.notice.text
    config.write_text(DUNGEON + '"$" = { name = "gold", is = "collect" }\n')
    space.watch_disk(Loader)
    assert (space.notice, space.document.tiles.named("gold").symbol) == (None, "$")
    assert (rows_of(space), space.document.modified) == ("##.###/#@.$>#/######", True)
    edits.undo(space)
    assert not space.document.modified


def test_a_change_in_an_extended_file_is_followed_and_own_options_stay(write):
    base = write("mapkit.toml", "[so_long]/")
    write("maps/mapkit.toml", b'extends = "../mapkit.toml"')
    space = opened(write("maps/a.ber", HALL))
    edits.set_option(space, "exit-blocks", True)
    base.write_text('[so_long]\nenemies = "X"')
    space.watch_disk(Loader)
    assert space.document.options.changed() == {"exit-blocks": True, "enemies": "X"}


def test_options_go_with_a_map_that_is_saved_elsewhere(write):
    write("mine/mapkit.toml", '[so_long]/enemies = "X"')
    write("yours/mapkit.toml", "[so_long]/exit-blocks = true")
    space = opened(write("mine/a.ber", HALL))
    storage.save(space.document, "yours/a.ber")
    space.watch_disk(Loader)
    assert space.document.options.changed() == {"enemies": "X", "exit-blocks": True}
