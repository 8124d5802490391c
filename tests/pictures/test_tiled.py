"""Tiled maps, in and out, with the real Tiled where it matters."""

import base64
import gzip
import json
import os
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mapkit
from mapkit.render.skin import Skin
from tests.support import every_game, good_level, need

ROOM = "1111111/1P0C001/10110E1/1111111"
ROWS = tuple(ROOM.split("/"))


def run_tiled(*command):
    need(command[0])
    here = os.getcwd()
    offscreen = {"QT_QPA_PLATFORM": "offscreen", "HOME": here, "XDG_RUNTIME_DIR": here}
    subprocess.run(command, env=os.environ | offscreen, check=True, capture_output=True)


@pytest.fixture
def tmj(cli, write):
    """Changes an exported map, and returns its path."""
    cli("export", write("a.ber", ROOM), "-o", "a.tmj")

    def changed(change):
        document = json.loads(Path("a.tmj").read_text())
        change(document)
        return write("changed.tmj", json.dumps(document).encode())

    return changed


@every_game
@pytest.mark.parametrize(("ours", "theirs"), [("a.tmx", "b.tmj"), ("a.tmj", "b.tmx")])
def test_round_trip_through_tiled(cli, write, game, ours, theirs):
    original = write(f"map{game.notation.extension}", game.samples.good.text)
    assert cli("export", original, "-o", ours).status == 0
    run_tiled("tiled", "--export-map", "json" if theirs.endswith("j") else "tmx", ours, theirs)
    assert cli("validate", theirs, "--strict").status == 0
    assert cli("export", theirs, "-o", f"back{original.suffix}").status == 0
    assert mapkit.load(f"back{original.suffix}").rows == mapkit.load(original).rows


@every_game
def test_tiled_draws_our_file(cli, write, game):
    cli("export", write("map", game.samples.good.text), "-o", "a.tmx", "--tile-size", 16)
    run_tiled("tmxrasterizer", "a.tmx", "drawn.png")
    level, drawn = good_level(game), Image.open("drawn.png").convert("RGB")
    for index, code in enumerate(level.grid.cells):
        y, x = (16 * part for part in divmod(index, level.grid.width))
        assert drawn.crop((x, y, x + 16, y + 16)).tobytes() == Skin(level).cell(code, 16).tobytes()


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
@pytest.mark.parametrize("infinite", [False, True])
def test_encodings_as_tiled_saves_them(tmj, compression, infinite):
    zstd = pytest.importorskip("backports.zstd") if compression == "zstd" else None
    pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}.get(
        compression
    ) or zstd.compress

    def encode(document):
        layer = document["layers"][0]
        data = base64.b64encode(pack(np.array(layer["data"], "<u4").tobytes())).decode()
        layer.update(encoding="base64", compression=compression, data=data)
        document["infinite"] = infinite

    ours = tmj(encode)
    run_tiled("tiled", "--export-map", "tmx", ours, "theirs.tmx")
    assert 'encoding="base64"' in Path("theirs.tmx").read_text()
    assert mapkit.load(ours).rows == mapkit.load("theirs.tmx").rows == ROWS


def test_an_external_tileset(tmj, write):
    def move_out(document):
        tileset = document["tilesets"][0]
        first = tileset.pop("firstgid")
        write("set.tsj", json.dumps(tileset | {"type": "tileset"}).encode())
        run_tiled("tiled", "--export-tileset", "tsx", "set.tsj", "set.tsx")
        document["tilesets"] = [{"firstgid": first, "source": "set.tsx"}]

    run_tiled("tiled", "--export-map", "tmx", tmj(move_out), "theirs.tmx")
    assert mapkit.load("theirs.tmx").rows == ROWS
    os.remove("set.tsx")
    assert "set.tsx" in mapkit.validate("theirs.tmx").findings[0].message


def test_a_map_made_in_tiled_with_layers_flips_objects_and_xml_tiles(write):
    def layer(*ids):
        tiles = "".join(f'<tile gid="{id}"/>' if id else "<tile/>" for id in ids)
        return f'<layer width="3" height="1"><data>{tiles}</data></layer>'

    text = f"""<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1"><tile id="0" class="Wall"/><tile id="1" class="floor"/></tileset>
      <tileset firstgid="9"><tile id="0" type="exit"/><tile id="1" type="player"/></tileset>
      {layer(0x80000001, 2, 2)}<group>{layer(0, 9, 0)}</group>
      <objectgroup><object gid="10" x="16" y="8"/></objectgroup></map>"""
    loaded = mapkit.load(write("a.tmx", text.encode()))
    assert (loaded.game, loaded.rows) == ("so_long", ("1EP",))


def test_options_and_unknown_tiles_survive(cli, write):
    cli("export", write("a.ber", "11111111/1PCEX<é1/11111111"), "--set", "enemies=X", "-o", "a.tmx")
    assert mapkit.load("a.tmx").rows[1] == "1PCEX<é1"
    assert mapkit.validate("a.tmx").findings[0].cells == ((2, 6), (2, 7))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda d: d.update(orientation="isometric"), "isometric"),
        (lambda d: d["tilesets"][0].pop("tiles"), "no class is set"),
        (lambda d: d["tilesets"][0]["tiles"][0].update(type="wal"), "did you mean 'wall'"),
        (lambda d: d["layers"][0]["data"].pop(), "28 tiles"),
        (lambda d: d["layers"].clear(), "no visible layer"),
        (lambda d: d.pop("layers"), "lacks 'layers'"),
        (lambda d: d.update(width=10**6, height=10**6), "16,777,216"),
        (lambda d: d["properties"][0].update(value="2"), "newer mapkit"),
    ],
)
def test_what_cannot_be_a_level_is_refused_with_the_reason(cli, tmj, change, reason):
    result = cli("validate", tmj(change))
    assert result.status == 2
    assert reason in result.out


def test_two_maps_of_one_name_keep_their_own_tilesets(cli, write):
    result = cli("export", write("a.ber", ROOM), "-o", "s.tmx")
    assert result.out == "Wrote s.tmx and its tileset, s.tmx.tiles.png\n"
    before = Path("s.tmx.tiles.png").read_bytes()
    assert cli("export", write("a.2048", "2 . . ./" * 4), "-o", "s.tmj").status == 0
    assert Path("s.tmx.tiles.png").read_bytes() == before


def test_fix_is_not_offered_for_a_tiled_map(cli, write):
    cli("export", write("a.ber", "111111/1PE1C1/111111"), "-o", "a.tmx")
    assert "mapkit fix" in cli("validate", "a.ber").out
    assert "mapkit fix" not in cli("validate", "a.tmx").out


def test_the_wrong_game_is_told_the_maps_own(cli, write):
    cli("export", write("a.ber", ROOM), "-o", "a.tmx")
    assert "made for so_long, not for copa" in cli("validate", "a.tmx", "--game", "copa").out
