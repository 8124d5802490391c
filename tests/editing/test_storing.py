"""What the editor writes into `mapkit.toml`."""

import os
from pathlib import Path

import pytest
from PIL import Image

from mapkit.config.storing import store_options, store_sprites
from mapkit.games import BUILT_IN
from mapkit.tasks.load import Loader

SO_LONG = BUILT_IN.named("so_long")


def store(path, **options):
    return store_options(path, SO_LONG, SO_LONG.configure(options), BUILT_IN)


def settings(path):
    return Loader().settings(SO_LONG, path)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_comments_order_and_line_ends_stay(newline):
    before = "# ours\nstrict = true\n\n[so_long]\nexit-blocks = true  # why\n\n[copa]  # last\n"
    after = before.replace("true  # why\n", 'false  # why\nenemies = "X"\n')
    Path("mapkit.toml").write_bytes(before.replace("\n", newline).encode())
    store("a.ber", enemies="X")
    assert Path("mapkit.toml").read_bytes() == after.replace("\n", newline).encode()


def test_the_root_file_is_never_hidden_by_a_new_one(write):
    write("mapkit.toml", "strict = true/")
    os.makedirs("maps/bonus")
    store("maps/bonus/a.ber", enemies="X")
    store_sprites("maps/bonus/a.ber", SO_LONG, "art", {"wall": "w.xpm"}, True, BUILT_IN)
    assert list(Path().rglob("mapkit.toml")) == [Path("mapkit.toml")]
    found = settings("maps/bonus/a.ber")
    assert (found.strict, found.options["enemies"], found.black_is_transparent) == (True, "X", True)
    assert (found.sprites, found.sprite_files) == (os.path.abspath("art"), {"wall": "w.xpm"})


def test_a_first_file_goes_to_the_root_of_the_repository():
    os.makedirs(".git")
    os.makedirs("maps")
    assert store("maps/a.ber", enemies="X") == os.path.abspath("mapkit.toml")


def test_a_value_goes_into_the_block_that_decides_it():
    text = '[[files]]\nmatch = "bonus/"  # ours\nset = { enemies = "X" }\n'
    Path("mapkit.toml").write_text(text)
    store("bonus/a.ber", enemies="Y")
    assert Path("mapkit.toml").read_text() == text.replace("X", "Y")


def test_a_file_that_is_extended_is_left_alone(write):
    base = write("mapkit.toml", '[[files]]/match = "*.ber"/set = { enemies = "X" }/')
    before = base.read_bytes()
    write("maps/mapkit.toml", b'extends = "../mapkit.toml"\n')
    store("maps/a[1].ber", enemies="Y")
    assert base.read_bytes() == before
    assert [settings(f"maps/{n}.ber").options["enemies"] for n in ("a[1]", "a1")] == ["Y", "X"]


@pytest.mark.parametrize(
    "text",
    [
        'so_long.enemies = "X"\n',
        'so_long = { enemies = "X" }\n',
        '[so_long]\nsprites = "old"\n[so_long.sprite-files]\nexit = "old.xpm"\n',
        '[so_long]\n[copa]\n[so_long.sprite-files]\nexit = "old.xpm"\n',
        '[[files]]\nmatch = "*.ber"\nsprites = "old"\n',
        '[[files]]\nmatch = "*.ber"\n[files.set]\nenemies = "X"',
        'files = [{ match = "*.ber", set = { enemies = "X" } }]',
    ],
)
def test_what_is_stored_takes_effect_however_the_file_is_spelled(text):
    Path("mapkit.toml").write_text(text)
    store("a.ber", enemies="Y")
    store_sprites("a.ber", SO_LONG, "art", {"wall": "w.xpm"}, False, BUILT_IN)
    found = settings("a.ber")
    assert (found.options["enemies"], found.sprite_files) == ("Y", {"wall": "w.xpm"})
    assert found.sprites == os.path.abspath("art")


def test_storing_nothing_new_writes_nothing():
    store("a.ber")
    assert os.listdir() == []


def test_a_sprite_for_a_tile_of_some_maps_breaks_no_other_map(write, cli):
    write("mapkit.toml", '[[files]]/match = "bonus.ber"/set = { enemies = "X" }/')
    write("bonus.ber", "111111/1PCEX1/111111")
    write("plain.ber", "11111/1PCE1/11111")
    enemy = SO_LONG.tiles(settings("bonus.ber").options).named("X").slug
    for folder in ("old", "art"):
        os.mkdir(folder)
        files = {"wall": f"{folder}-a.png", enemy: f"{folder}-b.png"}
        for name in files.values():
            Image.new("RGB", (4, 4)).save(f"{folder}/{name}")
        store_sprites("bonus.ber", SO_LONG, folder, files, False, BUILT_IN)
        assert settings("bonus.ber").sprite_files == files
        assert settings("plain.ber").sprite_files == {"wall": files["wall"]}
        assert cli("export", "plain.ber", "bonus.ber").status == 0


def test_a_table_of_sprites_keeps_its_comments():
    text = '[so_long]\nsprites = "art"\n\n[so_long.sprite-files]\n# grey\nwall = "a.xpm"  # old\n'
    Path("mapkit.toml").write_text(text)
    store_sprites("a.ber", SO_LONG, "art", {"wall": "b.xpm"}, False, BUILT_IN)
    assert Path("mapkit.toml").read_text() == text.replace("a.xpm", "b.xpm")
