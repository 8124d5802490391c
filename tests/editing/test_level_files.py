"""The editor on levels that are stored as words, under a header, or in source code."""

import json
from pathlib import Path

import pytest

from mapkit.core.errors import MapkitError
from mapkit.play import saves
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.load import Loader
from mapkit_editor.model import clipboard, levels, recovery, resize, storage
from mapkit_editor.model.document import codes_of
from mapkit_editor.model.selection import CellBlock
from tests.declared.storages import LETTERS, NUMBERS, SKETCH, spelled, table, words_of, write
from tests.editing.support import opened, use

WIDE = '"1000..9999" = { name = "rock", is = "solid" }'
ROWS = [[*row[:-1], "1234"] for row in spelled(SKETCH)]
CSV = "".join(",".join(row) + "\n" for row in ROWS)
FILES = {
    "map.csv": (table('separator = ","\nheader = ["{width},{height}"]', more=WIDE), f"6,4\n{CSV}"),
    "map.json": (
        table("embedded = true", more=WIDE),
        json.dumps({"width": 6, "rows": [list(map(int, row)) for row in ROWS]}),
    ),
    "map.lua": (table("embedded = true", LETTERS), "a = [[\n" + "\n".join(SKETCH) + "]] -- end\n"),
}


@pytest.fixture(params=FILES)
def space(request):
    return opened(write(*FILES[request.param], request.param))


def on_disk(space):
    storage.save(space.document, space.document.path)
    return words_of(Loader().load(space.document.path).level)


def test_what_is_painted_and_resized_is_saved(space):
    use(space, "eraser", (1, 3))
    assert on_disk(space) == words_of(space.document.level())
    resize.resize_map(space, 8, 6, (1, 1))
    assert on_disk(space) == words_of(space.document.level())
    assert space.checks.verdict_on_saving(space.document.path).invalid is False


def test_a_block_survives_the_clipboard(space):
    level = space.document.level()
    codes = codes_of(level.grid)[1:3, 1:]
    text = clipboard.text_of(CellBlock(codes, codes > 0, ()), level)
    assert (clipboard.block_in(text, level).codes == codes).all()


def test_unsaved_work_is_recovered(space):
    use(space, "eraser", (1, 3))
    restored = recovery.decode(recovery.encode(space.document), Loader()).document
    assert storage.contents(restored) == storage.contents(space.document)
    assert words_of(restored.level()) == words_of(space.document.level())


def test_a_saved_game_is_resumed(space):
    play = Playthrough(space.document.level(), 0)
    play.press("d")
    resumed = saves.resume(saves.save(play), Loader().games())
    assert (words_of(resumed.level), resumed.state.moves) == (words_of(play.level), 1)


def test_a_new_map_is_written_in_the_storage(space):
    path = "map2" + Path(space.document.path).suffix
    document = storage.open_or_create(Loader(), path)
    storage.save(document, path)
    assert words_of(Loader().load(path).level) == words_of(document.level())


def test_a_reload_gives_tiles_to_new_numbers():
    space = opened(write(*FILES["map.csv"], "map.csv"))
    Path("map.csv").write_text(f"6,4\n{CSV}".replace("1234", "1001", 1))
    storage.reload(space.document)
    assert [row[-1] for row in words_of(space.document.level())] == ["1001", *["1234"] * 3]


def test_a_save_warns_of_a_size_that_the_file_still_states():
    space = opened(write(*FILES["map.json"], "map.json"))
    assert storage.resized_on_saving(space.document) == ""
    resize.resize_map(space, 8, 6, (1, 1))
    assert "line 1 still" in storage.resized_on_saving(space.document)


def test_levels_in_source_code_are_not_added_or_moved():
    space = opened(write(*FILES["map.lua"], "map.lua"))
    with pytest.raises(MapkitError, match="source code"):
        levels.add(space.document)


def test_play_with_no_player_starts_at_the_cursor_or_on_the_first_floor():
    space = opened(write(table('separator = ","', NUMBERS[:2]), "10,-1\n-1,-1\n"))
    space.paint_state.cursor = (1, 1)
    assert space.paint_state.free_cell() == 3
    space.paint_state.cursor = (0, 0)
    assert space.paint_state.free_cell() == 1


def test_the_window_plays_a_level_in_source_code_that_has_no_player(editor):
    text = "int map[3][3] = {{10, 10, 10}, {-1, -1, 3}, {10, 10, 10}};"
    toml = table("embedded = true", ("10", "-1", None, None, "3"))
    user = editor(paths=[write(toml, text, "map.c")])
    user.press("F5", "d", "d")
    assert user.player.controller.play.state.outcome == "won"
