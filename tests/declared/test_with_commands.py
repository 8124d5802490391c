"""What the commands that all games share must mind in a declared one."""

from PIL import Image

import mapkit
from tests.declared.tables import stored, toml

WALLED = 'enclosed = "border"'


def test_a_repair_does_not_spend_a_piece_to_avoid_a_warning():
    path = stored(toml("Bo*>", WALLED), "########/#B.....#/#.@.*..#/#...oo.#/########")
    assert mapkit.fix(path, repair=True).map.rows[1][1] == "B"


def test_a_repair_names_the_piece_that_it_replaces():
    [change] = mapkit.fix(stored(toml("k>", WALLED), "#####/#@kk#/#####"), repair=True).changes
    assert change.endswith("in place of key 'k'")


def test_export_says_which_level_is_invalid(cli, write):
    path = write("a.xsb", "#####/#@$.#/#####//#####/# $.#/#####")
    assert "level 2: there is no player" in cli("export", path, "-o", "a.png").err


def test_a_map_with_no_file_has_its_table_s_sprites():
    stored(toml(">", tiles='g = { is = "collect", sprite = "g.png" }'), "@g>")
    Image.new("RGB", (8, 8), "#010203").save("g.png")
    for level in (mapkit.loads("@g>", game="own"), mapkit.generate("own", seed=1)):
        mapkit.export(level, "a.png", tile_size=16, force=True)
        assert b"\1\2\3" * 16 in Image.open("a.png").convert("RGB").tobytes()


def test_a_wide_tile_keeps_the_route_s_columns(cli):
    path = stored(toml(">", tiles='"\u5b9d".is = "collect"'), "@\u5b9d.>")
    assert cli("solve", path).out.splitlines()[0] == "@ \u5b9d> >"
